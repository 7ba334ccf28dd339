"""The console's names for codes."""

FIELDS = {
    "number": "Số, ký hiệu",
    "issued_on": "Ngày ban hành",
    "doc_type": "Loại văn bản",
    "issuer": "Cơ quan ban hành",
    "subject": "Trích yếu",
    "signer": "Người ký",
    "urgency": "Độ khẩn",
    "place": "Địa danh",
    "recipients": "Nơi nhận",
}
CHANGES = FIELDS | {
    "created": "Tiếp nhận",
    "attached": "Đính kèm tệp",
    "status": "Trạng thái",
    "summary": "Tóm tắt",
    "direction": "Chiều",
    "received_on": "Ngày đến",
    "collection": "Kho",
    "warnings": "Cảnh báo",
    "bm25_full": "Tìm kiếm toàn văn",
    "hurried": "Xử lý ngay",
    "reread": "Nhận dạng lại",
    "legal_review": "Rà soát pháp lý",
    "remark": "Bút phê",
}
WARNINGS = {
    "low_dpi": "Bản quét có độ phân giải thấp, có thể nhận dạng sai",
    "not_readable": "Đã lưu, nhưng máy không đọc được loại tệp này",
    "page_failed": "Có trang không đọc được",
    "job_failed": "Máy xử lý không xong, cần nhập tay",
    "model_failed": "Mô hình không trả lời được",
}
JOB_STATES = {
    "queued": "Đang chờ",
    "running": "Đang chạy",
    "retrying": "Sẽ thử lại",
    "succeeded": "Xong",
    "failed": "Lỗi",
    "cancelled": "Đã hủy",
}
PRIORITIES = {"immediate": "Ngay", "interactive": "Thường", "background": "Nền"}
ROLES = {
    "clerk": "Văn thư",
    "leader": "Lãnh đạo",
    "assistant": "Trợ lý",
    "legal": "Pháp chế",
    "reader": "Người đọc",
    "admin": "Quản trị",
    "owner": "Chủ kho đề",
    "bank": "Trang học dùng ngân hàng đề",
    "inbound": "Hệ thống gửi đến",
}
UPLOAD_STATES = (
    "Chờ gửi",
    "Đang gửi",
    "Mất kết nối, đang thử lại",
    "Không nhận",
    "Tệp quá lớn",
    "Không đọc được tệp",
    "Đã có trong kho",
    "Chờ máy rảnh",
    "Đã vào kho",
)
