# yaml-language-server: $schema=schemas/pipelines.schema.json
# Every key is described in docs/reference.md. Check changes with `thunhan validate`.

gate: {max_load_percent: 80, max_wait_minutes: 15}

pools:
  cpu: {slots: 1}
  network: {slots: 2, limit: 2}
  model: {slots: 4, limit: 4}

pipelines:
  documents:
    source:
      intake:
        max_megabytes: 50
        low_dpi: 200
        interactive_max_pages: 5
        collections:  # the first that fits is suggested to the clerk
          Văn bản quy phạm: {doc_type: [luật, nghị định, thông tư, pháp lệnh]}
          Tài chính: {subject: [ngân sách, kinh phí, dự toán, quyết toán]}
          Tổ chức, nhân sự: {subject: [bổ nhiệm, tuyển dụng, khen thưởng, kỷ luật]}
          Chỉ đạo, điều hành: {doc_type: [quyết định, chỉ thị, kế hoạch, thông báo, công điện]}
    stages:
      read:
        steps:
          - pdf_text
          - office_text
          - select_pages: {first: 3, last: 2}
          - store_pages
      ocr:
        after: read
        for_each: page_batch
        steps:
          - render: {dpi: 300}
          - deskew: {max_degrees: 15}
          - ocr: {engine: viet, low_confidence: 0.70}
          - store_pages
      metadata:
        after: ocr
        steps: [merge, header_fields, summary, store_fields]
      # The document is now ready for review. These three stages run only once a model is set: see docs/models.md.
      ai_fields: {after: metadata, pool: model, steps: [merge, ai_fields, store_fields]}
      ai_summary: {after: metadata, pool: model, steps: [merge, ai_summary, store_fields]}
      refine: {after: metadata, for_each: page_batch, pool: model, steps: [refine, store_refinements]}
      # And this one only with a model that has `vision: true`.
      handwriting: {after: metadata, pool: model, steps: [handwriting, store_handwriting]}
      layout: {after: metadata, for_each: page_batch, enabled: false, steps: [regions, store_regions]}
