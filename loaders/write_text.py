"""The step `write_text`."""

from pathlib import Path
from typing import ClassVar

from etl.core.errors import FinalError
from etl.core.file_store import write_whole
from etl.core.plugins import Step, Values, Work
from etl.reading.values import FILE, PAGES


class WriteText(Step):
    """Writes each page's text to `<folder>/<file name>/<page number>.txt`."""

    folder: Path
    """Where to write, from the home folder."""

    needs: ClassVar[Values] = (FILE, PAGES)

    def leaves_on_disk(self) -> str | None:
        return "writes the whole text to a file"

    def run(self, work: Work) -> None:
        folder, unread = work.home.folder / self.folder / work[FILE].name, []
        for page in work[PAGES]:
            if page.engine:
                write_whole(folder / f"{page.number:04}.txt", f"{page.text}\n".encode())
            else:
                unread.append(f"Page {page.number}: {page.error or 'no step read it.'}")
        if unread:
            raise FinalError(" ".join(unread))
