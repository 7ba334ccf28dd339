"""From a recogniser's frames to words. The language model settles doubtful syllables, and nothing else."""

import re
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from .language import UNKNOWN, LanguageModel
from .network import Floats, Network
from .strip import BLANK

_SURE = 0.995  # a syllable whose every frame is this clear is left alone
_LANGUAGE_WEIGHT, _NAME_WEIGHT = 0.7, 0.35  # names are capitalised, and follow the language less
_PLAIN_WORD = re.compile(r"([\"“(\[*+–-]*)([^\W\d_²³]{1,8})([\"”)\].,;:!?/]*)")
_MOST_CANDIDATES = 8


@dataclass(slots=True)
class Token:
    text: str
    first: int  # frames, inclusive
    last: int
    confidence: float


@dataclass
class Spelling:
    """The likeliest class of each frame, as letters."""

    text: str
    starts: list[int]  # each letter's first frame
    ends: list[int]  # and the frame after its last

    @classmethod
    def of(cls, frames: Floats, alphabet: str) -> "Spelling":
        best = frames.argmax(axis=1)
        edges = np.flatnonzero(np.diff(best, prepend=-1, append=-1))
        letters = best[edges[:-1]] != BLANK
        text = "".join([alphabet[index] for index in best[edges[:-1]][letters].tolist()])
        return cls(text, edges[:-1][letters].tolist(), edges[1:][letters].tolist())

    def frames_around(self, start: int, end: int, total: int) -> slice:
        """The frames between the letters on either side of `text[start:end]`."""
        return slice(self.ends[start - 1] if start else 0, self.starts[end] if end < len(self.text) else total)


@dataclass
class _Choice:
    """A word's possible readings."""

    token: Token
    before: str
    readings: list[str]
    after: str
    odds: NDArray[np.float64]  # by the picture alone


class Decoder:
    def __init__(self, network: Network, language: LanguageModel) -> None:
        self._network, self._language = network, language

    def tokens(self, frames: Floats) -> list[Token]:
        spelling, clarity = Spelling.of(frames, self._network.form.alphabet), frames.max(axis=1).tolist()
        choices = [self._choice(frames, clarity, spelling, word) for word in re.finditer(r"\S+", spelling.text)]
        for doubtful, group in groupby(range(len(choices)), lambda i: len(choices[i].readings) > 1):
            if doubtful:
                indexes = list(group)
                self._settle(choices, indexes[0], indexes[-1] + 1)
        return [choice.token for choice in choices]

    def _choice(self, frames: Floats, clarity: list[float], spelling: Spelling, word: re.Match[str]) -> _Choice:
        start, end = word.span()
        span, plain = spelling.frames_around(start, end, len(frames)), _PLAIN_WORD.fullmatch(word[0])
        token = Token(word[0], spelling.starts[start], spelling.ends[end - 1] - 1, min(clarity[span]))
        before, core, after = plain.groups() if plain else ("", word[0], "")
        if token.confidence > _SURE and not (plain and self._language.id_of(core) == UNKNOWN and not core.isascii()):
            return _Choice(token, before, [core], after, np.ones(1))
        window = frames[spelling.frames_around(start + len(before), end - len(after), len(frames))].copy()
        window[:, BLANK] += window[:, self._network.classes[" "]]  # where the space beside it falls is no doubt
        readings = [core, *self._rivals(core, window)] if plain else [core]
        odds = self._network.likelihoods(window, readings) + 1e-30
        token.confidence = float(min(odds[0], 1))
        kept = [0, *(i for i in np.argsort(-odds)[:_MOST_CANDIDATES].tolist() if i and odds[i] > 1e-7 * odds[0])]
        return _Choice(token, before, [readings[i] for i in kept], after, odds[kept])

    def _rivals(self, word: str, frames: Floats) -> list[str]:
        """Syllables with other accents, or one letter apart by a letter that the frames half see."""
        alphabet, lower = self._network.form.alphabet, word.lower()
        seen = {alphabet[index].lower() for index in np.flatnonzero(frames.max(axis=0) > 0.003).tolist()}
        near = {lower}
        if frames.max(axis=1).min() < 0.98 and not (word.isascii() and len(word) > 5):
            extra = [letter for letter in seen - set(lower) if letter.isalpha()]
            for at in range(len(word) + 1):
                near.update(lower[:at] + letter + lower[at + skip :] for letter in ("", *extra) for skip in (0, 1))
        syllables = {s for spelling in near for s in self._language.with_same_letters(spelling)}
        visible = {alphabet[index].lower() for index in np.flatnonzero(frames.max(axis=0) > 1e-6).tolist()}
        capitals = sum(map(str.isupper, word))
        cases = {str.upper} if capitals > max(1, len(word) / 2) else {str.capitalize if word[0].isupper() else str.lower}
        if capitals and not word.isupper() and not word.istitle():
            cases = {str.upper, str.capitalize, str.lower}
        return sorted({case(s) for s in syllables if visible.issuperset(s) for case in cases} - {word})

    def _settle(self, choices: list[_Choice], start: int, end: int) -> None:
        """Choose among a run of doubtful words, given the sure ones on either side: the forward–backward pass."""
        run = choices[max(0, start - 1) : end + 1]
        ids = [[self._language.id_of(reading) for reading in choice.readings] for choice in run]
        links = []
        for index, choice in enumerate(run):
            joined = index > 0 and not run[index - 1].after and not choice.before
            before = ids[index - 1] if joined else [UNKNOWN] * (len(ids[index - 1]) if index else 1)
            named = choice.readings[0].istitle() and index + start > 0
            links.append(np.exp(self._language.scores(before, ids[index]) * (_NAME_WEIGHT if named else _LANGUAGE_WEIGHT)) * choice.odds)
        forward = [np.ones(1)]
        for link in links:
            reach = forward[-1] @ link
            forward.append(reach / reach.sum())
        backward = np.ones(len(ids[-1]))
        for choice, reach, link in zip(run[::-1], forward[::-1], links[::-1], strict=False):
            if len(choice.readings) > 1:
                shares = reach * backward / (reach @ backward)
                best = int(shares.argmax())
                choice.token.text = choice.before + choice.readings[best] + choice.after
                # What the picture gives to none of the readings stays doubt.
                choice.token.confidence = float(shares[best] * min(choice.odds.sum(), 1) ** 0.5)
            backward = link @ backward
            backward /= backward.sum()
