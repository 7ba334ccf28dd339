"""The step `ai_fields`."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar

from pydantic import Field, StringConstraints, create_model

from etl.ai.gateway import Question, Reply
from etl.ai.prompts import Provenance
from etl.ai.step import ModelStep
from etl.core import events
from etl.core.plugins import Values, Work
from etl.documents import lifecycle
from etl.documents.values import DOCUMENT, FIELDS, PERSON, TEXT, FieldValue
from etl.reading.page import Page, Zone, enclose
from etl.reading.values import FILE, PLAN
from etl.vietnamese.text import clean, exact_terms

from .prompts import prompt

_LONGEST = {"number": 50, "issued_on": 10, "doc_type": 30, "issuer": 150, "subject": 500, "signer": 50}
_IN_PICTURE = ("number", "issued_on", "doc_type", "issuer", "subject")
_FROM_MODEL, _AGREED, _REPLACED_BELOW = 0.7, 0.85, 0.6  # a model's own value always shows as doubtful
_HEAD_SHARE = 0.4


class AiFields(ModelStep):
    """Asks a model about the fields that the rules left empty or doubtful. A vision model also sees the header."""

    doubtful_below: float = Field(0.75, ge=0, le=1)
    """A field at or above this confidence is not asked about."""

    needs: ClassVar[Values] = (DOCUMENT, FILE, TEXT)
    wants: ClassVar[Values] = (PLAN, FIELDS)
    gives: ClassVar[Values] = (FIELDS,)

    def run(self, work: Work) -> None:
        document, given = lifecycle.find(work[DOCUMENT]), work.get(FIELDS) or {}
        work[FIELDS], pages = given, [page for page in work[TEXT].key_pages if page.lines]
        known = {name: FieldValue(**field) for name, field in document.fields.items()} | given
        asked = [
            n
            for n in _LONGEST
            if n not in known or (known[n].by != PERSON and known[n].confidence < self.doubtful_below)
        ]
        if not (gateway := self.gateway(work)) or not asked or not pages or lifecycle.is_settled(document):
            return
        sees = gateway.model.vision and pages[0].from_ocr and not set(asked).isdisjoint(_IN_PICTURE)
        shapes: dict[str, Any] = {
            name: (Annotated[str, StringConstraints(max_length=_LONGEST[name])] | None, ...) for name in asked
        }
        schema = create_model("Fields", __base__=Reply, **shapes)
        jpegs = [_header_picture(work, pages[0])] if sees else []
        reply, made = gateway.ask(Question(prompt("fields.v1"), schema, {"text": _excerpt(pages)}, jpegs))
        said = {name: " ".join(clean(value).split()) for name, value in reply.model_dump().items() if value}
        weighed = {
            n: _weigh(n, value, known.get(n), pages, sees and n in _IN_PICTURE, made) for n, value in said.items()
        }
        work[FIELDS] = given | {name: field for name, field in weighed.items() if field}
        events.log(
            "ai.fields.weighed", document=document.id, asked=asked, used=[n for n, field in weighed.items() if field]
        )


def _excerpt(pages: list[Page]) -> str:
    """The opening and the signature, which is where the fields are."""
    closing = [line for page in pages for line in page.lines if line.zone is Zone.SIGNATURE][:10] or pages[-1].lines[
        -6:
    ]
    return "\n".join(line.text[:400] for line in dict.fromkeys([*pages[0].lines[:20], *closing]))


def _header_picture(work: Work, page: Page) -> bytes:
    from etl.imaging.page_pictures import upright_picture

    return upright_picture(work[FILE].read(work.home), work[FILE].kind, page, 170).jpeg(_HEAD_SHARE)


def _weigh(
    name: str, value: str, old: FieldValue | None, pages: list[Page], seen: bool, made: Provenance
) -> FieldValue | None:
    """The field as it should now be, or None to leave it. `seen` says that the model had the picture."""
    from .header_rules.grounding import find_in_text, has_form

    value = value.replace(" ", "") if name == "number" else value.lower() if name == "doc_type" else value
    found = find_in_text(name, value, pages) if has_form(name, value) else None
    if not (found or (seen and has_form(name, value))):
        return None
    old = old or FieldValue(None, 0, "rules")
    credited = replace(old, model=made.model, prompt_version=made.prompt_version)
    if old.value and exact_terms(old.value) == exact_terms(value):
        # Only a second reading of the picture is evidence: a text model saw what the rules saw.
        return replace(credited, confidence=_AGREED) if seen and old.by == "rules" else None
    if old.value and not (seen and old.confidence < _REPLACED_BELOW):
        return replace(credited, alternative=value)
    page, box = old.page, old.box
    if found:
        boxes = [line.box for line in found[1] if line.box]
        page, box = found[0].number, enclose(boxes) if boxes else None
    return FieldValue(value, _FROM_MODEL, "model", page, box, made.model, made.prompt_version, old.value)
