"""What the networks and their training agree on: the alphabets and the shape of a line's picture."""

import re
from dataclasses import dataclass

from etl.vietnamese.syllables import ACCENTED

CAP_HEIGHT = 16.6  # pixels from the baseline to the top of a capital or an ascender
STRIDE = 4  # pixels of a strip for each frame of a network's output
BLANK = 0  # CTC's class for "no new character"
AGAIN = "\x01"  # the class for "the same letter once more"
_NARROW_PAIR = re.compile(r"([Ifilrt])\1")


@dataclass(frozen=True)
class StripFormat:
    name: str
    height: int
    baseline: float
    alphabet: str  # the first entry stands for BLANK


def spell(text: str) -> str:
    """Text as a network writes it. CTC needs a spare frame between equal letters, and "ll" has no room for one."""
    return _NARROW_PAIR.sub(rf"\1{AGAIN}", text)


_ASCII = "".join(map(chr, range(32, 127))).replace("`", AGAIN)
TEXT = StripFormat("text", 32, 24.5, "\0" + _ASCII + ACCENTED + ACCENTED.upper() + "–°²³×≤≥§“”±•")
# Handwriting overshoots the printed line, so this strip is taller.
DIGITS = StripFormat("digits", 48, 33.0, "\0" + "0123456789/")
