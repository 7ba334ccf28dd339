"""The prompts of the built-in steps."""

from pathlib import Path

from etl.ai.prompts import Prompt


def prompt(version: str) -> Prompt:
    return Prompt(Path(__file__).with_name(f"{version}.md"))
