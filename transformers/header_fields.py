"""The step `header_fields`."""

from typing import ClassVar

from etl.core.plugins import Step, Values, Work
from etl.documents.values import FIELDS, TEXT


class HeaderFields(Step):
    """Proposes the register fields by rules on the layout of Nghị định 30, each with its confidence and box."""

    needs: ClassVar[Values] = (TEXT,)
    gives: ClassVar[Values] = (FIELDS,)

    def run(self, work: Work) -> None:
        from .header_rules.paper import read_fields

        work[FIELDS] = read_fields(work[TEXT].key_pages)
