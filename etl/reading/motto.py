"""Restores the national motto on a scan. Its words are fixed by law, and seals are often put over it."""

from rapidfuzz import fuzz

from etl.vietnamese.text import fold

from .page import Line, Word, Zone

_WORDS = ["CỘNG", "HÒA", "XÃ", "HỘI", "CHỦ", "NGHĨA", "VIỆT", "NAM"]
_FOLDED = [fold(word) for word in _WORDS]
_LEGIBLE = 6  # of its words must have been read
_RESTORED = 0.5  # the confidence of a word that was not read as it is given, so that it shows as doubtful


def restore_motto(lines: list[Line]) -> None:
    for index, line in enumerate(lines):
        if line.zone is not Zone.HEAD_RIGHT or not line.text[:12].isupper():
            continue
        read = line.words[: len(_WORDS)]
        if (
            sum(fuzz.ratio(fold(word.text), wanted) > 65 for word, wanted in zip(read, _FOLDED, strict=False))
            < _LEGIBLE
        ):
            continue
        last = read[-1].box
        read += [Word("", last._replace(left=last.right))] * (len(_WORDS) - len(read))
        words = [
            word if word.text in (wanted, wanted.replace("ÒA", "OÀ")) else Word(wanted, word.box, _RESTORED)
            for word, wanted in zip(read, _WORDS, strict=True)
        ]
        lines[index] = Line.of(words + line.words[len(_WORDS) :], line.weight)
        lines[index].zone = line.zone
        return
