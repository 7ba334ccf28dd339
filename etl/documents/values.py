"""The values that the steps of document intake hand on."""

from dataclasses import dataclass

from etl.core.plugins import Value
from etl.reading.page import Page

FIELD_NAMES = ("number", "issued_on", "doc_type", "issuer", "subject", "signer", "recipients", "urgency", "place")
PERSON = "person"  # the `by` of whatever someone typed or confirmed


@dataclass(frozen=True)
class FieldValue:
    value: str | None
    confidence: float
    by: str
    page: int | None = None
    box: tuple[float, float, float, float] | None = None


@dataclass(frozen=True)
class Summary:
    text: str
    by: str


@dataclass(frozen=True)
class DocumentText:
    """The stored pages that fields and summary are made from."""

    key_pages: list[Page]  # the first and last ones, and the one with the signature
    opening_pages: list[Page]


DOCUMENT = Value("document", str)  # its id
TEXT: Value[DocumentText] = Value("text")
FIELDS = Value("fields", dict[str, FieldValue])
SUMMARY = Value("summary", Summary)
