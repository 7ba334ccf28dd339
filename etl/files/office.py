"""The text of Word and Excel files, row by row, with tabs between columns."""

import io
import warnings
from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import zip_longest
from typing import Any

from etl.reading import landmarks
from etl.vietnamese import legacy
from etl.vietnamese.text import fold

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a second copy of a text box
_SIGNS = {_W + "tab": "\t", _W + "br": "\n", _W + "cr": "\n", _W + "noBreakHyphen": "-", _W + "softHyphen": "\xad"}
_NOT_SHOWN = (_W + "del", _W + "moveFrom", _W + "pPr", _W + "rPr", _FALLBACK)


def docx_rows(data: bytes) -> Iterator[str]:
    from docx.opc.package import OpcPackage

    return _blocks(OpcPackage.open(io.BytesIO(data)).main_document_part.element.body)


def _within(element: Any, *tags: str) -> Iterator[Any]:
    """The nearest descendants with these tags, through content controls, links and tracked insertions."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _NOT_SHOWN:
            yield from _within(child, *tags)


def _blocks(container: Any) -> Iterator[str]:
    for block in _within(container, _W + "p", _W + "tbl"):
        if block.tag == _W + "p":
            yield "".join(
                map(
                    _run_text, _within(block, _W + "r", "{http://schemas.openxmlformats.org/officeDocument/2006/math}r")
                )
            )
            for box in _within(block, _W + "txbxContent"):
                yield from _blocks(box)
        else:
            yield from _table_rows(block)


def _run_text(run: Any) -> str:
    text = "".join((part.text or "") if part.tag.endswith("}t") else _SIGNS.get(part.tag, "") for part in run)
    fonts = run.find(f"{_W}rPr/{_W}rFonts")
    if fonts is not None and legacy.is_capitals_font(fonts.get(_W + "ascii", "")):
        return text.upper() if legacy.has_unicode_letters(text) else legacy.from_tcvn3(text).upper()
    caps = run.find(f"{_W}rPr/{_W}caps")
    return text.upper() if caps is not None and caps.get(_W + "val") not in ("0", "false", "off") else text


def _table_rows(table: Any) -> Iterator[str]:
    rows = [
        [
            [line for text in _blocks(cell) for line in text.splitlines() if line.strip()]
            for cell in _within(row, _W + "tc")
        ]
        for row in _within(table, _W + "tr")
    ]
    firsts = [fold(" ".join(cell[0].split())) for row in rows[:2] for cell in row if cell]
    for_layout = any(landmarks.motto_start(text) == 0 or landmarks.RECIPIENTS.match(text) for text in firsts)
    for cells in rows:
        if for_layout:  # a header or a closing: keep its cells side by side, line for line
            yield from ("\t".join(lines) for lines in zip_longest(*cells, fillvalue=""))
        elif all(len(cell) <= 1 for cell in cells):
            yield "\t".join("".join(cell) for cell in cells)
        else:
            yield from (line for cell in cells for line in cell)


def xlsx_rows(data: bytes) -> Iterator[str]:
    import openpyxl

    warnings.filterwarnings("ignore", module="openpyxl")
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # some programs declare a wrong size
        for row in sheet.iter_rows(values_only=True):
            cells = [_cell_text(value).splitlines() for value in row if value is not None]
            yield from ("\t".join(lines) for lines in zip_longest(*cells, fillvalue=""))


def _cell_text(value: object) -> str:
    if isinstance(value, datetime) and value.time() != time():
        return f"{value:%d/%m/%Y %H:%M}"
    if isinstance(value, date):
        return f"{value:%d/%m/%Y}"
    return f"{value:.15g}" if isinstance(value, float) else str(value)
