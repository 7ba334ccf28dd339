"""Sizes past which a file is refused. They are well above what offices bring."""

from . import refusal

MAX_PAGES = 10_000
MAX_PIXELS = 200_000_000  # of one picture; an A0 plan at 300 DPI has 140 million
MAX_UNPACKED_BYTES = 300_000_000  # of an Office file
MAX_ARCHIVE_MEMBERS = 20_000
CHECK_SECONDS = 30


def check_page_count(pages: int) -> None:
    if pages > MAX_PAGES:
        raise refusal.too_large(f"hơn {MAX_PAGES} trang", f"{pages:,} pages, over {MAX_PAGES:,}")
