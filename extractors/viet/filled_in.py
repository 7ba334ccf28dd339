"""Reads the digits that a clerk wrote or stamped into the "Số:" line and the date line."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from etl.imaging.picture import Pixels
from etl.reading import landmarks
from etl.vietnamese.text import fold

from .decoding import Decoder, Spelling, Token
from .network import Floats, Network
from .segments import Segment
from .strip import BLANK, DIGITS, TEXT

ReadSegment = tuple[Segment, list[Token]]
_BEGINS_NUMBER = re.compile(r"\W?s[o06](?:\W|\d|$)")
_PART_OF_DATE = re.compile(r"\bn[gq]ay|thang|nam\W*(?:19|20)")
_SLOTS = {
    "serial": re.compile(r"^\W?s[o06]\s?[:;.]?(.{0,12}?)(?:/\s?(?:(?:19|20)\d\d\s?/|[a-z]{2})|-\s?[a-z]+/|/\s?20)"),
    "day": re.compile(r"n[gq]a[yv](.{0,8}?)(?:t?hang|than)"),
    "month": re.compile(r"(?:t?hang|than\w)(.{0,7}?)nam"),
    "year": re.compile(r"hang.{0,7}?nam(\W*\d.{1,4}\w)\W*$"),
}
_GRAMMARS = {
    "day": ["", *(f"{day}" for day in range(1, 32)), *(f"0{day}" for day in range(1, 10))],
    "month": ["", *(f"{month}" for month in range(1, 13)), *(f"0{month}" for month in range(1, 10))],
    "year": [str(year) for year in range(1945, 2080)],
}
_WIDEST_BLANK = 6  # cap heights
_TEXT_NETWORK_SHARE = 0.3
_VIEWS = ((1.0, 0.0), (0.9, 0.0), (1.12, 0.0), (1.0, -0.13), (1.0, 0.13))  # scale, and shift in cap heights


class FilledInReader:
    def __init__(self, text: Network, decoder: Decoder) -> None:
        self._text, self._decoder, self._digits = text, decoder, Network(DIGITS)

    def reread(self, page: Pixels, read: list[ReadSegment]) -> list[ReadSegment]:
        """Replace the pieces of each number line and date line with one reading of the whole line."""
        for pattern in (_BEGINS_NUMBER.match, _PART_OF_DATE.search):
            seeds = [entry for entry in read if entry[0].middle < 0.4 * len(page) and pattern(_folded(entry))]
            for seed in sorted(seeds, key=lambda entry: entry[0].middle)[:3]:
                if any(seed is entry for entry in read) and (row := _row_of(seed, read)):
                    whole = _spanning(row)
                    if tokens := self._read_line(page, whole):
                        read = [entry for entry in read if not any(entry is part for part in row)] + [(whole, tokens)]
        return read

    def _read_line(self, page: Pixels, line: Segment) -> list[Token] | None:
        [frames] = self._text.read([line.strip(page, TEXT)])
        spelling = Spelling.of(frames, TEXT.alphabet)
        folded = fold(spelling.text)
        is_date = landmarks.DATE_LINE.search(folded) and re.search(r"nam.{3,8}$", folded) and len(folded) < 70
        slots = {
            name: m
            for name, pattern in _SLOTS.items()
            if (name == "serial" or is_date) and (m := pattern.search(folded))
        }
        if not slots:
            return None
        views = [
            replace(line, cap=line.cap / scale, knots=line.knots + np.array([[0], [shift * line.cap]]))
            for scale, shift in _VIEWS
        ]
        seen = self._digits.read([view.strip(page, DIGITS, faint_ink=True) for view in views])
        tokens, done = [], 0
        for name, match in sorted(slots.items(), key=lambda slot: slot[1].start(1)):
            span = spelling.frames_around(*match.span(1), len(frames))
            windows = [f[_rescaled(span, line, view)] for f, view in zip(seen, views, strict=True)]
            if name == "serial":  # the two networks may place the slash a frame or two apart
                windows = [_without_final_slash(window) for window in windows]
            digits, confidence = self._read_slot(name, frames[span], windows)
            tokens += self._tokens(frames, done, span.start)
            tokens += [Token(digits, span.start + 1, span.stop - 2, confidence)] if digits else []
            done = span.stop
        tokens += self._tokens(frames, done, len(frames))
        return _with_number_closed_up(tokens)

    def _tokens(self, frames: Floats, start: int, end: int) -> list[Token]:
        found = self._decoder.tokens(frames[start:end]) if end > start else []
        return [replace(token, first=token.first + start, last=token.last + start) for token in found]

    def _read_slot(self, name: str, frames: Floats, windows: list[Floats]) -> tuple[str, float]:
        """The likeliest digits that the slot's grammar allows, by both networks, and how likely they are."""
        frames = frames.copy()
        frames[:, BLANK] += frames[:, [self._text.classes[sign] for sign in " .:,"]].sum(axis=1)
        guesses = {
            re.sub("[^0-9]", "", Spelling.of(f, n.form.alphabet).text)
            for n, f in [(self._text, frames), *((self._digits, w) for w in windows)]
            if len(f)
        }
        readings = _GRAMMARS.get(name) or sorted({near for guess in guesses for near in _one_edit_away(guess)} | {""})
        by_digits = np.mean([self._digits.likelihoods(window, readings) for window in windows], axis=0)
        by_text = self._text.likelihoods(frames, readings)
        odds = (by_digits + 1e-9) ** (1 - _TEXT_NETWORK_SHARE) * (by_text + 1e-4) ** _TEXT_NETWORK_SHARE
        best = int(odds.argmax())
        support = max(by_digits[best], by_text[best])
        return readings[best], float(min(odds[best] / odds.sum(), support**0.5, 1) ** 2)


def _folded(entry: ReadSegment) -> str:
    return fold(" ".join(token.text for token in entry[1]))


def _one_edit_away(digits: str) -> set[str]:
    edits = ((at, skip, new) for at in range(len(digits) + 1) for skip in (0, 1) for new in ("", *"0123456789"))
    return {digits[:at] + new + digits[at + skip :] for at, skip, new in edits}


def _rescaled(span: slice, line: Segment, view: Segment) -> slice:
    start, stop = (2 + (frame - 2) * view.scale / line.scale for frame in (span.start, span.stop))
    return slice(max(0, round(start) - 1), round(stop) + 1)


def _without_final_slash(window: Floats) -> Floats:
    window = window.copy()
    window[-4:, BLANK] += window[-4:, DIGITS.alphabet.index("/")]
    return window


def _row_of(seed: ReadSegment, read: list[ReadSegment]) -> list[ReadSegment]:
    """The seed with the pieces that go on from it across the blanks, up to the end of its column."""
    line, is_number = seed[0], _BEGINS_NUMBER.match(_folded(seed)) is not None
    level = sorted((e for e in read if abs(e[0].middle - line.middle) < 0.8 * line.cap), key=lambda e: e[0].left)
    at = next(index for index, entry in enumerate(level) if entry is seed)
    row = [seed]
    for entry in level[at + 1 :]:
        text = " ".join(map(_folded, row))
        complete = re.search(r"/.*[a-z]{2}" if is_number else r"nam\W*\d{4}", text)
        if entry[0].left - max(e[0].right for e in row) > (0 if complete else _WIDEST_BLANK * line.cap):
            break
        row.append(entry)
    for entry in reversed(level[:at] if not is_number else []):
        if "ngay" in " ".join(map(_folded, row)) or row[0][0].left - entry[0].right > _WIDEST_BLANK * line.cap:
            break
        row.insert(0, entry)
    text = " ".join(map(_folded, row))
    cites = not is_number and (text.startswith("can cu") or "/" in text.partition("ngay")[0])
    return [] if cites or len(text) > 85 else row


def _spanning(row: list[ReadSegment]) -> Segment:
    """One segment over the whole row, on the baseline and at the size of its print."""
    printed = max(row, key=lambda entry: sum(sum(map(str.isalpha, t.text)) * t.confidence for t in entry[1]))[0]
    return replace(printed, left=min(s.left for s, _ in row), right=max(s.right for s, _ in row))


def _with_number_closed_up(tokens: list[Token]) -> list[Token]:
    """Make "418" and "/TB-SXD" one word, as it is meant."""
    for index, (serial, rest) in enumerate(pairwise(tokens)):
        if serial.text.isdigit() and rest.text.startswith(("/", "-")):
            whole = Token(serial.text + rest.text, serial.first, rest.last, min(serial.confidence, rest.confidence))
            return [*tokens[:index], whole, *tokens[index + 2 :]]
    return tokens
