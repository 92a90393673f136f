"""How a command ends when its home has a fault: with that one message, whatever else went wrong because of it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from stellwerk.base import events
from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.cli import output
from stellwerk.cli.live import Notices
from stellwerk.store.faults import Fault, of_system

if TYPE_CHECKING:
    from stellwerk.app import App

_CUT_SHORT = "A run or call that was under way will show as interrupted or unknown, and is not repeated."


@contextmanager
def minding(app: "App") -> Iterator[None]:
    """Show notices and settle what was left open. With a fault from the start, whatever only reads goes on."""
    db, notices = app.db, Notices()

    def hear(event: events.Event) -> None:
        if not (isinstance(event, events.Notice) and db.fault and db.fault.rest[:40] in event.text):
            notices(event)

    with app.instance.events.listening(hear):
        try:
            db.check()
            app.recover()
        except (Fault, OSError) as error:
            db.fail(as_fault(error, app.instance.home))
        known = db.fault
        try:
            yield
        except Exception as error:
            if known and known.headline not in str(error):
                output.tell(known, "yellow")
            if known or not db.fault:
                raise
        else:
            if known:
                output.tell(known, "yellow")
        if (fault := db.fault) and not known:
            raise Fault(fault.cause, fault.headline, f"{fault.rest}\n{_CUT_SHORT}") from fault


@contextmanager
def alarming(home: Home) -> Iterator[None]:
    """Tell the heartbeat's monitor of a fault, since no alert can be stored or sent."""
    try:
        yield
    except (Fault, OSError) as error:
        from stellwerk.app import schema
        from stellwerk.brakes.config import Config
        from stellwerk.features import heartbeat

        fault = as_fault(error, home)
        with suppress(StellwerkError, OSError):  # the settings may be out of reach too
            config, check = Config(home, schema(), output.scrubber), "database" if fault.cause == "damaged" else "disk"
            asyncio.run(heartbeat.alarm(config, output.scrubber, fault.headline, check=check))
        raise fault from None


def as_fault(error: Exception, home: Home) -> Fault:
    if fault := error if isinstance(error, Fault) else of_system(error, home.database):
        return fault
    raise error
