"""`maintenance`: tell those who watch the heartbeat that silence is to be expected."""

from datetime import timedelta
from typing import Annotated

import typer

from stellwerk.base.clock import parse_duration
from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.cli import output
from stellwerk.cli.session import Json, desk_of, group, opened, wait_for

commands = group("Announce planned maintenance to whoever watches the heartbeat.")


def _plan(context: typer.Context, reason: str, lasting: timedelta | None, as_json: bool) -> None:
    from stellwerk.desk.watching import plan_maintenance

    with opened(context) as app:
        told = wait_for(app, plan_maintenance(desk_of(app), reason, lasting))
        until = told["until"] and told["until"].astimezone(app.instance.settings.zone)
    if told["error"]:
        raise StellwerkError(f"{told['error']} It is noted, and the next beat tries again.")
    line = f"Announced, until {until:%Y-%m-%d %H:%M}. Runs go on." if until else "The heartbeat counts again."
    output.show({"until": until}, as_json, lambda _: output.say(line))


@commands.command()
def start(
    context: typer.Context,
    reason: Annotated[str, typer.Argument(help="What the watcher is told.")] = "Planned maintenance",
    lasting: Annotated[str, typer.Option("--for", metavar="DURATION", help="Such as 30m or 2h.")] = "1h",
    as_json: Json = False,
) -> None:
    """Until it is over, neither silence nor a failed health check raises an alarm."""
    try:
        span = parse_duration(lasting)
    except ValueError as error:
        raise UsageError(str(error)) from None
    _plan(context, reason, span, as_json)


@commands.command()
def end(context: typer.Context, as_json: Json = False) -> None:
    """End it early."""
    _plan(context, "", None, as_json)
