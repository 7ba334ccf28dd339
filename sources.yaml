# yaml-language-server: $schema=schemas/sources.schema.json
# Where to look for exams.

sources:
  - id: su-pham
    name: THPT chuyên Đại học Sư phạm
    kind: truong
    base_url: https://chuyensp.edu.vn
  - id: khtn
    name: THPT chuyên Khoa học Tự nhiên
    kind: truong
    base_url: https://hsgs.edu.vn
  - id: so-ha-noi
    name: Sở Giáo dục và Đào tạo Hà Nội
    kind: so_gddt
    base_url: https://hanoi.edu.vn
