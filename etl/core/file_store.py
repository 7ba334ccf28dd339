"""Original files, unchanged, named by their SHA-256."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

from .errors import ConfigError, UnreachableError, UnreadableError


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


class BucketStore:
    """An S3-compatible store. The standard AWS_* variables give its address and keys."""

    def __init__(self, url: str) -> None:
        try:
            from botocore.exceptions import BotoCoreError, ClientError
            from fsspec import url_to_fs

            patience = {"connect_timeout": 5, "read_timeout": 20, "retries": {"max_attempts": 1}}
            self._store, self._root = url_to_fs(url.rstrip("/"), use_listings_cache=False, config_kwargs=patience)
        except ImportError as error:
            raise ConfigError("An S3 store needs the extra `s3`: pip install '.[s3]'") from error
        self._store.retries = 1  # the queue does the waiting
        self._failures = (OSError, BotoCoreError, ClientError)

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except self._failures as error:
            raise UnreachableError(f"The file store {self._root} cannot be used just now ({error}).") from error

    def put(self, sha256: str, data: bytes) -> None:
        with self._reaching():
            self._store.pipe_file(f"{self._root}/{sha256}", data)

    def get(self, sha256: str) -> bytes:
        with self._reaching():
            try:
                return bytes(self._store.cat_file(f"{self._root}/{sha256}"))
            except FileNotFoundError as error:
                raise MissingFileError(sha256) from error

    def delete(self, sha256: str) -> None:
        with self._reaching():
            self._store.rm_file(f"{self._root}/{sha256}")

    def __iter__(self) -> Iterator[str]:
        with self._reaching():
            return iter([path.rpartition("/")[2] for path in self._store.find(self._root)])


def open_file_store(url: str | None, default_folder: Path) -> FileStore:
    if url and url.startswith("s3://"):
        return BucketStore(url)
    if url and not url.startswith(("/", "file:///")):
        raise ConfigError("THUNHAN_FILES_URL must be s3://bucket/prefix or a folder's full path.")
    return FolderStore(Path(url.removeprefix("file://")) if url else default_folder)
