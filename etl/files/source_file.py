"""A file that a pipeline works on."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from pydantic import Field

from etl.core.errors import UnreadableError
from etl.core.file_store import sha256_of
from etl.core.home import Home


@lru_cache(maxsize=1)  # the batches of one long scan come one after another
def _stored(home: Home, sha256: str) -> bytes:
    return home.files.get(sha256)


@dataclass(frozen=True)
class SourceFile:
    name: str
    kind: str  # by content: pdf, tiff, jpeg, png, webp, docx, xlsx, pptx, doc, xls, ppt, text, or pictures
    sha256: str
    page_count: int | None  # None for a file without pages
    path: str | None = None  # where it lies, if not in the file store
    data: Annotated[bytes | None, Field(exclude=True)] = field(default=None, repr=False)  # if it lies nowhere

    def read(self, home: Home) -> bytes:
        if self.data is not None:
            return self.data
        if self.path is None:
            return _stored(home, self.sha256)
        if not Path(self.path).is_file() or sha256_of(data := Path(self.path).read_bytes()) != self.sha256:
            raise UnreadableError(f"{self.path} was moved or changed after it was queued.")
        return data
