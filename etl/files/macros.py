"""Whether an old Office file's macro project holds any code. Word leaves empty projects in many plain files."""

import re

from olefile import OleFileIO

_SOURCE_START = b"\x00Attribut\x00"  # how every module's compressed source begins, after a 3-byte header
# PowerPoint keeps its project inside the slides' stream. MS-PPT's VBAInfoAtom: header, project's id, fHasMacros.
_SLIDES_HAVE_MACROS = re.compile(rb"\x02\x00\x00\x04\x0c\x00{3}(?!\x00{4}).{4}\x01\x00{3}", re.DOTALL)
_SLIDES = "PowerPoint Document"


def holds_code(container: OleFileIO) -> bool:
    if container.exists(_SLIDES) and _SLIDES_HAVE_MACROS.search(container.openstream(_SLIDES).read()):
        return True
    for path in container.listdir():
        if "vba" in map(str.lower, path[:-1]) and path[-1].lower() != "dir" and not path[-1].startswith("_"):
            module = container.openstream(path).read()
            start = module.find(_SOURCE_START)
            if start < 3 or any(_is_code(line) for line in _first_chunk(module[start - 2 :]).splitlines()):
                return True
    return False


def _is_code(line: bytes) -> bool:
    return bool(line.strip()) and not line.startswith((b"Attribute ", b"Option "))


def _first_chunk(packed: bytes) -> bytes:
    """Unpack a chunk of MS-OVBA's compression. An empty module has only one, so a second stands for code."""
    end = (int.from_bytes(packed[:2], "little") & 0xFFF) + 3
    text, at = bytearray(), 2
    while at < min(end, len(packed)):
        flags, at = packed[at], at + 1
        for bit in range(8):
            if at >= min(end, len(packed)):
                break
            if flags >> bit & 1:
                token, at = int.from_bytes(packed[at : at + 2], "little"), at + 2
                length_bits = 16 - max(4, (len(text) - 1).bit_length())
                for _ in range((token & ((1 << length_bits) - 1)) + 3):
                    text.append(text[-(token >> length_bits) - 1])
            else:
                text.append(packed[at])
                at += 1
    return bytes(text) + b"\nmore" * bool(packed[end:].strip(b"\0"))
