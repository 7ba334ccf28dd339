"""Letter shapes to set training lines in: from font files, and from the fonts inside PDFs."""

import ctypes
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from fontTools.ttLib import TTFont
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from extractors.viet.strip import AGAIN, CAP_HEIGHT, TEXT

Picture = NDArray[np.uint8]  # 255 is ink
ZOOM = 2  # lines are set at twice a strip's size, about that of a 250 DPI scan
_OVERSAMPLE = 4
_STYLES = ("Regular", "Bold", "Italic", "BoldItalic")
_STYLE_SHARES = (0.42, 0.32, 0.18, 0.08)
# File name pattern → share of the lines.
_FAMILIES = {
    "LiberationSerif-{}.ttf": 0.10,
    "texgyretermes-{}.otf": 0.07,
    "FreeSerif{}.ttf": 0.04,
    "NotoSerif-{}.ttf": 0.02,
    "texgyrepagella-{}.otf": 0.015,
    "texgyreschola-{}.otf": 0.015,
    "LiberationSans-{}.ttf": 0.09,
    "Carlito-{}.ttf": 0.03,
    "OpenSans-{}.ttf": 0.02,
    "Roboto-{}.ttf": 0.015,
    "texgyreheroscn-{}.otf": 0.01,
    "LiberationMono-{}.ttf": 0.015,
}
_SINGLE_FONTS = {"DejaVuSans.ttf": 0.01, "DejaVuSans-Bold.ttf": 0.005, "texgyrechorus-mediumitalic.otf": 0.015}
# Name stamps are often cut in a script face.
_SCRIPTS = (
    "GreatVibes_400Regular",
    "AlexBrush_400Regular",
    "Allura_400Regular",
    "DancingScript_700Bold",
    "Charm_700Bold",
)
_TIMES_SHARE = 0.55
_HANDS = (
    "dkg.ttf Breip.ttf Ecolier-court.ttf Humor-Sans.ttf Kristi.ttf Rufscript010.ttf SteveHand.ttf Delphine.ttf "
    "ComicNeue-Light.otf KaushanScript-Regular.otf Purisa.ttf DancingScript-Regular.otf KleeOne-Regular.ttf"
)


@dataclass(frozen=True)
class Glyph:
    ink: Picture
    left: int  # from the pen position
    top: int  # from the baseline; negative is above it
    advance: float


Face = dict[str, Glyph]


def face_from_file(path: Path, letters: str) -> Face:
    """The font's letters, sized so that the mean of its H and its d has the strip's cap height."""
    probe = ImageFont.truetype(path, 200)
    tall = -sum(probe.getbbox(letter, anchor="ls")[1] for letter in "Hd") / 2
    font = ImageFont.truetype(path, 200 * CAP_HEIGHT * ZOOM / tall)
    mapped = TTFont(path).getBestCmap()
    face = {}
    for letter in (letter for letter in letters if ord(letter) in mapped):
        left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls"))
        image = Image.new("L", (max(1, right - left), max(1, bottom - top)))
        ImageDraw.Draw(image).text((-left, -top), letter, 255, font, anchor="ls")
        face[letter] = Glyph(np.asarray(image), left, top, font.getlength(letter))
    return face


def _outline(font: raw.FPDF_FONT, letter: str) -> list[NDArray[np.float64]]:
    """A letter's contours as polygons, in ems."""
    path = raw.FPDFFont_GetGlyphPath(font, ord(letter), 1.0)
    contours: list[list[NDArray[np.float64]]] = []
    controls = []
    for index in range(raw.FPDFGlyphPath_CountGlyphSegments(path) if path else 0):
        segment = raw.FPDFGlyphPath_GetGlyphPathSegment(path, index)
        x, y = ctypes.c_float(), ctypes.c_float()
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point, kind = np.array([x.value, -y.value]), raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_MOVETO:
            contours.append([point])
        elif kind == raw.FPDF_SEGMENT_LINETO:
            contours[-1].append(point)
        else:
            controls.append(point)
        if len(controls) == 3:
            a, (b, c, d), controls = contours[-1][-1], controls, []
            steps = (0.25, 0.5, 0.75, 1)
            contours[-1] += [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in steps]
    return [np.array(contour) for contour in contours if len(contour) > 2]


def _glyph_from_pdf(font: raw.FPDF_FONT, letter: str) -> Glyph | None:
    em = CAP_HEIGHT * ZOOM / 0.678  # Times New Roman's H and d, in ems
    contours, advance = [c * em for c in _outline(font, letter)], ctypes.c_float()
    if not contours or not raw.FPDFFont_GetGlyphWidth(font, ord(letter), em, advance):
        return None
    points = np.concatenate(contours)
    corner = np.floor(points.min(0)).astype(int)
    width, height = np.ceil(points.max(0)).astype(int) - corner
    winding = np.zeros((height * _OVERSAMPLE, width * _OVERSAMPLE), np.int16)
    for contour in contours:  # non-zero winding: horns overlap their letters
        polygon = ((contour - corner) * _OVERSAMPLE - 0.5).round().astype(np.int32)
        inside = cv2.fillPoly(np.zeros_like(winding), [polygon], (1,))
        winding += inside * int(np.sign(cv2.contourArea(polygon, oriented=True)))
    filled = (winding != 0).astype(np.uint8) * 255
    ink = cv2.resize(filled, (width, height), interpolation=cv2.INTER_AREA).astype(np.uint8)
    return Glyph(ink, int(corner[0]), int(corner[1]), advance.value)


def _embedded_times(path: Path) -> Iterator[tuple[str, str, raw.FPDF_FONT]]:
    """The style, letter and font of each character that the PDF sets in its own Times New Roman."""
    name = ctypes.create_string_buffer(200)
    for page in pdfium.PdfDocument(path):
        text = page.get_textpage()
        for index in range(text.count_chars()):
            holder = raw.FPDFText_GetTextObject(text, index)
            font = raw.FPDFTextObj_GetFont(holder) if holder else None
            if font and raw.FPDFFont_GetIsEmbedded(font) == 1:
                raw.FPDFFont_GetBaseFontName(font, name, len(name))
                if re.search(rb"Times ?New ?Roman", name.value):
                    style = "Bold" * (b"Bold" in name.value) + "Italic" * (b"Italic" in name.value)
                    yield style or "Regular", chr(raw.FPDFText_GetUnicode(text, index)), font


def times_from_pdfs(folder: Path) -> dict[str, Face]:
    """Times New Roman by style. A PDF's Unicode map can lie, so the commonest size of a letter wins."""
    found: dict[tuple[str, str], list[Glyph]] = defaultdict(list)
    for path in sorted(folder.glob("*.pdf")):
        seen = set()
        for style, letter, font in _embedded_times(path):
            if letter in TEXT.alphabet[2:] and (style, letter) not in seen:
                seen.add((style, letter))
                if glyph := _glyph_from_pdf(font, letter):
                    found[style, letter].append(glyph)
    faces: dict[str, Face] = {style: {} for style in _STYLES}
    for (style, letter), glyphs in found.items():
        shapes = [glyph.ink.shape for glyph in glyphs]
        faces[style][letter] = max(glyphs, key=lambda glyph: shapes.count(glyph.ink.shape))
    return {style: _with_borrowed_accents(face) for style, face in faces.items()}


def paste(canvas: Picture, glyph: Glyph, x: float, baseline: int) -> None:
    left, top = max(0, round(x) + glyph.left), max(0, baseline + glyph.top)
    spot = canvas[top : top + glyph.ink.shape[0], left : left + glyph.ink.shape[1]]
    np.maximum(spot, glyph.ink[: spot.shape[0], : spot.shape[1]], out=spot)


def _with_borrowed_accents(face: Face) -> Face:
    """PDFs embed only the letters that they use. A missing Ố is made from O and the accents of Ế or ố."""

    def parts(letter: str) -> tuple[str, str]:
        apart = unicodedata.normalize("NFD", letter)
        body = 2 if "\u031b" in apart else 1  # the horn is part of the body
        return unicodedata.normalize("NFC", apart[:body]), apart[body:]

    made = {}
    for letter in (letter for letter in TEXT.alphabet if letter not in face):
        base, marks = parts(letter)
        donors = [d for d in face if parts(d)[1] == marks and parts(d)[0] in set("aeouAEOU") & set(face)]
        if not (marks and donors and base in face and base != "i"):
            continue
        donor = max(donors, key=lambda d: d.isupper() == letter.isupper())
        body, bare, accents = face[base], face[parts(donor)[0]], face[donor]
        canvas = np.zeros((128, 128), np.uint8)
        plain = face.get(unicodedata.normalize("NFD", base)[0], body)
        x = 32 + (plain.advance - bare.advance) / 2
        paste(canvas, replace(accents, ink=accents.ink[: bare.top - accents.top]), x, 80 + plain.top - bare.top)
        paste(canvas, replace(accents, ink=accents.ink[2 - accents.top :], top=2), x + 6 * (base == "y"), 80)
        paste(canvas, body, 32, 80)
        left, top, width, height = cv2.boundingRect(canvas)
        made[letter] = Glyph(canvas[top : top + height, left : left + width], left - 32, top - 80, body.advance)
    return face | made


class TypeCase:
    """All the faces, with the share of lines that each is to set."""

    def __init__(self, fonts: Path, pdfs: Path) -> None:
        files = {path.name.lower(): path for path in sorted(fonts.rglob("*.[ot]tf"))}
        letters = TEXT.alphabet[1:].replace(AGAIN, "")

        def load(name: str, wanted: str = letters) -> Face:
            for spelling in (name.lower(), name.lower().replace("regular", "")):
                if spelling in files:
                    return face_from_file(files[spelling], wanted)
            raise SystemExit(f"{name} is not under {fonts}. training/README.md lists the fonts to install.")

        times = times_from_pdfs(pdfs)
        weighted = [(load("LiberationSerif-Regular.ttf") | load(name), s) for name, s in _SINGLE_FONTS.items()]
        for style, share in zip(_STYLES, _STYLE_SHARES, strict=True):
            spare = load(f"LiberationSerif-{style}.ttf")
            weighted.append((spare | times[style], _TIMES_SHARE * share))
            weighted += [(spare | load(name.format(style)), s * share) for name, s in _FAMILIES.items()]
        self.faces = [face for face, _ in weighted]
        self.shares = [share for _, share in weighted]
        self.scripts = [load("LiberationSerif-Italic.ttf") | load(f"{name}.ttf") for name in _SCRIPTS]
        self.sans = [load(f"LiberationSans-{style}.ttf") for style in ("Regular", *_STYLES)]
        self.hands = [load(name, "0123456789") for name in _HANDS.split()]
