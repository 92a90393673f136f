"""The `task` commands by which a person moves a task on."""

from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.cli import live, output
from stellwerk.cli.session import Json, opened, person, wait_for
from stellwerk.cli.tasks import TaskId, show_task
from stellwerk.cli.tasks import commands as commands

if TYPE_CHECKING:
    from stellwerk.app import App

Words = Annotated[str, typer.Argument(metavar="TEXT")]


def _change(app: "App", id: str, action: Callable[..., None], *text: str) -> str:
    from stellwerk.board.records import find

    app.task_files.reconcile()
    with app.db.transaction() as tx:
        task = find(tx, id)
        if task.error and action != app.people.cancel:
            raise UsageError(task.error)
        action(tx, task, person(), *text)
    app.instance.home.wake_scanner()
    return task.id


@commands.command()
def comment(context: typer.Context, id: TaskId, text: Words, as_json: Json = False) -> None:
    """Add a comment, which the task's next run is shown."""
    with opened(context) as app:
        show_task(app, _change(app, id, app.people.comment, text), as_json)


@commands.command()
def answer(context: typer.Context, id: TaskId, text: Words, as_json: Json = False) -> None:
    """Answer a task that is meant for a person."""
    with opened(context) as app:
        show_task(app, _change(app, id, app.people.answer, text), as_json)


@commands.command()
def accept(context: typer.Context, id: TaskId, as_json: Json = False) -> None:
    """Accept a result that is in review, approve a task of the type approval, or renew lapsed grants."""
    with opened(context) as app:
        show_task(app, _change(app, id, app.people.accept), as_json)


@commands.command()
def reopen(context: typer.Context, id: TaskId, text: Words, as_json: Json = False) -> None:
    """Send a result back to its agent, with what is wrong."""
    with opened(context) as app:
        show_task(app, _change(app, id, app.people.reopen, text), as_json)


@commands.command()
def cancel(context: typer.Context, id: TaskId, as_json: Json = False) -> None:
    """Cancel a task, and stop its run."""
    with opened(context) as app:
        show_task(app, _change(app, id, app.people.cancel), as_json)


@commands.command()
def run(context: typer.Context, id: TaskId, as_json: Json = False) -> None:
    """Run a task now, whatever its schedule and conditions say."""
    from stellwerk.engine.receipts import show_run

    with opened(context) as app, app.instance.events.listening((lambda event: None) if as_json else live.log):
        id = _change(app, id, app.people.run)
        ran = wait_for(app, app.scanner.tick(only=id), app.scanner.stop)
        show_task(app, id, as_json)
        with app.db.reading() as connection:
            if ran and (last := show_run(connection, ran[-1]))["status"] != "succeeded":
                raise StellwerkError(f"Run {last['id']} {last['status']}. {last['detail']}")


@commands.command("next")
def next_(
    context: typer.Context,
    id: TaskId,
    after: Annotated[
        str | None, typer.Option(metavar="TIME", help="Default: now. Without an offset: in the task's zone.")
    ] = None,
    count: Annotated[int, typer.Option(min=1, max=100_000, help="How many.")] = 5,
    as_json: Json = False,
) -> None:
    """List the coming slots that would run."""
    from stellwerk.board.records import find
    from stellwerk.board.schedule import parse_time
    from stellwerk.board.views import coming_slots

    try:
        start = None if after is None else parse_time(after)
    except ValueError as error:
        raise UsageError(str(error)) from None
    with opened(context) as app:
        app.task_files.reconcile()
        with app.db.reading() as connection:
            slots = list(islice(coming_slots(app.instance, find(connection, id), start), count))
    lines = "\n".join(f"{slot:%a %Y-%m-%d %H:%M %Z}" for slot in slots) or "No slot is coming."
    output.show([slot.isoformat() for slot in slots], as_json, lambda _: output.say(lines))


@commands.command("import")
def import_(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="Holds notes named task_*, status_* and broadcast*.")],
    as_json: Json = False,
) -> None:
    """Turn loose Markdown notes into backlog tasks and comments. The notes stay."""
    from stellwerk.board.notes import import_notes

    def render(notes: list[dict[str, Any]]) -> None:
        rows = ((note["file"], note["became"], note["task"] or note["reason"]) for note in notes)
        output.table(["Note", "Became", "Task"], rows, "No Markdown notes are there.", wide=["Note", "Task"])

    with opened(context) as app:
        notes = list(import_notes(app.instance, folder, person()))
        app.task_files.reconcile(only=())
    output.show(notes, as_json, render)
