"""Opening a PDF, and what its pages hold apart from text."""

import ctypes
import math
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from . import refusal

_MAX_FORM_DEPTH = 15


def open_pdf(data: bytes) -> closing[pdfium.PdfDocument]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        locked = error.err_code == raw.FPDF_ERR_PASSWORD
        raise refusal.invalid("pdf", "The PDF needs a password." if locked else "The PDF is damaged.") from error
    return closing(document)


def read_buffer(call: Callable[..., int], *arguments: Any, item: Any = ctypes.c_char) -> bytes:
    """Call a PDFium function that fills a buffer: once for the length, and once for the bytes."""
    size = call(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    call(*arguments, ctypes.cast(buffer, ctypes.POINTER(item)), size)
    return buffer.raw


@dataclass(frozen=True)
class PlacedImage:
    handle: Any
    matrix: pdfium.PdfMatrix  # from the unit square to the page, through all enclosing forms
    pixels: tuple[int, int]

    @property
    def points(self) -> tuple[float, float]:
        return math.hypot(self.matrix.a, self.matrix.b), math.hypot(self.matrix.c, self.matrix.d)


@dataclass
class Contents:
    size: tuple[float, float]  # in points, before the page's own rotation
    images: list[PlacedImage] = field(default_factory=list)
    path_segments: int = 0
    hidden_texts: int = 0
    visible_texts: int = 0

    @property
    def image_cover(self) -> float:
        return sum(math.prod(image.points) for image in self.images) / max(math.prod(self.size), 1)

    def scan_dpi(self) -> float | None:
        """The resolution of its sharpest picture that is at least half as wide as the page."""
        wide = [i for i in self.images if abs(i.matrix.a) + abs(i.matrix.c) >= self.size[0] / 2 and min(i.points) > 0]
        # Some programs give each pixel a point. Such a giant page is taken to show an A4 sheet.
        shrink = min(self.size) / 595 if min(self.size) > 900 else 1
        return max((72 * shrink * min(p / s for p, s in zip(i.pixels, i.points, strict=True)) for i in wide), default=None)


def _children(count: Callable[..., int], get: Callable[..., Any], parent: Any) -> Iterator[Any]:
    return (get(parent, index) for index in range(count(parent)))


def contents_of(page: pdfium.PdfPage) -> Contents:
    left, bottom, right, top = page.get_bbox()
    contents = Contents((right - left, top - bottom))

    def placed(handle: Any, outer: pdfium.PdfMatrix) -> pdfium.PdfMatrix:
        matrix = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(handle, matrix)
        return pdfium.PdfMatrix.from_raw(matrix).multiply(outer)

    def visit(handles: Iterator[Any], outer: pdfium.PdfMatrix, depth: int) -> None:
        for handle in handles:
            kind = raw.FPDFPageObj_GetType(handle)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                if raw.FPDFTextObj_GetTextRenderMode(handle) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                    contents.hidden_texts += 1
                else:
                    contents.visible_texts += 1
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                segments = raw.FPDFPath_CountSegments(handle)
                contents.path_segments += segments if segments > 5 else 0  # not rules and boxes
            elif kind == raw.FPDF_PAGEOBJ_IMAGE:
                width, height = ctypes.c_uint(), ctypes.c_uint()
                raw.FPDFImageObj_GetImagePixelSize(handle, width, height)
                contents.images.append(PlacedImage(handle, placed(handle, outer), (width.value, height.value)))
            elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _MAX_FORM_DEPTH:
                inner = _children(raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, handle)
                visit(inner, placed(handle, outer), depth + 1)

    visit(_children(raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, page.raw), pdfium.PdfMatrix(), 0)
    return contents
