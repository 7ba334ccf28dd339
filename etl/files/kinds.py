"""What a file really is, judged by its content."""

import io
import re
import zipfile

import filetype
import olefile
import webencodings

from . import limits, macros, refusal

IMAGE_KINDS = frozenset({"jpeg", "png", "tiff", "webp"})
_BY_MIME = {f"image/{kind}": kind for kind in IMAGE_KINDS} | {"image/apng": "png", "application/pdf": "pdf"}
_PROGRAMS = ("application/x-msdownload", "application/x-executable")
_OFFICE_FOLDERS = {"word/": "docx", "xl/": "xlsx", "ppt/": "pptx"}
_OLE_STREAMS = {"worddocument": "doc", "workbook": "xls", "book": "xls", "powerpoint document": "ppt"}
_MARKUP = {
    r"<!doctype html|<html": ("trang web (HTML)", "a web page (HTML)"),
    r"<\?xml|<svg": ("tệp XML", "an XML file"),
    r"\{\\rtf": ("tệp RTF", "an RTF file"),
    r"%!ps": ("tệp PostScript", "a PostScript file"),
    r"#!/|@echo off|<\?php": ("chương trình", "a program (a script)"),
}


def decode_text(data: bytes) -> str:
    """UTF-8, or what its byte-order mark says."""
    text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    return text


def identify(data: bytes) -> str:
    """The file's kind, or a `Refusal` that names what it is."""
    if not data:
        raise refusal.Refusal("invalid_document", "Tệp rỗng", "The file is empty.")
    if data.startswith(b"PK\x03\x04"):
        return _zip_kind(data)
    if data.startswith(olefile.MAGIC):
        return _ole_kind(data)
    guess = filetype.guess(data)
    if guess and guess.mime in _BY_MIME:
        return _BY_MIME[guess.mime]
    # Viewers accept a short prefix before the header.
    if guess is None and re.search(rb"%PDF-\d\.\d", data[:1024]) and b"endobj" in data:
        return "pdf"
    # Text comes before the other guesses, which rest on as little as "BM" or "MZ".
    try:
        text = decode_text(data)
    except UnicodeDecodeError:
        text = None
    control = re.search(r"[\x00-\x08\x0e-\x19\x1c-\x1f]", text or "")
    if text is not None and not control:
        return _text_kind(text)
    if guess and guess.mime in _PROGRAMS:
        raise refusal.unsupported("chương trình", "a program")
    if guess:
        raise refusal.unsupported(f"tệp {guess.extension.upper()}", f"a file of type {guess.extension.upper()}")
    if text and control and control.start() > 8:
        line = text.count("\n", 0, control.start()) + 1
        raise refusal.unsupported(
            f"văn bản có ký tự điều khiển ở dòng {line}", f"text with a control character on line {line}"
        )
    raise refusal.unsupported(
        "dữ liệu không rõ loại, hoặc văn bản chưa lưu ở dạng UTF-8", "unknown data, or text that is not saved as UTF-8"
    )


def _text_kind(text: str) -> str:
    if not text.strip():
        raise refusal.Refusal("invalid_document", "Tệp rỗng", "The file is empty.")
    for pattern, names in _MARKUP.items():
        if re.match(pattern, text[:200].lstrip(), re.IGNORECASE):
            raise refusal.unsupported(*names)
    return "text"


def _zip_kind(data: bytes) -> str:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile as error:
        raise refusal.invalid("zip", "The Office file or archive is damaged or cut short.") from error
    members = archive.infolist()
    names = [member.filename.lower() for member in members]
    kind = next((k for folder, k in _OFFICE_FOLDERS.items() if any(n.startswith(folder) for n in names)), None)
    if kind is None or "[content_types].xml" not in names:
        if "mimetype" in names:
            raise refusal.unsupported("tệp OpenDocument hoặc EPUB", "an OpenDocument or EPUB file")
        raise refusal.unsupported("tệp nén ZIP", "a ZIP archive")
    if len(members) > limits.MAX_ARCHIVE_MEMBERS or sum(m.file_size for m in members) > limits.MAX_UNPACKED_BYTES:
        size = f"{limits.MAX_UNPACKED_BYTES // 10**6} MB"
        raise refusal.too_large(
            f"giải nén ra hơn {size}", f"it unpacks to over {size} or {limits.MAX_ARCHIVE_MEMBERS:,} parts"
        )
    types = archive.read(members[names.index("[content_types].xml")]).lower()
    if any("vbaproject" in name or "macrosheets/" in name for name in names) or b"vbaproject" in types:
        raise refusal.has_macros()
    if damaged := archive.testzip():
        raise refusal.invalid(kind, f"Its part {damaged} is damaged.")
    return kind


def _ole_kind(data: bytes) -> str:
    with olefile.OleFileIO(io.BytesIO(data)) as container:
        paths = [[part.lower() for part in path] for path in container.listdir(storages=True)]
        has_code = macros.holds_code(container)
    top = {path[0] for path in paths}
    if "encryptedpackage" in top:
        raise refusal.invalid("office", "The Office file needs a password.")
    kind = next((kind for stream, kind in _OLE_STREAMS.items() if stream in top), None)
    if kind is None:
        raise refusal.unsupported("bộ cài đặt hoặc tệp Microsoft khác", "an installer or another Microsoft container")
    if has_code:
        raise refusal.has_macros()
    return kind
