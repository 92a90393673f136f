"""Taking a lease and giving it up, here and, if the owner wants that, in a comment on the tracker."""

from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Any

from sqlalchemy import Connection

from stellwerk.base.errors import StellwerkError
from stellwerk.brakes import reversals
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.tools import Call, ToolError
from stellwerk.features.bugs import leases
from stellwerk.features.bugs.issue import Bug
from stellwerk.features.bugs.leases import Holder
from stellwerk.features.bugs.settings import BugsSettings

_KIND = "bug"


async def holder_of(call: Call) -> Holder:
    return await call.instance.db.read(partial(leases.holder_of, run_id=call.caller.run))


async def own_lease(bug: Bug, holder: Holder) -> datetime | None:
    now = bug.instance.clock()
    return await bug.instance.db.read(
        lambda connection: leases.own(connection, bug.tracker.url, bug.number, holder, now)
    )


async def move(call: Call, bug: Bug, holder: Holder, until: datetime | None) -> datetime | None:
    """In this instance alone. Returns the lease's end before that."""
    return await call.caller.write(call.instance.db, partial(_move, bug=bug, holder=holder, until=until))


def _move(tx: Connection, bug: Bug, holder: Holder, until: datetime | None) -> datetime | None:
    return leases.move(tx, bug.tracker.url, bug.number, holder, bug.instance.clock(), until)


def _begin(tx: Connection, bug: Bug, holder: Holder, until: datetime | None) -> datetime | None:
    """A lease to give up is held until its comment is gone, or the next holder's claim could be deleted with it."""
    now = bug.instance.clock()
    return _move(tx, bug, holder, until) if until else leases.own(tx, bug.tracker.url, bug.number, holder, now)


async def put_back(bug: Bug, holder: Holder, until: datetime | None) -> None:
    await bug.instance.db.write(lambda tx: leases.put_back(tx, bug.tracker.url, bug.number, holder, until))


async def show(bug: Bug, holder: Holder, until: datetime | None) -> None:
    """Bring the tracker into line with the lease."""
    if bug.instance.settings.section(BugsSettings).announce_claims:
        await (bug.announce(holder.agent, until) if until else bug.withdraw())


async def change(call: Call, bug: Bug, holder: Holder, until: datetime | None) -> datetime | None:
    """Take, renew or release. If the tracker does not follow, the lease is as it was. Returns its end before."""
    before = await call.caller.write(call.instance.db, partial(_begin, bug=bug, holder=holder, until=until))
    try:
        await show(bug, holder, until)
    except ToolError as error:
        if not before:
            with suppress(ToolError):  # a comment that stays lapses at the time that it names
                await bug.withdraw()
        await put_back(bug, holder, before)
        raise ToolError(str(error), error.outside) from error
    if until is None:
        await put_back(bug, holder, None)
    kept = {"tracker": bug.tracker.url, "number": bug.number, "holder": holder, "before": before and before.isoformat()}
    await reversals.keep(call, _KIND, kept)
    return before


def undo(instance: Instance, run_id: str, person: str) -> list[str]:
    return reversals.undo(instance, run_id, person, _KIND, _take_back)


async def _take_back(instance: Instance, agent: str, kept: Any) -> str:
    bug, holder = await Bug.at(instance, kept["number"]), Holder(*kept["holder"])
    if bug.tracker.url != kept["tracker"]:
        raise StellwerkError(f"Issue {bug.number} is on {kept['tracker']}, which is no longer the tracker.")
    before = datetime.fromisoformat(kept["before"]) if kept["before"] else None
    until = before if before and before > instance.clock() else None
    await instance.db.write(partial(_begin, bug=bug, holder=holder, until=until))
    await show(bug, holder, until)
    await put_back(bug, holder, until)
    return f"The lease on issue {bug.number} is as it was." if until else f"Released issue {bug.number}."
