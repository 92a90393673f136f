"""`halt` and `resume`."""

import typer

from stellwerk.cli import output
from stellwerk.cli.session import Json, bare, opened, person


def halt(context: typer.Context, as_json: Json = False) -> None:
    """Stop every run before its next call, until `resume`. Works even with broken settings."""
    from stellwerk.brakes.halt import set_halted

    with bare(context) as (_, tx, audit):
        set_halted(tx, audit, True, person())
    output.show({"halted": True}, as_json, lambda _: output.say("Halted. Nothing runs until: stellwerk resume"))


def resume(context: typer.Context, as_json: Json = False) -> None:
    """Lift the halt, and give paused providers another try."""
    from stellwerk.brakes.breakers import resume_providers
    from stellwerk.brakes.halt import set_halted

    with opened(context) as app:
        with app.db.transaction() as tx:
            set_halted(tx, app.instance.audit, False, person())
            providers = resume_providers(tx, app.instance, person())
        app.instance.home.wake_scanner()
    line = "Resumed." + " Paused providers will be tried again." * bool(providers)
    output.show({"halted": False, "providers_resumed": providers}, as_json, lambda _: output.say(line))
