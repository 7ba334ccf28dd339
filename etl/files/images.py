"""Opening picture files."""

import io
import warnings
import zipfile
from collections.abc import Sequence
from typing import cast

from PIL import Image, ImageOps

from . import limits, refusal
from .facts import FileFacts

Image.MAX_IMAGE_PIXELS = None  # `_seek` has the limit, with a clear refusal
warnings.filterwarnings("ignore", module="PIL")
_A4_WIDTH_INCHES = 8.27
_SCREEN_DPI = (72, 96)  # what cameras and screenshots claim, whatever they show


def open_image(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "TIFF", "WEBP"))


def looks_like_page(data: bytes) -> bool:
    """Whether a picture on a web page is large enough, and not so wide as a banner, to be a page or a part of one."""
    try:
        width, height = open_image(data).size
    except (OSError, ValueError):
        return False
    return width >= 450 and height >= max(150, width / 6)


def as_one_file(pictures: Sequence[bytes]) -> bytes:
    """Several pictures as one file of the kind `pictures`, in which each is a page."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for number, picture in enumerate(pictures, 1):
            archive.writestr(str(number), picture)
    return buffer.getvalue()


def open_page(data: bytes, number: int) -> tuple[Image.Image, int]:
    """The picture that holds a page, and the page's frame in it."""
    if data.startswith(b"PK"):
        data, number = zipfile.ZipFile(io.BytesIO(data)).read(str(number)), 1
    image = open_image(data)
    return image, page_frames(image)[number - 1]


def page_frames(image: Image.Image) -> list[int]:
    """The frames that are pages. A phone's JPEG can hold further pictures, and a TIFF its thumbnails."""
    if image.format != "TIFF":
        return [0]
    frames = []
    for frame in range(getattr(image, "n_frames", 1)):
        image.seek(frame)
        if not image.getexif().get(254, 0) & 1:  # NewSubfileType: a reduced copy of another frame
            frames.append(frame)
    return frames or [0]


def _seek(image: Image.Image, frame: int) -> None:
    image.seek(frame)
    if image.width * image.height > limits.MAX_PIXELS:
        most = limits.MAX_PIXELS // 10**6
        raise refusal.too_large(f"ảnh hơn {most} triệu điểm", f"a picture of over {most} million pixels")


def resolution(image: Image.Image) -> tuple[float, float]:
    """Dots per inch, across and down. Where the file does not say credibly, it is taken to show an A4 page."""
    across, down = (float(dots) for dots in image.info.get("dpi", (0, 0)))
    credible = across >= 50 and down >= 50 and round(across) not in _SCREEN_DPI
    if credible and 2 < min(image.width / across, image.height / down) < 13:
        return across, down
    return (min(image.size) / _A4_WIDTH_INCHES,) * 2


def examine_image(data: bytes, kind: str) -> FileFacts:
    image = open_image(data)
    frames, coarsest = page_frames(image), []
    limits.check_page_count(len(frames))
    for frame in frames:
        _seek(image, frame)
        coarsest.append(min(resolution(image)))
        if frame in (frames[0], frames[-1]):  # a cut shows at the end
            image.draft(None, (64, 64))
            image.load()
    return FileFacts(kind, len(frames), round(min(coarsest)))


def load_frame(image: Image.Image, frame: int, dpi: float) -> tuple[Image.Image, tuple[float, float]]:
    """A page as a viewer shows it, in grey or RGB, and its resolution. It is no coarser than `dpi` needs."""
    _seek(image, frame)
    (across, down), width = resolution(image), image.width
    image.draft(None, (int(width * dpi / across), int(image.height * dpi / down)))
    across, down = across * image.width / width, down * image.width / width
    if image.getexif().get(274, 1) > 4:  # EXIF says that it lies on its side
        across, down = down, across
    page = ImageOps.exif_transpose(image)
    if page.mode.startswith("I") or page.mode == "F":
        brightest = max(cast(float, page.convert("F").getextrema()[1]), 1)
        page = page.convert("F").point(lambda value: value * (255 / brightest)).convert("L")
    if page.has_transparency_data:
        page = Image.alpha_composite(Image.new("RGBA", page.size, "white"), page.convert("RGBA"))
    return page.convert("L" if page.mode in ("1", "L") else "RGB"), (across, down)
