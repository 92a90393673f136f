"""`update`."""

import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from stellwerk.base.errors import StellwerkError
from stellwerk.cli import output
from stellwerk.cli.session import Json, home_of, opened, person, wait_for

if TYPE_CHECKING:
    from stellwerk.brakes.instance import Instance
    from stellwerk.features.update.procedure import Update


def update(
    context: typer.Context,
    check: Annotated[bool, typer.Option("--check", help="Only say what the feed offers.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False,
    as_json: Json = False,
) -> None:
    """Install the feed's signed release: drain, back up, switch, restart, and roll back if it is unhealthy."""
    from stellwerk.features.update.installation import Installation
    from stellwerk.features.update.owner import as_owner_of
    from stellwerk.features.update.procedure import Update, unfinished

    @contextmanager
    def instance() -> Iterator["Instance"]:
        with opened(context) as app:
            yield app.instance

    home = home_of(context)
    work = Update(Installation(), home, instance, person(), output.scrubber, _tell)
    with as_owner_of(home):
        if not (pending := unfinished(work.installation, home)):
            result = _from_the_feed(context, work, check=check, yes=yes)
        elif check:
            raise StellwerkError(f"The update to {pending.new} is not finished. Run: stellwerk update")
        else:
            question = (
                f"The update from {pending.old} to {pending.new} is not finished. If it has to be rolled back, the "
                "database may go back to before it, and is then halted. Settle it now?"
            )
            _go_ahead(question, yes)
            _hold_on()
            result = {"available": pending.new} | work.settle(pending)
    output.show(result, as_json, _render)
    if result["status"] == "rolled_back":
        output.tell(f"The update to {result['available']} was rolled back. {result['fault']}", "red")
        raise typer.Exit(1)


def _from_the_feed(context: typer.Context, work: "Update", *, check: bool, yes: bool) -> dict[str, Any]:
    from stellwerk.features.update import feed

    with opened(context) as app:
        offer = wait_for(app, feed.check(app.instance, work.person))
    release = offer.release
    found = {"status": "available" if offer.is_newer else "current", "installed": offer.installed}
    found |= {"available": release.version, "channel": release.channel}
    if not check and offer.is_newer:
        work.installation.require_replaceable()
        work.installation.require_trusted(offer.key)
        _go_ahead(f"Update from {offer.installed} to {release.version} ({release.channel})?", yes)
        with opened(context) as app:
            wheel = wait_for(app, feed.download(app.instance, release, work.person))
        again = shlex.join([sys.executable, "-m", "stellwerk", "--home", str(work.home.root), "update"])
        previous = shlex.quote(str(work.installation.previous))
        _tell(f"If this is cut short, run it again. Should that not start: PYTHONPATH={previous} {again}")
        _hold_on()
        found |= work.to(offer, wheel)
    return found | {"released_at": release.created_at}


def _go_ahead(question: str, yes: bool) -> None:
    if not yes and not (sys.stdin.isatty() and typer.confirm(question, err=True)):
        asked = "" if sys.stdin.isatty() else f"{question} "
        raise StellwerkError(f"{asked}Nothing was changed. To go ahead unasked: stellwerk update --yes")


def _hold_on() -> None:
    """From here on a lost terminal does not end the update, and a request to end counts as Ctrl-C."""
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def _tell(step: str) -> None:
    with suppress(OSError, SystemExit):  # the terminal or the pipe is gone
        output.tell(step, "dim")


def _render(result: dict[str, Any]) -> None:
    installed, available = result["installed"], result["available"]
    match result["status"]:
        case "current":
            output.say(f"Stellwerk {installed} is the newest release on {result['channel']}.")
        case "available":
            output.say(f"Stellwerk {available} is on {result['channel']}, and {installed} is installed.", "bold")
            output.say("Install it with: stellwerk update")
        case "updated":
            output.say(f"Stellwerk {installed} is installed{', and up again' * bool(result['restarted'])}.", "bold")
        case "rolled_back":
            output.say(f"Stellwerk {installed} is installed again.", "bold")
    output.fields([("Released", result.get("released_at")), ("Backup", result.get("backup"))])
    if result.get("halted"):
        output.say(
            f"The database went back to before the update, so Stellwerk is halted. What {available} did meanwhile is "
            f"on record in {result['newer_database']}. Check what is pending, then: stellwerk resume",
            "yellow",
        )
    if result.get("up_ended"):
        output.say("`up` has ended. Start it again, unless a service manager does.", "yellow")
