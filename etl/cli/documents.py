"""The commands that show documents."""

from typing import Any

import click

from .common import find_home, json_option, print_json

_STATUSES = ("draft", "processing", "pending_review", "registered", "archived", "rejected")


@click.command("list")
@click.option("--status", type=click.Choice(_STATUSES, case_sensitive=False), help="Only documents in this state.")
@click.option("--limit", type=click.IntRange(min=1), help="The most to list. Default: 50, or all with --json.")
@json_option
def list_documents(status: str | None, limit: int | None, as_json: bool) -> None:
    """List documents, newest first."""
    from etl.documents.records import document_record
    from etl.documents.tables import Document

    find_home().open()
    chosen = Document.select().where(Document.deleted_at.is_null(), *[Document.status == status] * bool(status))
    newest = chosen.order_by(Document.serial.desc()).limit(limit or (None if as_json else 50))
    if as_json:
        for document in newest.iterator():
            print_json(document_record(document))
        return
    from .display import print_documents

    if records := [document_record(document, with_pages=False) for document in newest]:
        print_documents(records)
    click.echo(
        f"\n{len(records)} of {chosen.count()} documents."
        if records
        else "No documents. `thunhan run PATH` takes some in."
    )


@click.command()
@click.argument("document_id", metavar="ID")
@click.option("--history", "with_history", is_flag=True, help="Print its history instead of its text.")
@json_option
def show(document_id: str, with_history: bool, as_json: bool) -> None:
    """Print a document: its fields, summary and text."""
    from etl.documents import lifecycle, records

    find_home().open()
    document = lifecycle.find(document_id.strip().lower())
    record = records.document_record(document) | {"history": records.history(document)}
    if as_json:
        print_json(record)
    else:
        _print_document(record, with_history)


def _print_document(record: dict[str, Any], with_history: bool) -> None:
    from .display import console, field_text, pages_read, plain, print_table

    screen = console()
    screen.print(plain(record["file"], "bold"))
    screen.print(plain(" · ".join(filter(None, [record["status_label"], pages_read(record), *record["warnings"]]))))
    for other in record["same_paper_as"]:
        screen.print(plain(f"Có thể trùng với {other}", "yellow"))
    for signature in record["signatures"]:
        screen.print(plain(f"Ký số (chưa xác minh): {signature['signer'] or '?'}, {signature['signed_at'] or '?'}"))
    for remark in record["handwriting"]:
        screen.print(plain(f"Bút phê {remark['id']} ({remark['state']}): {remark['text']}"))
    screen.print()
    rows = [
        (name, field_text(record, name, "—"), f"{field['confidence']:.2f}" if field["value"] else "", field["page"])
        for name, field in record["fields"].items()
    ]
    print_table(("Field", "Value", "Confidence", "Page"), [*rows, ("summary", record["summary"], "", "")])
    if with_history:
        screen.print()
        print_table(("When", "Who", "What", "Old", "New"), (list(change.values()) for change in record["history"]))
        return
    for page in record["pages"]:
        screen.rule(plain(f"Page {page['number']} · {page['engine'] or 'not read'} · {page['confidence']:.2f}"))
        screen.print(plain(page["text"]))
        for note in filter(None, [page["error"], *page["notes"]]):
            screen.print(plain(f"[{note}]", "dim"))


@click.command()
@click.argument("words", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(1, 1000), default=20, show_default=True, help="The most results.")
@json_option
def search(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Find documents by their fields and text, with or without accents."""
    from etl.documents import search as searching
    from etl.documents.records import hit_record

    find_home().open()
    records = [hit_record(hit) for hit in searching.search(" ".join(words), limit)]
    if as_json:
        for record in records:
            print_json(record)
        return
    from .display import field_text, plain, print_table

    rows = []
    for record in records:
        snippet = plain(record["match"]["snippet"])
        for start, end in record["match"]["marks"]:
            snippet.stylize("bold reverse", start, end)
        rows.append((record["id"], field_text(record, "number", "Chưa có số"), record["match"]["page"], snippet))
    if rows:
        print_table(("Id", "Number", "Page", "Found"), rows, spaced=True)
    else:
        click.echo("Nothing was found.")


COMMANDS = (list_documents, show, search)
