"""The step `fetch`."""

from typing import ClassVar

from etl.core.plugins import Step, Values, Work
from etl.exams.tables import PaperFile
from etl.exams.values import FOUND_FILE
from etl.files.source_file import SourceFile
from etl.reading.values import FILE


class Fetch(Step):
    """Gives the bytes of a file that was found or imported: from the worker's memory, or else from its source again."""

    needs: ClassVar[Values] = (FOUND_FILE,)
    gives: ClassVar[Values] = (FILE,)

    def run(self, work: Work) -> None:
        from etl.exams.files import FileGoneError, bytes_of

        file = PaperFile.get_by_id(work[FOUND_FILE])
        try:
            data = bytes_of(work.home, file, work.progress)
        except FileGoneError:
            with work.transaction():  # so that these bytes count as new when they are met again
                PaperFile.delete().where(PaperFile.id == file.id, PaperFile.outcome == "raw").execute()
            raise
        work[FILE] = SourceFile(file.url, file.kind, file.sha256, file.page_count, data=data)
