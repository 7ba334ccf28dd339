# yaml-language-server: $schema=schemas/targets.schema.json
# Which exams are wanted. Priority 1 is first.

targets:
  - id: su-pham
    school: su-pham
    year_from: 2024
    year_to: 2026
    rounds: both
    subjects: [toan, van, anh]
    specialized_subjects: [toan, tin]
    priority: 1
  - id: khtn
    school: khtn
    year_from: 2024
    year_to: 2026
    rounds: both
    subjects: [toan, van, anh]
    specialized_subjects: [toan, tin]
    priority: 2
  - id: amsterdam
    exam_system: ha-noi
    year_from: 2024
    year_to: 2026
    rounds: both
    subjects: [toan, van, anh]
    specialized_subjects: [toan, tin]
    priority: 3
