"""`up` and `tick`."""

import os
import sys
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

from stellwerk.cli import live, output, runs
from stellwerk.cli.session import DEFAULT_PORT, Json, desk_of, home_of, opened, wait_for

if TYPE_CHECKING:
    from stellwerk.app import App


def _say_if_halted(app: "App") -> None:
    from stellwerk.brakes.halt import HALTED, is_halted

    with app.db.reading() as connection:
        if is_halted(connection):
            output.tell(HALTED, "yellow")


def _login_link(app: "App", url: str, *, interactive: bool) -> str | None:
    """A link logs in, so it stays out of a service's log once an owner has a password."""
    from stellwerk.desk import users

    with app.db.reading() as connection:
        has_password = any(user["has_password"] and user["role"] == "owner" for user in users.list_users(connection))
    return url + users.login_link(desk_of(app), None)["path"] if interactive or not has_password else None


def _has_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))


def up(
    context: typer.Context,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")] = DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Never open a browser.")] = False,
    as_json: Json = False,
) -> None:
    """Serve the console, and run tasks as they fall due, until stopped. Creates the home if needed."""
    from stellwerk.features.setup import create_home
    from stellwerk.web.server import serving

    home = home_of(context)
    if not home.exists:
        for note in (f"Created a home at {home.root}", *create_home(home, {})):
            output.tell(note)

    async def work() -> None:
        async with serving(app, host, port) as url:
            link = _login_link(app, url, interactive=sys.stdout.isatty())
            line = f"Stellwerk is up, with the home {home.root}. Stop it with Ctrl-C.\nConsole: {link or url}"
            told = {"home": str(home.root), "url": url, "login_url": link}
            output.show(told, as_json, lambda _: output.say(line, "bold"))
            if link and not no_browser and _has_screen():
                threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
            await app.scanner.serve()

    with opened(context) as app, app.instance.events.listening(live.log):
        _say_if_halted(app)
        app.runner.prepare()
        wait_for(app, work(), app.scanner.stop)


def tick(context: typer.Context, as_json: Json = False) -> None:
    """Scan once: run what is due, and what that makes due."""
    from stellwerk.engine.receipts import show_run

    with opened(context) as app, app.instance.events.listening(live.ignore if as_json else live.log):
        _say_if_halted(app)
        ids = wait_for(app, app.scanner.tick(), app.scanner.stop)
        with app.db.reading() as connection:
            receipts = [show_run(connection, id) for id in ids]
    output.show(receipts, as_json, lambda found: runs.table(found, "Nothing was due."))
