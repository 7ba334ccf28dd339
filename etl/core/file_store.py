"""Original files, unchanged, named by their SHA-256."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from .errors import UnreadableError


def sha256_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class FileStore(Protocol):
    def put(self, sha256: str, data: bytes) -> None:
        """Store the bytes wholly and durably, or not at all."""

    def get(self, sha256: str) -> bytes: ...

    def delete(self, sha256: str) -> None: ...

    def __iter__(self) -> Iterator[str]: ...


class MissingFileError(UnreadableError):
    def __str__(self) -> str:
        return f"The stored file {self.args[0]} is missing. Restore it from a backup."


class FolderStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, sha256: str) -> Path:
        return self._folder / sha256[:2] / sha256

    def put(self, sha256: str, data: bytes) -> None:
        write_whole(self._path(sha256), data)

    def get(self, sha256: str) -> bytes:
        try:
            return self._path(sha256).read_bytes()
        except FileNotFoundError as error:
            raise MissingFileError(sha256) from error

    def delete(self, sha256: str) -> None:
        self._path(sha256).unlink(missing_ok=True)

    def __iter__(self) -> Iterator[str]:
        return (path.name for path in self._folder.glob("??/[0-9a-f]*"))


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that a crash or a full disk leaves the whole of it, or what was there before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".part-")
    try:
        with os.fdopen(descriptor, "wb") as partial:
            partial.write(data)
            partial.flush()
            os.fsync(descriptor)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def open_file_store(url: str | None, default_folder: Path) -> FileStore:
    return FolderStore(default_folder)
