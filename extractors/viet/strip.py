"""What the networks and their training agree on: the alphabets and the shape of a line's picture."""

from dataclasses import dataclass

from etl.vietnamese.syllables import ACCENTED

CAP_HEIGHT = 16.6  # pixels from the baseline to the top of a capital or an ascender
STRIDE = 4  # pixels of a strip for each frame of a network's output
BLANK = 0  # CTC's class for "no new character"


@dataclass(frozen=True)
class StripFormat:
    name: str
    height: int
    baseline: float
    alphabet: str  # the first entry stands for BLANK


_ASCII = "".join(map(chr, range(32, 127)))
TEXT = StripFormat("text", 32, 24.5, "\0" + _ASCII + ACCENTED + ACCENTED.upper() + "–°²³×≤≥§“”±•")
# Handwriting overshoots the printed line, so this strip is taller.
DIGITS = StripFormat("digits", 48, 33.0, "\0" + "0123456789/")
