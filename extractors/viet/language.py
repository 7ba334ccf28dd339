"""How likely one syllable is after another."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from etl.vietnamese.syllables import all_syllables, same_tone_place
from etl.vietnamese.text import fold

from .network import MODELS

UNKNOWN = -1  # the id of whatever is no syllable
_ENDS_LIKE = {"UBND": "dân", "HĐND": "dân"}  # abbreviations, which laws spell out
_UNKNOWN_SCORE = -15.0  # a little under that of a syllable which is possible but was never seen


class LanguageModel:
    def __init__(self) -> None:
        with np.load(MODELS / "syllables.npz") as tables:
            self._ids = {word: index for index, word in enumerate(tables["words"].tobytes().decode().split())}
            self._single = np.append(tables["single"].astype(float), _UNKNOWN_SCORE)
            self._unseen = np.append(tables["unseen"].astype(float), 0)
            self._pairs, self._paired = tables["pairs"], tables["paired"].astype(float)
        self._same_letters: dict[str, list[str]] = defaultdict(list)
        syllables = sorted(all_syllables())
        for syllable, bare in zip(syllables, fold(" ".join(syllables)).split(), strict=True):
            self._same_letters[bare].append(syllable)
        self.id_of = lru_cache(maxsize=20_000)(self._id_of)

    def _id_of(self, word: str) -> int:
        if not (word.islower() or word.isupper() or word.istitle()):
            return UNKNOWN
        return self._ids.get(same_tone_place(_ENDS_LIKE.get(word, word)), UNKNOWN)

    @cached_property
    def english(self) -> dict[str, float]:
        """English words, each with its log probability."""
        with np.load(MODELS / "english.npz") as tables:
            return dict(zip(tables["words"].tobytes().decode().split(), tables["scores"].tolist(), strict=True))

    def is_english(self, text: str) -> bool:
        words = re.findall(r"[^\W\d]{2,}", text.lower())
        accented = sum(not word.isascii() and word in all_syllables() for word in words)
        if accented > len(words) / 4:
            return False
        return sum(word not in all_syllables() and word in self.english for word in words) > max(
            accented, len(words) / 5
        )

    def with_letters(self, folded: str) -> list[str]:
        """The syllables that are spelled so, but for their accents."""
        return self._same_letters.get(folded, [])

    def scores(self, before: Sequence[int], after: Sequence[int]) -> NDArray[np.float64]:
        """The log probability of each of `after` (columns) following each of `before` (rows)."""
        first, second = np.array(before, np.int32)[:, None], np.array(after, np.int32)[None, :]
        keys = first * len(self._ids) + second
        at = np.minimum(np.searchsorted(self._pairs, keys), len(self._pairs) - 1)
        seen = (self._pairs[at] == keys) & (second != UNKNOWN)
        return np.asarray(np.where(seen, self._paired[at], self._unseen[first] + self._single[second]))
