"""What checking a file finds out."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Signature:
    """A PDF's digital signature, as it names itself. Nothing is verified."""

    signer: str | None
    signed_at: str | None


@dataclass(frozen=True)
class FileFacts:
    kind: str
    page_count: int | None = None
    dpi: int | None = None  # of its coarsest scanned page
    signatures: list[Signature] = field(default_factory=list)
