"""Prompts are files named `<name>.v<number>.md`. A change of meaning gets a new number."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Prompt:
    path: Path

    @property
    def version(self) -> str:
        return self.path.stem

    @property
    def text(self) -> str:
        return self.path.read_text(encoding="utf-8").strip()


@dataclass(frozen=True)
class Provenance:
    """Carried by everything that a model made."""

    model: str
    prompt_version: str
