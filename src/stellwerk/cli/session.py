"""What all commands share: their common options, and opening the home."""

import asyncio
import getpass
import signal
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.cli import output
from stellwerk.cli.live import Notices

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from stellwerk.app import App
    from stellwerk.brakes.audit import Audit
    from stellwerk.desk import Desk

T = TypeVar("T")
DEFAULT_PORT = 8470

Json = Annotated[bool, typer.Option("--json", help="Print one JSON value, and nothing else on standard output.")]
Limit = Annotated[int, typer.Option("--limit", min=1, max=10**9, help="List at most this many.")]
AgentName = Annotated[str | None, typer.Option("--agent", help="The agent. Default: default_agent.")]


def group(help: str) -> typer.Typer:
    return typer.Typer(help=help, no_args_is_help=True)


def home_of(context: typer.Context) -> Home:
    return Home.locate(context.obj)


def person() -> str:
    """Who is at the terminal, as the system says."""
    try:
        return f"user:{getpass.getuser()}"
    except (KeyError, OSError):
        return "unknown"


def desk_of(app: "App") -> "Desk":
    """Whoever can open the home's files is its owner."""
    from stellwerk.desk import Desk
    from stellwerk.features.access.tokens import Identity

    return Desk(app, Identity(person(), "owner"))


@contextmanager
def opened(context: typer.Context) -> Iterator["App"]:
    """The home, with what a dead process left open already settled."""
    from stellwerk.app import App

    app = App(home_of(context), scrubber=output.scrubber)
    output.use_zone(app.instance.settings.zone)
    try:
        with app.instance.events.listening(Notices()):
            app.recover()
            yield app
    finally:
        app.close()


@contextmanager
def bare(context: typer.Context) -> Iterator[tuple[Home, "Connection", "Audit"]]:
    """A write transaction on the home's database, without reading its settings or secrets."""
    from stellwerk.app import open_records

    home = home_of(context)
    db, audit = open_records(home, output.scrubber)
    with closing(db), db.transaction() as tx:
        yield home, tx, audit


def wait_for(app: "App", work: Awaitable[T], on_signal: Callable[[], object] | None = None) -> T:
    """Run async work. Ctrl-C and SIGTERM call `on_signal`, or else cancel the work, which then records its end."""

    async def main() -> T:
        task = asyncio.ensure_future(work)
        for number in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, on_signal or task.cancel)
        try:
            return await task
        except asyncio.CancelledError:
            raise StellwerkError("Stopped.") from None
        finally:
            if app.instance.opened_http is not None:
                await app.instance.opened_http.close()

    return asyncio.run(main())
