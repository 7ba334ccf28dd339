"""A file's papers as they are in memory, before anything is stored. Other people's solutions end here."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from etl.files import refusal
from etl.reading.page import Page

from .cutting import Segment, cut
from .identity import Identity, identify
from .rows import Row, rows_of
from .splitting import Piece, grid_answers, own_rows, split

MAX_CHARACTERS, MAX_PROBLEMS = 2_000_000, 300
_SIGNS_OF_SUBJECT = {"van": ("doc hieu", "nghi luan", "bien phap tu tu"), "tin": (".inp", ".out", "du lieu vao")}


@dataclass
class Text:
    """The rows of a paper or of an official key, and the row that follows them."""

    rows: list[Row]
    after: Row | None


@dataclass
class Draft:
    identity: Identity
    paper: Text | None = None
    key: Text | None = None  # only an official one
    others_solution: bool = False
    labels_only: list[Piece] = field(default_factory=list)  # of such a solution that stands alone
    problems: list[Piece] = field(default_factory=list)
    key_entries: list[Piece] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return "answer" if self.paper is None else "exam+answer" if self.key or self.others_solution else "exam"


@dataclass
class Drafts:
    papers: list[Draft]
    answer_pages: list[int]
    turns: dict[int, tuple[int, float]]  # how each page was set upright
    quality: float  # 0 to 1: how well the pages could be read


def _agree(a: Identity, b: Identity) -> bool:
    names = ("subject", "year", "variant", "province")
    same = all(None in (x := getattr(a, name), y := getattr(b, name)) or x == y for name in names)
    return same and (None in (a.round, b.round) or (a.round, a.for_tin_class) == (b.round, b.for_tin_class))


def _subject_from_text(segment: Segment) -> str | None:
    text = " ".join(row.folded for row in segment.rows)
    return next((s for s, signs in _SIGNS_OF_SUBJECT.items() if sum(sign in text for sign in signs) > 1), None)


def _identity(segment: Segment, hints: str) -> Identity:
    identity = identify(segment.header, hints)
    return identity if identity.subject else replace(identity, subject=_subject_from_text(segment))


def drafts_of(pages: Iterable[Page], hints: str, *, title: str = "", from_official_site: bool = False) -> Drafts:
    """`title` stands in for a header that a web page lacks."""
    read = list(pages)
    if sum(len(line.text) + 20 for page in read for line in page.lines) > MAX_CHARACTERS:
        raise refusal.too_large("quá nhiều chữ", f"over {MAX_CHARACTERS:,} characters")
    segments, drafts, answer_pages = cut(list(rows_of(read))), list[Draft](), set[int]()
    for segment, following in zip_longest(segments, segments[1:]):
        text, identity = Text(segment.rows, following.rows[0] if following else None), _identity(segment, hints)
        if (
            title
            and not drafts
            and (identity.exam == "other" or identity.guessed)
            and not identify(segment.header).cell
        ):
            identity = identify(f"{segment.header}\n{title}", hints)
        if segment.kind == "paper":
            if segment.begun or split(segment.rows) or len(segments) == 1 or (not drafts and len(segment.rows) > 5):
                drafts.append(Draft(identity, text, others_solution=bool(segment.solved_inline)))
                answer_pages |= set(segment.solved_inline)
            continue
        last = segment.rows[-1].page if following else read[-1].number
        answer_pages |= set(range((segment.heading or segment.rows[0]).page if drafts else 1, last + 1))
        own = identify(segment.header)
        fitting = [draft for draft in drafts if _agree(draft.identity, own)]
        draft = next((d for d in fitting if d.kind == "exam"), fitting[-1] if fitting else None)
        if draft is None:
            drafts.append(draft := Draft(identity))
        if segment.is_official(from_official_site):
            draft.key = draft.key or text
        else:
            draft.others_solution = True
            draft.labels_only = draft.labels_only or [
                Piece(p.label, p.number, p.section, p.points) for p in split(segment.rows)
            ]
    quality = min((0 if page.error else page.confidence for page in read), default=0)
    return Drafts(drafts, sorted(answer_pages), {page.number: (page.turn, page.skew) for page in read}, quality)


def split_draft(draft: Draft) -> None:
    if draft.paper:
        draft.problems = split(draft.paper.rows, draft.paper.after)
    if len(draft.problems) > MAX_PROBLEMS:
        raise refusal.too_large("quá nhiều bài", f"a paper of over {MAX_PROBLEMS} problems")
    if draft.key:
        chosen = {(p.section, p.number): p for p in reversed(grid_answers(own_rows(draft.key.rows)))}
        worked = {(p.section, p.number): p for p in split(draft.key.rows, draft.key.after) if p.text}
        draft.key_entries = [piece for _, piece in sorted((worked | chosen).items())]
    elif not draft.paper:
        draft.key_entries = draft.labels_only
