"""The framework's tables. The database, not Luigi, is the record of what has been done."""

import time
from enum import IntEnum, StrEnum
from pathlib import Path

from peewee import (
    AutoField,
    BooleanField,
    CharField,
    CompositeKey,
    DoubleField,
    ForeignKeyField,
    IntegerField,
    TextField,
)

from .database import Table, Tables, json_field


class Priority(IntEnum):
    IMMEDIATE = 0
    INTERACTIVE = 1
    LENGTHY = 2  # immediate too, but so long that it lets the two above go first
    BACKGROUND = 3

    @property
    def label(self) -> str:
        return "immediate" if self in UNGATED else self.name.lower()


UNGATED = (Priority.IMMEDIATE, Priority.LENGTHY)


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    RETRYING = "retrying"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    CANCELLED = "cancelled"


WAITING = (State.QUEUED, State.RETRYING)
OPEN = (*WAITING, State.RUNNING)


class Run(Table):
    """One pass of one item through a pipeline."""

    id = AutoField()
    pipeline = CharField()
    subject = CharField()  # the source's id for the item
    purpose = CharField()
    once = CharField(null=True)  # a second run with the same text is not made
    origin = IntegerField(null=True)  # for a run that a step started: the source's run that led to it
    priority = IntegerField()
    state = CharField(default=State.QUEUED)
    opened_stages = json_field(default=list)  # those whose jobs have been made, or that are passed over
    created_at = DoubleField(default=time.time)
    started_at = DoubleField(null=True)
    ended_at = DoubleField(null=True)


class RunValue(Table):
    """A value on its way from one stage to a later one."""

    run = ForeignKeyField(Run)
    scope = CharField()  # "" for the item, else the path of a part, such as "/paper:000001/problem:000004"
    name = CharField()
    content = TextField()

    class Meta:
        primary_key = CompositeKey("run", "scope", "name")


class Job(Table):
    """One stage of one run, for the whole item or for one part."""

    id = AutoField()
    run = ForeignKeyField(Run)
    run_id: int
    stage = CharField()
    scope = CharField()
    pool = CharField()
    priority = IntegerField()
    state = CharField(default=State.QUEUED)
    claims = IntegerField(default=0)  # also the token that fences off an earlier holder
    attempts = IntegerField(default=0)
    interruptions = IntegerField(default=0)
    not_before = DoubleField(default=0)
    owner = CharField(null=True)
    lease_until = DoubleField(null=True)
    unreachable_since = DoubleField(null=True)
    progress = DoubleField(default=0)
    error_code = CharField(null=True)
    error_step = CharField(null=True)
    error_http_status = IntegerField(null=True)
    error_message = TextField(null=True)
    replaced_by = IntegerField(null=True)  # the job that tries a failed one again
    created_at = DoubleField(default=time.time)
    started_at = DoubleField(null=True)
    ended_at = DoubleField(null=True)


class Override(Table):
    """A setting changed while running. It wins over the YAML, which the program never rewrites."""

    name = CharField(primary_key=True)
    value = json_field()
    set_by = CharField()
    set_at = DoubleField(default=time.time)


class Worker(Table):
    """What a running worker last said of itself."""

    name = CharField(primary_key=True)
    seen_at = DoubleField()
    load = DoubleField(null=True)
    held_by_gate = BooleanField()


class Hold(Table):
    """An item whose bytes are in one worker's memory."""

    subject = CharField(primary_key=True)
    holder = CharField()
    until = DoubleField()


TABLES = Tables(Path(__file__).with_name("migrations"), (Run, RunValue, Job, Override, Worker, Hold))
