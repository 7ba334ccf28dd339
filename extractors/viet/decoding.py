"""From a recogniser's frames to words. The language model settles doubtful syllables, and nothing else."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from etl.vietnamese.syllables import ACCENTED
from etl.vietnamese.text import fold

from .language import UNKNOWN, LanguageModel
from .network import Floats, Network
from .strip import AGAIN, BLANK, spell

_SURE = 0.995  # a syllable whose every letter is this clear is left alone
_LANGUAGE_WEIGHT, _NAME_WEIGHT = 0.7, 0.35  # names are capitalised, and follow the language less
_PLAIN_WORD = re.compile(r"([\"“(\[*+–-]*)([^\W\d_²³]{1,20})([\"”)\].,;:!?/]*)")
_MOST_CANDIDATES = 8
_WITHOUT_SAME_SHAPES = {ord(letter): None for letter in "cosuvx" + ACCENTED if fold(letter) in "cosuvx"}
_NOT_ENGLISH = -17.0  # the log probability of a word that the English list lacks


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
        text = (
            re.sub(f"(.?)({AGAIN}+)", lambda again: (again[1] or "l") * len(again[0]), text) if AGAIN in text else text
        )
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


def _one_letter_away(word: str, letters: str) -> set[str]:
    """The word itself, and with one letter dropped, or added or changed to one of `letters`."""
    new = ["", *filter(str.isalpha, set(letters))]
    return {word[:at] + letter + word[at + skip :] for at in range(len(word) + 1) for letter in new for skip in (0, 1)}


def _cases_like(word: str) -> tuple[Callable[[str], str], ...]:
    if word.islower():
        return (str.lower,)
    if word.istitle():
        return (str.capitalize,)
    return (str.upper,) if word.isupper() else (str.upper, str.capitalize, str.lower)


class Decoder:
    def __init__(self, network: Network, language: LanguageModel) -> None:
        self._network, self._language = network, language

    def tokens(self, frames: Floats) -> list[Token]:
        spelling = Spelling.of(frames, self._network.form.alphabet)
        clarity = self._clarity(frames, spelling)
        english = self._language.is_english(spelling.text)
        choices = [
            self._choice(frames, clarity, spelling, word, english) for word in re.finditer(r"\S+", spelling.text)
        ]
        for doubtful, group in groupby(range(len(choices)), lambda i: len(choices[i].readings) > 1):
            if doubtful:
                indexes = list(group)
                self._settle(choices, indexes[0], indexes[-1] + 1)
        tokens = [choice.token for choice in choices]
        # These letters differ from their capitals in size alone, so among capitals they are capitals.
        others = spelling.text.translate(_WITHOUT_SAME_SHAPES)
        if others.isupper() and sum(map(str.isupper, others)) > 7 and spelling.text.count(" ") > 1:
            for token in tokens:
                token.text = token.text.upper()
        return tokens

    def _clarity(self, frames: Floats, spelling: Spelling) -> list[float]:
        """For each letter, how sure it is that it is there, and that no other is between it and its neighbours.

        Which of two frames has a letter is often open, and is no doubt about the word.
        """
        if not spelling.text:
            return []
        letters, at = (
            np.array([self._network.classes[letter] for letter in spell(spelling.text)]),
            np.arange(len(frames)),
        )
        starts = np.array(spelling.starts)
        before = (np.searchsorted(starts, at, side="right") - 1).clip(0)
        this, following = letters[before], letters[np.minimum(before + 1, len(letters) - 1)]
        expected = frames[:, BLANK] + frames[at, this] + frames[at, following] * (following != this)
        alone = np.minimum.reduceat(expected, np.concatenate([[0], starts[1:]]))
        nearby = (starts[:, None] + np.arange(-1, 3)).clip(0, len(frames) - 1)
        present = frames[nearby, letters[:, None]].sum(axis=1)
        clarity: list[float] = np.minimum(np.minimum(alone, present), 1).tolist()
        return clarity

    def _choice(
        self, frames: Floats, clarity: list[float], spelling: Spelling, word: re.Match[str], english: bool
    ) -> _Choice:
        start, end = word.span()
        plain = _PLAIN_WORD.fullmatch(word[0])
        token = Token(word[0], spelling.starts[start], spelling.ends[end - 1] - 1, min(clarity[start:end]))
        before, core, after = plain.groups() if plain else ("", word[0], "")
        if token.confidence > _SURE and not (plain and self._language.id_of(core) == UNKNOWN and not core.isascii()):
            return _Choice(token, before, [core], after, np.ones(1))
        window = frames[spelling.frames_around(start + len(before), end - len(after), len(frames))].copy()
        window[:, BLANK] += window[:, self._network.classes[" "]]  # where the space beside it falls is no doubt
        if plain and english:
            core, token.confidence = self._english_word(core, window)
            token.text = before + core + after
            return _Choice(token, before, [core], after, np.ones(1))
        readings = [core, *self._rivals(core, window, token.confidence)] if plain else [core]
        if len(readings) == 1 and token.confidence > 0.9:
            return _Choice(token, before, readings, after, np.ones(1))
        odds = self._network.likelihoods(window, readings) + 1e-30
        token.confidence = float(min(odds[0], 1))
        kept = [0, *(i for i in np.argsort(-odds)[:_MOST_CANDIDATES].tolist() if i and odds[i] > 1e-5 * odds[0])]
        return _Choice(token, before, [readings[i] for i in kept], after, odds[kept])

    def _letters_over(self, frames: Floats, floor: float) -> str:
        alphabet = self._network.form.alphabet
        return "".join([alphabet[index] for index in (frames.max(axis=0) > floor).nonzero()[0].tolist()]).lower()

    def _english_word(self, word: str, frames: Floats) -> tuple[str, float]:
        """The likeliest of the word as read and the English words up to two half-seen letters from it."""
        lexicon, bare = self._language.english, fold(word)
        near = _one_letter_away(bare, fold(self._letters_over(frames, 0.002)))
        if len(bare) > 4 and bare not in lexicon:
            likely = fold(self._letters_over(frames, 0.05))
            near |= {far for one in _one_letter_away(bare, likely) for far in _one_letter_away(one, likely)}
        known = {case(other) for other in near & lexicon.keys() for case in _cases_like(word)}
        readings = [word, *sorted((known | {"I"} if word == "l" else known) - {word})]
        odds = self._network.likelihoods(frames, readings) + 1e-30
        scores = [lexicon.get(r.lower(), _NOT_ENGLISH if r.isascii() else _NOT_ENGLISH - 4) for r in readings]
        shares = odds * np.exp(_LANGUAGE_WEIGHT * np.array(scores))
        best = int(shares.argmax())
        return readings[best], float(shares[best] / shares.sum() * min(odds.sum(), 1) ** 0.5)

    def _rivals(self, word: str, frames: Floats, confidence: float) -> list[str]:
        """Syllables with other accents, or one letter apart by a letter that the frames half see."""
        bare, visible = fold(word), self._letters_over(frames, 1e-5)
        near = {bare}
        if confidence < 0.97 and len(word) < (6 if word.isascii() else 9):
            near = _one_letter_away(bare, fold(self._letters_over(frames, 0.005)))
        syllables = [s for letters in near for s in self._language.with_letters(letters) if not s.strip(visible)]
        return sorted({case(syllable) for syllable in syllables for case in _cases_like(word)} - {word})

    def _settle(self, choices: list[_Choice], start: int, end: int) -> None:
        """Choose among a run of doubtful words, given the sure ones on either side: the forward–backward pass."""
        run = choices[max(0, start - 1) : end + 1]
        ids = [[self._language.id_of(reading) for reading in choice.readings] for choice in run]
        links = []
        for index, choice in enumerate(run):
            joined = index > 0 and not run[index - 1].after and not choice.before
            before = ids[index - 1] if joined else [UNKNOWN] * (len(ids[index - 1]) if index else 1)
            named = choice.readings[0].istitle() and index + start > 0
            links.append(
                np.exp(self._language.scores(before, ids[index]) * (_NAME_WEIGHT if named else _LANGUAGE_WEIGHT))
                * choice.odds
            )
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
