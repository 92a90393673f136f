"""`mirror`: the copy of the database in MySQL or MariaDB."""

from typing import Annotated, Any

import typer

from stellwerk.base.errors import UsageError
from stellwerk.cli import output
from stellwerk.cli.session import Json, group, home_of, opened, person, wait_for

commands = group("Keep a copy of the database in MySQL or MariaDB, and restore from it.")

_DRAIN_SECONDS = 600


def _show(status: dict[str, Any]) -> None:
    minutes, seconds = divmod(status["lag_seconds"], 60)
    waiting = f"{status['pending']:,} changes, the oldest for {minutes:,} min {seconds} s"
    output.fields(
        [
            ("Mirror", status["server"]),
            ("Instance", status["instance_id"]),
            ("Sent", f"{status['sent']:,} rows" if "sent" in status else None),
            ("Last synced", status["last_synced_at"] or "never"),
            ("Waiting", waiting if status["pending"] else "nothing" if status["last_synced_at"] else "everything"),
            ("Error", status["error"]),
        ]
    )


@commands.command()
def status(context: typer.Context, as_json: Json = False) -> None:
    """Show how far the mirror is behind. The server is not asked."""
    from stellwerk.features.mirror import progress, watching

    with opened(context) as app:
        output.show(progress.status(app.instance, watching.required(app.instance)), as_json, _show)


@commands.command()
def sync(
    context: typer.Context,
    full: Annotated[bool, typer.Option("--full", help="Send every row again, and remove what is not here.")] = False,
    as_new: Annotated[bool, typer.Option("--as-new", help="Go on as another instance, beside the old rows.")] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace this instance's rows, even if the mirror's are newer.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Send what has changed. `up` does that every minute, and `tick` each time."""
    from stellwerk.features.mirror import watching
    from stellwerk.features.mirror.syncing import Wish

    if as_new and overwrite:
        raise UsageError("--as-new keeps the mirror's rows, and --overwrite replaces them. Give one of the two.")
    with opened(context) as app:
        done = wait_for(app, watching.sync(app.instance, person(), Wish(full, overwrite), as_new=as_new))
        output.show(done, as_json, _show)


def _restored(done: dict[str, Any]) -> None:
    output.say(f"Restored {done['instance_id']}, with {done['audit_entries']:,} audit entries in an unbroken chain.")
    output.fields([("As of", done["synced_at"]), ("Former database", done["set_aside"])])
    output.say("The mirror holds no files, secrets, passwords or tokens. Put those back first.")
    output.say("If this home replaces another, let it take the mirror over: stellwerk mirror sync")
    output.say("The instance is halted. See `stellwerk alerts list` for what was pending, then: stellwerk resume")


@commands.command()
def restore(
    context: typer.Context,
    instance: Annotated[str | None, typer.Option(metavar="ID", help="Which one, if the mirror holds several.")] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a database that has been used. It is set aside.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Rebuild the home's database from the mirror that its settings name. The instance starts halted."""
    from stellwerk.app import fill_indexes, schema
    from stellwerk.base.events import Progress
    from stellwerk.brakes.config import Config
    from stellwerk.brakes.opening import held
    from stellwerk.cli.live import Notices
    from stellwerk.features.mirror import restoring, watching
    from stellwerk.features.mirror.server import Server

    if not (home := home_of(context)).exists:
        raise UsageError(f"{home.root} has no settings. {watching.UNSET}")
    home.complete()
    config, bars, label = Config(home, schema(), output.scrubber), Notices(), "Reading the mirror"
    output.use_zone(config.current().zone)
    if not ((settings := config.current().entries("mirror")) and settings.url):
        raise UsageError(watching.UNSET)
    if not overwrite:
        restoring.require_fresh(home)
    server = Server(settings, config, home.root)
    with server.connected():  # before `up` is asked to step aside
        chosen = restoring.choose(server, home, instance).instance_id
    with held(home, "A restore from the mirror", output.scrubber) as hold:
        hold.drain(_DRAIN_SECONDS, lambda count: output.tell(f"Waiting for {count} of Stellwerk's processes ..."))
        if not overwrite:
            restoring.require_fresh(home)
        try:
            done = restoring.restore(
                server, home, chosen, fill_indexes, person(), lambda *at: bars(Progress(label, *at))
            )
        finally:
            bars(Progress(label, 1, 1))
    output.show(done, as_json, _restored)
