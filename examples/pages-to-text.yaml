# yaml-language-server: $schema=../schemas/pipelines.schema.json
# A folder of PDFs becomes one text file a page, under text/ in the home folder.

pipelines:
  pages:
    source:
      folder: {pattern: "*.pdf"}
    stages:
      split:
        steps:
          - select_pages: {all: true, batch_pages: 1}
      write:
        after: split
        for_each: page_batch
        steps: [pdf_text, render, deskew, ocr, write_text: {folder: text}]
