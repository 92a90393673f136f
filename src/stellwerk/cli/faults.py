"""How a command ends when its home has a fault: with that one message, whatever else went wrong because of it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from stellwerk.base import events
from stellwerk.base.crashes import crashed
from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.cli import output
from stellwerk.cli.live import Notices
from stellwerk.store.faults import Fault, Unreachable, chain, of_system

if TYPE_CHECKING:
    from stellwerk.app import App
    from stellwerk.store.database import Database

_CUT_SHORT = "A run or call that was under way will show as interrupted or unknown, and is not repeated."


@contextmanager
def minding(app: "App", *, unattended: bool) -> Iterator[None]:
    """Show notices and settle what was left open. What is `unattended` tells the error stream why it stops."""
    db, notices = app.db, Notices()

    def hear(event: events.Event) -> None:
        if not (isinstance(event, events.Notice) and db.fault and db.fault.rest[:40] in event.text):
            notices(event)

    with app.instance.events.listening(hear):
        for step in (db.check, app.recover):
            try:
                step()
            except (Fault, OSError) as error:
                db.fail(as_fault(error, app.instance.home))
        try:
            if unattended:
                db.check()
            with _reading_despite(db.fault) if db.fault else _ending_at_a_fault(db):
                yield
        except Fault as fault:
            if unattended:
                crashed(fault.cause, fault, fatal=True)
            raise


@contextmanager
def _reading_despite(fault: Fault) -> Iterator[None]:
    """A command that only reads does its work, and warns."""
    try:
        yield
    except Exception as error:
        if any(map(of_system, chain(error))):
            raise fault from None
        if fault.headline not in str(error):
            output.tell(fault, "yellow")
        raise
    output.tell(fault, "yellow")


@contextmanager
def _ending_at_a_fault(db: "Database") -> Iterator[None]:
    """Even one that a worker's edge has caught."""
    try:
        yield
    except Exception:
        if not db.fault:
            raise
    if fault := db.fault:
        raise Fault(fault.cause, fault.headline, f"{fault.rest}\n{_CUT_SHORT}") from fault


@contextmanager
def alarming(home: Home) -> Iterator[None]:
    """Tell the heartbeat's monitor of a fault, since no alert can be stored or sent."""
    try:
        yield
    except (Fault, OSError, Unreachable) as error:
        from stellwerk.app import schema
        from stellwerk.brakes.config import Config
        from stellwerk.features import heartbeat

        fault = Fault("unreachable", str(error), "") if isinstance(error, Unreachable) else as_fault(error, home)
        with suppress(StellwerkError, OSError):  # the settings may be out of reach too
            config = Config(home, schema(), output.scrubber)
            asyncio.run(heartbeat.alarm(config, output.scrubber, fault.headline, check=fault.part))
        raise fault from None


def as_fault(error: Exception, home: Home) -> Fault:
    if fault := error if isinstance(error, Fault) else of_system(error, home.database):
        return fault
    raise error
