"""Counts syllables and their pairs for the engine's language model."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np

from etl.vietnamese.syllables import all_syllables, same_tone_place

from .texts import office_phrases

_DISCOUNT = 0.75
_PHRASE_REPEATS = 30


def write_english_words(paragraphs: list[str], path: Path) -> None:
    counts = Counter(word for paragraph in paragraphs for word in re.findall(r"\b[a-z]+\b", paragraph.lower()))
    words = sorted(counts)
    scores = np.log(np.array([counts[word] for word in words]) / counts.total()).astype(np.float16)
    np.savez_compressed(path, words=np.frombuffer(" ".join(words).encode(), np.uint8), scores=scores)


def write_language_model(paragraphs: list[str], path: Path) -> None:
    """Kneser–Ney bigrams over every possible syllable, so that one which the text never has stays possible."""
    words = sorted({same_tone_place(syllable) for syllable in all_syllables()})
    index = {word: position for position, word in enumerate(words)}
    pairs: Counter[tuple[int, int]] = Counter()
    for paragraph in [*dict.fromkeys(paragraphs), *office_phrases() * _PHRASE_REPEATS]:
        ids = [index.get(token, -1) for token in re.findall(r"\w+|[^\w\s]", same_tone_place(paragraph))]
        pairs.update(pair for pair in pairwise(ids) if min(pair) >= 0)
    ordered = sorted(pairs)
    first, second = np.array(ordered).T
    counts = np.array([pairs[pair] for pair in ordered], float)
    after = np.bincount(first, counts, len(words))
    # Laws are narrow, so much is left to pairs that they never have.
    unseen = np.maximum((_DISCOUNT * np.bincount(first, minlength=len(words)) + 5) / (after + 5), 0.15)
    kept = np.bincount(first, counts - _DISCOUNT, len(words))
    variety = np.bincount(second, minlength=len(words)) + 0.15
    frequency = np.bincount(second, counts, len(words))
    single = 0.7 * variety / variety.sum() + 0.3 * frequency / frequency.sum()
    paired = (1 - unseen[first]) * (counts - _DISCOUNT) / kept[first] + unseen[first] * single[second]
    np.savez_compressed(
        path,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        single=np.log(single).astype(np.float16),
        unseen=np.log(unseen).astype(np.float16),
        pairs=(first * len(words) + second).astype(np.int32),
        paired=np.log(paired).astype(np.float16),
    )
