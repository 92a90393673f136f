"""`audit`: the record of everything."""

import sys
from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Any

import typer

from stellwerk.base.errors import StellwerkError
from stellwerk.base.text import shorten
from stellwerk.cli import output, runs
from stellwerk.cli.session import Json, Limit, group, opened

commands = group("Read and verify the audit log.")


def _table(entries: list[dict[str, Any]]) -> None:
    rows = (
        (
            entry["seq"],
            datetime.fromisoformat(entry["at"]),
            entry["kind"],
            output.status(entry["status"]),
            shorten(f"{entry['actor']} {entry['tool'] or ''} {runs.brief(entry['args'] or entry['detail'])}", 140),
        )
        for entry in entries
    )
    output.table(["No.", "At", "Kind", "Status", "Who and what"], rows, "No entries.", wide=["Who and what"])


@commands.command("list")
def list_(
    context: typer.Context,
    run: Annotated[str | None, typer.Option(metavar="ID", help="Only this run's entries.")] = None,
    limit: Limit = 1000,
    as_json: Json = False,
) -> None:
    """List the latest entries, in the order of the chain."""
    from stellwerk.brakes.audit import entries

    with opened(context) as app, app.db.reading() as connection:
        output.show(list(entries(connection, run=run, last=limit)), as_json, _table)


@commands.command()
def export(context: typer.Context, as_json: Json = False) -> None:
    """Print every entry as JSON Lines, or with --json as one array."""
    from stellwerk.brakes.audit import entries

    with opened(context) as app, app.db.reading() as connection:
        sys.stdout.write("[" * as_json)
        for number, entry in enumerate(entries(connection)):
            sys.stdout.write("," * (as_json and number > 0) + output.to_json(entry) + "\n")
        sys.stdout.write("]\n" * as_json)


@commands.command()
def verify(context: typer.Context, as_json: Json = False) -> None:
    """Check the hash chain."""
    from stellwerk.brakes import audit

    with opened(context) as app, app.db.reading() as connection:
        chain = audit.verify(connection)
    line = f"{chain.entries:,} entries fit the chain. Head: {chain.head}"
    output.show({"ok": chain.fault is None} | asdict(chain), as_json, lambda _: output.say(line))
    if chain.fault:
        raise StellwerkError(f"The audit chain is broken. {chain.fault}")
