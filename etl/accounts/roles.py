"""The role table."""

from collections.abc import Iterable
from enum import StrEnum


class Right(StrEnum):
    READ = "read"  # upload, read, search, full OCR, open a legal review
    EDIT = "edit"  # edit, register, reject, archive, delete, hurry, read again
    ADMINISTER = "administer"  # the queue, the gate, engines, accounts
    SEND = "send"  # the inbound API
    ACQUIRE = "acquire"  # crawl, import, review and withdraw exams
    USE_BANK = "use_bank"  # read the exam bank, and report a problem as wrong


ROLES = {
    "clerk": {Right.READ, Right.EDIT},
    "leader": {Right.READ},
    "assistant": {Right.READ},
    "legal": {Right.READ},
    "reader": {Right.READ},
    "admin": {Right.ADMINISTER},
    "owner": {Right.ACQUIRE, Right.USE_BANK},
    "bank": {Right.USE_BANK},
    "inbound": {Right.SEND},
}
HUMAN_ROLES = [role for role in ROLES if role not in ("inbound", "bank")]


def rights_of(roles: Iterable[str]) -> set[Right]:
    return {right for role in roles for right in ROLES[role]}
