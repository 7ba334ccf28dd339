"""The commands that ask for something to be done to documents. A worker does it."""

from typing import TYPE_CHECKING

import click

from .common import find_home, json_option, operator, print_json

if TYPE_CHECKING:
    from etl.core.pipeline import Pipeline

_document = click.argument("document_id", metavar="ID", type=lambda text: text.strip().lower())
_yes = click.option("--yes", is_flag=True, help="Do not ask first.")


def _pipeline() -> "Pipeline":
    from etl.documents.intake import PIPELINE

    return find_home().open().setup.pipeline(PIPELINE)


@click.command()
@_document
def hurry(document_id: str) -> None:
    """Xử lý ngay: start a document's jobs at once, past the gate."""
    from etl.documents import actions

    find_home().open()
    click.echo(f"Raised {actions.hurry(document_id, operator())} job(s).")


@click.command()
@_document
def reread(document_id: str) -> None:
    """Nhận dạng lại: read a document anew, at once."""
    from etl.documents import actions

    actions.reread(_pipeline(), document_id, operator())
    click.echo("Queued.")


@click.command()
@_document
def resummarise(document_id: str) -> None:
    """Tóm tắt lại: make a document's summary anew, at once."""
    from etl.documents import actions

    actions.summarise_again(_pipeline(), document_id, operator())
    click.echo("Queued.")


@click.command()
@_document
@click.argument("number", type=int)
@click.argument("decision", type=click.Choice(["confirm", "drop"]))
@click.option("--text", help="The remark as it should read.")
def remark(document_id: str, number: int, decision: str, text: str | None) -> None:
    """Confirm or drop a handwritten remark that a model has read. `show` lists them."""
    from etl.documents import handwritten

    find_home().open()
    handwritten.decide(document_id, number, operator(), keep=decision == "confirm", text=text)
    click.echo("Done.")


@click.command("full-ocr")
@_document
@_yes
def full_ocr(document_id: str, yes: bool) -> None:
    """OCR all of a scan's pages, and make them searchable."""
    from etl.documents import actions, intake, lifecycle

    pipeline = _pipeline()
    document = lifecycle.find(document_id)
    if intake.can_read_in_full(pipeline, document) and not yes:
        click.confirm(f"OCR the whole of this document, {document.total_pages} pages?", abort=True)
    click.echo(
        "Queued." if actions.read_in_full(pipeline, document_id, operator()) else "There is nothing more to read."
    )


@click.command("reread-layers")
def reread_layers() -> None:
    """Read the text layers of all stored PDFs again, without OCR."""
    from etl.documents import actions

    click.echo(f"Queued {actions.reread_text_layers(_pipeline())} PDF(s).")


@click.command()
@_document
@_yes
def delete(document_id: str, yes: bool) -> None:
    """Delete a document, and cancel its jobs."""
    from etl.documents import actions, lifecycle

    from .display import plain

    find_home().open()
    if not yes:
        click.confirm(f"Delete {plain(lifecycle.find(document_id).file_name).plain}?", abort=True)
    actions.delete(document_id, operator())
    click.echo("Deleted.")


@click.group()
def reviews() -> None:
    """Legal reviews: named sets of documents, read in full."""


@reviews.command("open")
@click.argument("name")
@click.argument("document_ids", metavar="ID...", nargs=-1, required=True)
def open_review(name: str, document_ids: tuple[str, ...]) -> None:
    """Open a review of these documents."""
    from etl.documents import actions

    click.echo(f"Opened review {actions.open_review(_pipeline(), name, document_ids, operator()).id}.")


@reviews.command("list")
@json_option
def list_reviews(as_json: bool) -> None:
    """List the reviews, with how far their reading has come."""
    from etl.documents.records import review_record
    from etl.documents.tables import LegalReview

    from .display import print_table

    find_home().open()
    records = map(review_record, LegalReview.select().order_by(LegalReview.id.desc()))
    if as_json:
        for record in records:
            print_json(record)
    else:
        rows = (
            (r["id"], r["name"], r["opened_by"], f"{r['pages_read']}/{r['total_pages']}", " ".join(r["documents"]))
            for r in records
        )
        print_table(("Id", "Name", "Opened by", "Pages read", "Documents"), rows)


COMMANDS = (hurry, reread, resummarise, remark, full_ocr, reread_layers, delete, reviews)
