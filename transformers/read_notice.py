"""The step `read_notice`."""

import re
from typing import ClassVar

from pydantic import Field

from etl.ai.gateway import Question, Reply
from etl.ai.step import ModelStep
from etl.core.plugins import Values, Work
from etl.exams.asking import ask
from etl.exams.subjects import Subject
from etl.exams.tables import SchoolClaim
from etl.exams.values import NOTICE, SEASON

from .prompts import prompt


class _Class(Reply):
    school: str = Field(max_length=150)
    province: str = Field(max_length=50)
    subject: Subject
    intake_size: int | None = Field(ge=1, le=2000)


class _Classes(Reply):
    classes: list[_Class] = Field(max_length=80)


class ReadNotice(ModelStep):
    """Has a model list the specialised classes in an admission notice. What the notice lacks is dropped."""

    needs: ClassVar[Values] = (SEASON, NOTICE)

    def run(self, work: Work) -> None:
        from etl.exams.clues import bare_words, read_clues

        notice = work[NOTICE]
        if not (gateway := self.gateway(work)):
            return
        made = ask(gateway, Question(prompt("read_notice.v1"), _Classes, {"text": notice.text}, max_tokens=3000))
        classes, words = made.pop("classes", ()), f" {bare_words(notice.text)} "
        with work.transaction():
            for found in classes:
                name = re.sub(r"^(?:truong )?(?:thpt |trung hoc pho thong )?", "", bare_words(found["school"]))
                if not name or f" {name} " not in words:
                    continue
                known = read_clues(f"{found['school']} {found['province']}").schools
                size = found["intake_size"] if f" {found['intake_size']} " in words else None
                which = {
                    "school": known[0] if len(known) == 1 else name.replace(" ", "-"),
                    "subject_code": found["subject"],
                }
                described = {"name": found["school"], "site": notice.site, "made_by": made}
                SchoolClaim.get_or_create(  # type: ignore[no-untyped-call]
                    **which, year=work[SEASON], url=notice.url, intake_size=size, defaults=described
                )
