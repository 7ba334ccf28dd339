"""A paper's bytes: checked when they come, held in memory, and fetched again when they are needed later."""

from collections.abc import Callable, Sequence

from etl.core.errors import UnreadableError
from etl.core.file_store import sha256_of
from etl.core.home import Home
from etl.crawling.errands import send_on
from etl.files import refusal
from etl.files.checker import Checker
from etl.files.facts import FileFacts
from etl.files.kinds import IMAGE_KINDS
from etl.reading.page import Page

from .config import load_sites
from .sites import access_to
from .tables import PaperFile
from .values import limits_of

MAX_PAGES = 300
_READABLE = {"pdf", "docx", "text", *IMAGE_KINDS}
_DPI = 150


class FileGoneError(UnreadableError):
    code = "file_gone"


def hash_of(pieces: Sequence[bytes]) -> str:
    """For several pictures, that of their bytes one after another."""
    return sha256_of(b"".join(pieces))


def joined(pieces: Sequence[bytes], kind: str) -> bytes:
    if kind != "pictures":
        return pieces[0]
    from etl.files.images import as_one_file

    return as_one_file(pieces)


def examine(checker: Checker, pieces: Sequence[bytes], *, is_series: bool = False) -> FileFacts:
    """Raises a `Refusal`."""
    facts = [checker.examine(piece) for piece in pieces[: MAX_PAGES + 1]]
    if len(pieces) > 1 or is_series:
        if any(fact.kind not in IMAGE_KINDS or fact.page_count != 1 for fact in facts):
            raise refusal.unsupported("nhiều tệp không phải ảnh", "several files, not all of them single pictures")
        facts = [FileFacts("pictures", len(pieces))]
    elif (kind := facts[0].kind) not in _READABLE:
        raise refusal.unsupported(f"tệp {kind.upper()}", f"a {kind.upper()} file (save it as PDF or DOCX)")
    if (facts[0].page_count or 1) > MAX_PAGES:
        raise refusal.too_large(f"hơn {MAX_PAGES} trang", f"over {MAX_PAGES} pages")
    return facts[0]


def fetch_again(home: Home, file: PaperFile, alive: Callable[[], None] = lambda: None) -> bytes:
    sites = load_sites(home) if file.site else []
    site = next((site for site in sites if site.id == file.site), None)
    if site is None:
        why = "its source is no longer declared" if file.site else "it was imported, and is kept nowhere"
        raise FileGoneError(f"The file of {file.url} is needed again, but {why}. Import it again.")
    errand = ("etl.exams.searching:fetch_pieces", file.url, file.download_urls, access_to(site, sites), site.content)
    [pieces] = send_on(home, limits_of(home), *errand, alive=alive)
    if isinstance(pieces, str) or hash_of(pieces) != file.sha256:
        raise FileGoneError(pieces if isinstance(pieces, str) else f"{file.url} has changed since it was read.")
    return joined(pieces, file.kind)


def bytes_of(home: Home, file: PaperFile, alive: Callable[[], None] = lambda: None) -> bytes:
    """For a job."""
    if (data := home.memory.get(file.sha256)) is None:
        home.memory.put(file.sha256, data := fetch_again(home, file, alive))
    return data


def band_jpegs(data: bytes, kind: str, turns: dict[str, list[float]], bands: Sequence[Sequence[float]]) -> list[bytes]:
    """Only these strips of the pages, so that nobody else's solution, nor a candidate's name, is in the picture."""
    from etl.imaging.page_pictures import upright_picture

    jpegs = []
    for number, top, bottom in bands:
        turn, skew = turns.get(str(int(number)), (0, 0))
        jpegs.append(upright_picture(data, kind, Page(int(number), turn=int(turn), skew=skew), _DPI).jpeg(bottom, top))
    return jpegs
