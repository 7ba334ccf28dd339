"""The values that the steps of document intake hand on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from etl.ai.prompts import Provenance
from etl.core.plugins import Value
from etl.reading.page import Page, Region

FieldName = Literal["number", "issued_on", "doc_type", "issuer", "subject", "signer", "recipients", "urgency", "place"]
FIELD_NAMES: tuple[str, ...] = get_args(FieldName)
AMBER_BELOW, RED_BELOW = 0.75, 0.60  # confidences at which a field shows as doubtful
PERSON = "person"  # the `by` of whatever someone typed or confirmed


@dataclass(frozen=True)
class FieldValue:
    value: str | None
    confidence: float
    by: str
    page: int | None = None
    box: tuple[float, float, float, float] | None = None
    model: str | None = None  # where a model had a part in it
    prompt_version: str | None = None
    alternative: str | None = None  # another reading, for the clerk to weigh


@dataclass(frozen=True)
class Summary:
    text: str
    by: str
    made_by: Provenance | None = None


@dataclass(frozen=True)
class Refinement:
    page: int
    raw_text: str
    text: str
    edits: int
    refused_lines: int
    made_by: Provenance


@dataclass(frozen=True)
class HandwrittenNote:
    page: int
    text: str
    confidence: float
    made_by: Provenance


@dataclass(frozen=True)
class DocumentText:
    """The stored pages that fields and summary are made from."""

    key_pages: list[Page]  # the first and last ones, and the one with the signature
    opening_pages: list[Page]


DOCUMENT = Value("document", str)  # its id
TEXT: Value[DocumentText] = Value("text")
# In memory only: a later stage must not store an earlier stage's proposals again, over better ones.
FIELDS: Value[dict[str, FieldValue]] = Value("fields")
SUMMARY: Value[Summary] = Value("summary")
REFINEMENTS: Value[Iterator[Refinement]] = Value("refinements")
HANDWRITING = Value("handwriting", list[HandwrittenNote])
REGIONS: Value[Iterator[tuple[int, list[Region]]]] = Value("regions")  # by page number
