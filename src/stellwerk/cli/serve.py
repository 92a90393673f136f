"""`up` and `tick`."""

from typing import TYPE_CHECKING, Annotated

import typer

from stellwerk.cli import live, output, runs
from stellwerk.cli.session import Json, home_of, opened, wait_for

if TYPE_CHECKING:
    from stellwerk.app import App


def _say_if_halted(app: "App") -> None:
    from stellwerk.brakes.halt import HALTED, is_halted

    with app.db.reading() as connection:
        if is_halted(connection):
            output.tell(HALTED, "yellow")


def up(
    context: typer.Context,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")] = 8470,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Never open a browser.")] = False,
    as_json: Json = False,
) -> None:
    """Run tasks as they fall due, until stopped. Creates the home if needed."""
    from stellwerk.features.setup import create_home
    from stellwerk.web.server import serving

    home = home_of(context)
    if not home.exists:
        for note in (f"Created a home at {home.root}", *create_home(home, {})):
            output.tell(note)

    async def work() -> None:
        async with serving(host, port) as url:
            line = f"Stellwerk is up, with the home {home.root}. Health: {url}/healthz. Stop it with Ctrl-C."
            output.show({"home": str(home.root), "url": url}, as_json, lambda _: output.say(line, "bold"))
            await app.scanner.serve()

    with opened(context) as app, app.instance.events.listening(live.log):
        _say_if_halted(app)
        app.runner.prepare()
        wait_for(app, work(), app.scanner.stop)


def tick(context: typer.Context, as_json: Json = False) -> None:
    """Scan once: run what is due, and what that makes due."""
    from stellwerk.engine.receipts import show_run

    with opened(context) as app, app.instance.events.listening((lambda event: None) if as_json else live.log):
        _say_if_halted(app)
        ids = wait_for(app, app.scanner.tick(), app.scanner.stop)
        with app.db.reading() as connection:
            receipts = [show_run(connection, id) for id in ids]
    output.show(receipts, as_json, lambda found: runs.table(found, "Nothing was due."))
