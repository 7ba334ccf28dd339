"""The OCR engine `tesseract`."""

from collections import defaultdict
from typing import ClassVar

import numpy as np
import pytesseract
from PIL import Image

from etl.core.errors import UnreachableError
from etl.imaging.ink import Blobs, flatten, ink_mask
from etl.imaging.picture import MAX_PAGE_PIXELS, Picture, Pixels, resized
from etl.reading.page import Box, Line, Word
from etl.reading.values import OcrEngine, Reading
from etl.vietnamese.text import clean

_INSTALL = "Install Debian's tesseract-ocr and tesseract-ocr-vie, or use the engine `viet`."
_AUTOMATIC, _SPARSE = 3, 11  # page segmentation modes
_MISSED_LETTERS = 12  # so many letter-sized marks outside all words are worth a second pass


class Tesseract(OcrEngine):
    writes_temporary_files: ClassVar[bool] = True

    def check(self) -> str:
        try:
            if "vie" not in pytesseract.get_languages():
                raise UnreachableError(f"Tesseract has no Vietnamese data. {_INSTALL}")
            return f"Tesseract {pytesseract.get_tesseract_version()} with Vietnamese"
        except pytesseract.TesseractNotFoundError as error:
            raise UnreachableError(f"Tesseract is not installed. {_INSTALL}") from error

    def read(self, picture: Picture, timeout: float) -> Reading:
        page = flatten(picture.grey())
        scale = min(300 / picture.dpi, (MAX_PAGE_PIXELS / page.size) ** 0.5) if picture.dpi < 190 else 1
        page, dpi = resized(page, scale, scale), picture.dpi * scale
        lines = self._pass(page, dpi, _AUTOMATIC, timeout)
        if (missed := _missed(page, lines)) is not None:
            found = (
                [w for w in line.words if w.confidence > 0.75 and len(w.text) > 1]
                for line in self._pass(missed, dpi, _SPARSE, timeout)
            )
            lines += [Line.of(words) for words in found if words]
        junk = [line for line in lines if max(word.confidence for word in line.words) < 0.5]
        return Reading([line for line in lines if line not in junk], scraps=sum(len(line.text) for line in junk))

    def _pass(self, page: Pixels, dpi: float, mode: int, timeout: float) -> list[Line]:
        image = Image.fromarray(page)
        image.format = "PPM"  # pytesseract would otherwise spend time compressing a PNG
        # Vietnamese alone: adding English drops accents.
        config = f"--psm {mode} --dpi {dpi:.0f} -c tessedit_do_invert=0"
        try:
            table = pytesseract.image_to_data(image, "vie", config, timeout=timeout)
        except (pytesseract.TesseractNotFoundError, pytesseract.TesseractError):
            self.check()
            raise
        except RuntimeError as error:  # all that pytesseract raises for a timeout
            raise TimeoutError from error
        lines: dict[tuple[str, ...], list[Word]] = defaultdict(list)
        for row in (line.split("\t") for line in table.splitlines()[1:]):
            if len(row) == 12 and (text := "".join(clean(row[11]).split())):
                left, top, width, height = map(int, row[6:10])
                box = Box(
                    left / image.width, top / image.height, (left + width) / image.width, (top + height) / image.height
                )
                lines[tuple(row[2:5])].append(Word(text, box, max(0, float(row[10])) / 100))
        return [Line.of(_same_height(words)) for words in lines.values()]


def _same_height(words: list[Word]) -> list[Word]:
    """Give the words their line's height, so that one without ascenders is not taken for smaller type."""
    tops, bottoms = sorted(word.box.top for word in words), sorted(word.box.bottom for word in words)
    top, bottom = tops[len(words) // 3], bottoms[-1 - len(words) // 3]
    return [word._replace(box=word.box._replace(top=top, bottom=bottom)) for word in words]


def _missed(page: Pixels, lines: list[Line]) -> Pixels | None:
    """The page with only the letters that no word covers, if there are enough to matter."""
    rest, (height, width) = page.copy(), page.shape
    for box in (word.box for line in lines for word in line.words):
        margin = box.height / 4
        rows = slice(max(0, int((box.top - margin) * height)), int((box.bottom + margin) * height))
        rest[rows, max(0, int(box.left * width) - 4) : int(box.right * width) + 4] = 255
    usual = np.median([line.box.height * height / 2 for line in lines if line.box] or [height / 160])
    blobs = Blobs.of(ink_mask(resized(rest, 0.5, 0.5)))
    letters = (blobs.height > 0.35 * usual) & (blobs.height < 1.3 * usual) & (blobs.width < 2 * usual)
    baselines = np.bincount(((blobs.top + blobs.height)[letters] / (usual / 4)).astype(int), minlength=1)
    return rest if baselines.max() >= _MISSED_LETTERS / 2 and letters.sum() >= _MISSED_LETTERS else None
