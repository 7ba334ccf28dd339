"""Why a file is not taken in."""

from etl.core.errors import UnreadableError


class Refusal(UnreadableError):
    """`message` is for the clerk, in Vietnamese; `detail` is for the operator, in English."""

    def __init__(self, code: str, message: str, detail: str) -> None:
        super().__init__(code, message, detail)
        self.code, self.message, self.detail = code, message, detail

    def __str__(self) -> str:
        return self.detail


def unsupported(vietnamese: str, english: str) -> Refusal:
    return Refusal(
        "unsupported_type", f"Không nhận loại tệp này: {vietnamese}", f"This is {english}, which is not taken in."
    )


def has_macros() -> Refusal:
    return Refusal("has_macros", "Tệp có chứa macro", "It holds macros. Save a copy without them.")


def too_large(vietnamese: str, english: str) -> Refusal:
    return Refusal("too_large", f"Tệp quá lớn: {vietnamese}", f"It is too large: {english}.")


def invalid(kind: str, why: str) -> Refusal:
    name = {"pdf": "Tệp PDF", "jpeg": "Tệp ảnh", "png": "Tệp ảnh", "tiff": "Tệp ảnh"}.get(kind, "Tệp")
    return Refusal("invalid_document", f"{name} hỏng hoặc có mật khẩu", why)
