"""Puts pieces of lines in reading order, with the columns of the header and of the closing apart."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from etl.vietnamese.text import fold

from . import landmarks
from .page import Box, Line, Word, Zone, enclose

_COLUMN_GAP = 1.1  # in line heights; a wider space between words may part two columns
_HEAD_DEPTH = 0.4  # of the page; a motto further down belongs to a form inside the text


@dataclass(slots=True, eq=False)
class _Piece:
    """A run of words with no wide gap."""

    line: Line
    box: Box
    folded: str

    @classmethod
    def of(cls, line: Line) -> "_Piece":
        assert line.box is not None
        return cls(line, line.box, fold(line.text))


def arrange(lines: Iterable[Line], aspect: float, cells: Sequence[Box] = ()) -> list[Line]:
    """`aspect` is the page's height over its width. The text in each of a table's `cells` stays together."""
    pieces = [piece for line in lines for piece in _split(line, aspect)]
    blocks = [_head(pieces), *_closings(pieces), *_tables(pieces, cells), *_prose_columns(pieces)]
    placed = [(min(line.box.top for line in block if line.box), block) for block in blocks if block]
    placed += [(line.box.top, [line]) for line in _rows(pieces) if line.box]
    return [line for _, block in sorted(placed, key=lambda entry: entry[0]) for line in block]


def _split(line: Line, aspect: float) -> Iterator[_Piece]:
    whole = _Piece.of(line)
    widest = _COLUMN_GAP * aspect * whole.box.height
    cuts = {index for index, gap in enumerate(line.gaps(), 1) if gap > widest}
    if (
        whole.box.top < _HEAD_DEPTH
        and whole.box.right > 0.6
        and (start := landmarks.motto_start(whole.folded)) is not None
    ):
        index = line.text.count(" ", 0, start)
        if landmarks.is_capitals(line.text[:start]) or not start:  # header columns can nearly touch
            cuts = {cut for cut in cuts if cut < index} | ({index} - {0})
    if not cuts:
        yield whole
        return
    for start, end in pairwise([0, *sorted(cuts), len(line.words)]):
        yield _Piece.of(Line.of(line.words[start:end], line.weight))


def _rows(pieces: Iterable[_Piece], zone: Zone = Zone.BODY) -> list[Line]:
    """Pieces that stand side by side become one line."""
    rows: list[list[_Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.box.middle_y):
        if rows and _side_by_side(rows[-1], piece):
            rows[-1].append(piece)
        else:
            rows.append([piece])
    lines = []
    for row in rows:
        line = row[0].line
        if len(row) > 1:
            words = sorted((word for piece in row for word in piece.line.words), key=lambda word: word.box.middle_x)
            line = Line.of(words, max(row, key=lambda piece: piece.box.width).line.weight)
        line.zone = zone
        lines.append(line)
    return lines


def _side_by_side(row: list[_Piece], piece: _Piece) -> bool:
    """In a photograph, lines slant and their boxes overlap, so the words nearest to each other decide."""
    widest = max(row, key=lambda other: other.box.width)
    if not _level(widest.box, piece.box):
        return False
    own = piece.line.words[len(piece.line.words) // 2].box
    return _level(min((word.box for word in widest.line.words), key=lambda box: abs(box.left - own.left)), own)


def _level(a: Box, b: Box) -> bool:
    return min(a.bottom, b.bottom) - max(a.top, b.top) > 0.5 * min(a.height, b.height)


def _take(pieces: list[_Piece], chosen: Iterable[_Piece], zone: Zone = Zone.BODY) -> list[Line]:
    taken = dict.fromkeys(chosen)
    pieces[:] = [piece for piece in pieces if piece not in taken]
    return _rows(taken, zone)


def _cut_at(pieces: list[_Piece], piece: _Piece, index: int) -> None:
    words, weight = piece.line.words, piece.line.weight
    pieces.remove(piece)
    pieces += [_Piece.of(Line.of(part, weight)) for part in (words[:index], words[index:])]


def _head(pieces: list[_Piece]) -> list[Line]:
    """Take the header: all of the left column, then the motto and the date line."""
    top = sorted((p for p in pieces if p.box.top < _HEAD_DEPTH), key=lambda piece: piece.box.top)[:25]
    mottoes = [p for p in top if p.box.left > 0.25 and landmarks.motto_start(p.folded) == 0]
    if not mottoes:
        return []
    first, height = mottoes[0].box, mottoes[0].box.height
    edge = min(first.left, first.middle_x - 0.24) if first.width < 0.38 else first.left
    for piece in [
        p for p in top if p.box.top < first.top + 9 * height and p.box.left < edge - 0.1 < edge + 0.15 < p.box.right
    ]:
        if landmarks.DATE_LINE.search(piece.folded) and (index := _gap_near(piece.line.words, edge)):
            _cut_at(pieces, piece, index)
    near = sorted(
        (p for p in pieces if first.top - 2.5 * height < p.box.top < _HEAD_DEPTH + 0.1), key=lambda p: p.box.top
    )
    right_side = [p for p in near if p.box.left > edge - 0.08 and p.box.middle_x > edge + 0.03]
    floor = max(p.box.bottom for p in mottoes if p.box.top < first.top + 3 * height)
    for row in _rows([p for p in right_side if floor - height / 2 < p.box.top < floor + 5 * height]):
        if row.box and landmarks.DATE_LINE.search(fold(row.text)):
            floor = row.box.bottom
            break
    left, bottom = [], floor
    for piece in (p for p in near if p not in right_side or p.box.middle_y > floor):
        in_column = piece.box.middle_x < edge and piece.box.right < edge + 0.09
        if piece.box.middle_y > floor:  # below the date, the left column goes on while its lines follow closely
            gap = piece.box.top - bottom
            if gap > (3 if landmarks.NUMBER_LINE.match(piece.folded) else 1.6) * height or landmarks.GREETING.match(
                piece.folded
            ):
                break
            if not in_column and piece.box.left < edge - 0.03:
                break
        if in_column:
            left.append(piece)
            bottom = max(bottom, piece.box.bottom)
    right = [p for p in right_side if p.box.middle_y <= floor]
    return _take(pieces, left, Zone.HEAD_LEFT) + _take(pieces, right, Zone.HEAD_RIGHT)


def _gap_near(words: list[Word], x: float) -> int | None:
    """The index of the word after the widest gap close to `x`."""
    gaps = [
        (b.box.left - a.box.right, i)
        for i, (a, b) in enumerate(pairwise(words), 1)
        if a.box.right - 0.1 < x < b.box.left + 0.1
    ]
    return max(gaps)[1] if gaps else None


def _closings(pieces: list[_Piece]) -> Iterator[list[Line]]:
    """Take each closing: all of "Nơi nhận", then the signature block beside it."""
    for start in [p for p in pieces if p.box.left < 0.4 and landmarks.RECIPIENTS.match(p.folded)]:
        if start not in pieces:
            continue
        height = start.box.height
        below = sorted((p for p in pieces if p.box.top > start.box.top - 4 * height), key=lambda p: p.box.top)
        titles = [p for p in below if p.box.left > 0.35 and landmarks.is_signing_title(p.line.text, p.folded)]
        edge = min((p.box.left for p in titles[:3]), default=0.55)
        ceiling = min(start.box.top, titles[0].box.top if titles else 1) - height / 4
        left, right, bottom = [], [], start.box.bottom
        for piece in (p for p in below if p.box.middle_y > ceiling):
            if piece.box.left > min(edge, 0.5) - 0.04 and piece.box.middle_x > 0.52:
                right.append(piece)
            elif piece.box.middle_y > start.box.top and piece.box.right < 0.8 and piece.box.top < bottom + 3 * height:
                left.append(piece)
                bottom = max(bottom, piece.box.bottom)
            elif piece.box.top > bottom and piece.box.right > 0.6:
                break  # the text goes on, across the page
        yield _take(pieces, left, Zone.RECIPIENTS) + _take(pieces, right, Zone.SIGNATURE)


def _tables(pieces: list[_Piece], cells: Sequence[Box]) -> Iterator[list[Line]]:
    """Take each row of a ruled table. It becomes one line if no cell has more than one."""
    rows: list[list[Box]] = []
    for cell in sorted(cells, key=lambda cell: cell.top):
        if rows and cell.top - rows[-1][0].top < 0.006:
            rows[-1].append(cell)
        else:
            rows.append([cell])
    for row in rows:
        texts = [_take(pieces, [p for p in pieces if cell.holds(p.box)]) for cell in sorted(row)]
        lines = [line for text in texts for line in text]
        single = lines and all(len(text) <= 1 for text in texts)
        yield [Line.of([word for line in lines for word in line.words])] if single else lines


def _prose_columns(pieces: list[_Piece]) -> Iterator[list[Line]]:
    """Take each stretch of running text that is set in two columns."""
    stretch: list[_Piece] = []
    for piece in [*sorted(pieces, key=lambda piece: piece.box.top), None]:
        if piece and not (piece.box.left < 0.47 and piece.box.right > 0.53):
            stretch.append(piece)
            continue
        sides = [[p for p in stretch if (p.box.middle_x < 0.5) == is_left] for is_left in (True, False)]
        if all(_is_prose(side) for side in sides):
            yield _take(pieces, sides[0]) + _take(pieces, sides[1])
        stretch = []


def _is_prose(side: list[_Piece]) -> bool:
    if len(side) < 6:
        return False
    width = enclose(piece.box for piece in side).width
    return width > 0.25 and sum(p.box.width > 0.85 * width and p.folded.count(" ") > 2 for p in side) > 0.6 * len(side)
