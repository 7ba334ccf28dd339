"""Files as they lie in folders."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from etl.core.errors import ConfigError

from . import refusal

MEGABYTE = 1024 * 1024
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")


def is_litter(name: str) -> bool:
    """Hidden files, and what Windows and Office leave in folders."""
    return name.startswith((".", "~$")) or name.lower() in _SYSTEM_FILES


def files_under(paths: Iterable[Path], leave_out: Iterable[Path] = ()) -> Iterator[Path]:
    """Each file that is named, and those in each folder, in the order of their names."""
    paths, skipped = list(paths), {path.resolve() for path in leave_out}
    if missing := [str(path) for path in paths if not path.exists()]:
        raise ConfigError(f"No such file or folder: {', '.join(missing)}")
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        closed: list[OSError] = []
        for folder, subfolders, names in os.walk(path, onerror=closed.append):
            subfolders[:] = sorted(
                n for n in subfolders if not is_litter(n) and Path(folder, n).resolve() not in skipped
            )
            yield from (Path(folder, name) for name in sorted(names) if not is_litter(name))
        yield from (Path(error.filename) for error in closed)  # so that it is reported, not passed over


def shown(path: Path | str) -> str:
    """A name that can be printed and stored, whatever bytes it has."""
    return os.fsencode(path).decode(errors="replace")


def check_size(size: int, max_megabytes: float) -> None:
    if size > max_megabytes * MEGABYTE:
        raise refusal.too_large(
            f"vượt quá {max_megabytes:g} MB", f"{size / MEGABYTE:.1f} MB, over {max_megabytes:g} MB"
        )


def read_file(path: Path, max_megabytes: float) -> bytes:
    try:
        if not path.is_file():
            raise refusal.Refusal("invalid_document", "Không đọc được tệp", "It is not a file that can be read.")
        check_size(path.stat().st_size, max_megabytes)
        return path.read_bytes()
    except OSError as error:
        raise refusal.Refusal(
            "invalid_document", "Không đọc được tệp", f"It cannot be read: {error.strerror}."
        ) from error
