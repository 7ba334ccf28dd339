"""The tables of exam acquisition. No file is among them: only its address, its hash and the paper's text."""

import time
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

from etl.core.database import Table, Tables, json_field


class PaperFile(Table):
    """Some bytes that were once at an address, or were imported in its name."""

    id = AutoField()
    url = TextField()
    sha256 = CharField()
    kind = CharField()
    page_count = IntegerField(null=True)
    download_urls = json_field(default=list)  # none for an import, or for a page's own text
    name = TextField(null=True)  # of an import's first file
    hints = TextField(default="")  # its link's text and its page's title
    title = TextField(default="")  # of a web page that is itself the paper
    site = CharField(null=True)  # the source's id; null for an import
    from_official_site = BooleanField(default=False)
    fetched_at = DoubleField(default=time.time)
    checked_at = DoubleField(default=time.time)
    alive = BooleanField(default=True)
    outcome = CharField(default="raw")  # then kept, near_miss or refused
    answer_pages = json_field(default=list)
    turns = json_field(default=dict)  # how each page was set upright
    quality = DoubleField(null=True)


class Paper(Table):
    """One version of an exam paper, of its official key, or of both."""

    id = AutoField()
    file = ForeignKeyField(PaperFile)  # the one that its text was read from
    file_id: int
    identity = json_field()
    cell = CharField(null=True)  # of the coverage matrix; only a real entrance paper has one
    has_paper = BooleanField()
    has_key = BooleanField()
    version = IntegerField(default=1)
    replaced_by = IntegerField(null=True)
    stage = CharField()  # extracted, problemized, solved, review or published
    unsplit_rows = json_field(null=True)  # its text, while the rules could not settle where its problems begin
    split_by_model_tried = BooleanField(default=False)
    run_id = IntegerField(null=True)  # the run that is solving it


class Provenance(Table):
    paper = ForeignKeyField(Paper)
    paper_id: int
    file = ForeignKeyField(PaperFile)
    position = IntegerField()  # among the file's papers
    kind = CharField()  # what the file has of it: exam, answer or exam+answer
    others_solution = BooleanField()  # of which only the file's address is kept

    class Meta:
        primary_key = CompositeKey("paper", "file")


class Problem(Table):
    """A problem, or an official key's entry for one."""

    id = AutoField()
    paper = ForeignKeyField(Paper)
    paper_id: int
    is_key = BooleanField()
    label = TextField()
    section = IntegerField()
    number = IntegerField()
    points = DoubleField(null=True)
    text = TextField()
    passage = TextField(default="")  # which it shares with other problems
    bands = json_field(default=list)  # where it stands: page, top, bottom
    pictured = BooleanField(default=False)  # it has formulas or a figure, so models are shown it
    unread = json_field(default=list)  # what was not read faithfully: formula, figure, scan
    made_by = json_field(default=dict)  # the model and prompt of its `split` and its `transcription`
    classification = json_field(null=True)
    solution = json_field(null=True)
    answers = json_field(null=True)  # of the blind solver; for a key's entry, the key's own
    attempt = IntegerField(default=1)
    remarks = json_field(default=list)  # for the solver's next attempt
    status = CharField(default="open")  # then passed, review or withdrawn
    reasons = json_field(default=list)
    decided_by = CharField(null=True)  # a person, whose word the gate leaves alone


class Verdict(Table):
    """One evaluator's word on a problem's present solution."""

    problem = ForeignKeyField(Problem)
    role = CharField()
    content = json_field()

    class Meta:
        primary_key = CompositeKey("problem", "role")


class Decision(Table):
    id = AutoField()
    problem = ForeignKeyField(Problem)
    action = CharField()
    actor = CharField()
    evidence = json_field()
    at = DoubleField(default=time.time)


class ProblemReview(Table):
    """An entry of the review queue."""

    id = AutoField()
    problem = ForeignKeyField(Problem)
    problem_id: int
    kind = CharField()  # gate, safety, spot_check or report
    note = TextField(default="")
    opened_at = DoubleField(default=time.time)
    closed_at = DoubleField(null=True)


class BankExam(Table):
    """A published version of an exam. It never changes."""

    id = AutoField()
    paper = ForeignKeyField(Paper)
    paper_id: int
    version = IntegerField()
    is_current = BooleanField()
    record = json_field()
    published_at = DoubleField(default=time.time)

    class Meta:
        table_name = "exams"


class BankProblem(Table):
    exam = ForeignKeyField(BankExam)
    problem = ForeignKeyField(Problem)
    record = json_field()

    class Meta:
        table_name = "exam_problems"
        primary_key = CompositeKey("exam", "problem")


class CrawlRun(Table):
    id = AutoField()
    run_id = IntegerField(null=True)
    targets = json_field()
    only_cell = CharField(null=True)
    status = CharField(default="queued")  # then crawling, working, and done, failed or cancelled
    progress = DoubleField(default=0)
    stats = json_field(default=dict)  # by source
    started_at = DoubleField(default=time.time)
    finished_at = DoubleField(null=True)

    class Meta:
        table_name = "crawl_runs"


class Lead(Table):
    """A link that may fill a cell, but could not be followed."""

    cell = CharField()
    url = TextField()
    site = CharField()
    reason = CharField()

    class Meta:
        primary_key = CompositeKey("cell", "url")


class ProposedHost(Table):
    host = TextField(primary_key=True)
    example = TextField()


class SourceEvaluation(Table):
    id = AutoField()
    site = CharField()
    crawl = ForeignKeyField(CrawlRun)
    crawl_id: int
    rubric = json_field()
    score = DoubleField()
    average = DoubleField()
    evaluator = json_field(null=True)  # the model and prompt, where one added its judgement
    robots_ok = BooleanField(null=True)
    at = DoubleField(default=time.time)

    class Meta:
        table_name = "source_evaluations"


class SchoolClaim(Table):
    """What one source says of a school's classes."""

    id = AutoField()
    school = CharField()  # its id in the registry, or a new one
    name = TextField()
    subject_code = CharField()
    intake_size = IntegerField(null=True)
    year = IntegerField()
    site = CharField()
    url = TextField()
    made_by = json_field()
    ruling = CharField(null=True)  # accepted or rejected, by the owner


TABLES = Tables(
    Path(__file__).with_name("migrations"),
    (
        *(PaperFile, Paper, Provenance, Problem, Verdict, Decision, ProblemReview, BankExam, BankProblem),
        *(CrawlRun, Lead, ProposedHost, SourceEvaluation, SchoolClaim),
    ),
)
