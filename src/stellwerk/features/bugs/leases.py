"""Who holds which issue in this instance. Each change is one write transaction, so a claim has one winner."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from stellwerk.brakes.proposals import run_of
from stellwerk.brakes.tools import ToolError
from stellwerk.features.bugs import CLOSE, wording
from stellwerk.features.bugs.tables import leases
from stellwerk.store.tables import proposals, runs

MOST_HELD = 10
TRACKER = "The tracker"  # what a proposal rests on


class Holder(NamedTuple):
    key: str
    agent: str


class Lease(NamedTuple):
    holder: Holder
    until: datetime
    proposal: str | None = None  # to close the issue. While that waits, the issue stays its asker's

    def __str__(self) -> str:
        if self.proposal:
            return f"{self.holder.agent}, whose proposal {self.proposal} to close it waits for approval"
        return f"{self.holder.agent} until {wording.moment(self.until)}"


def holder_of(connection: Connection, run_id: str) -> Holder:
    """A piece of work, not an agent: a task with its follow-ups, a conversation, or a person's calls by hand."""
    run = run_of(connection, run_id)
    if run.model is None and run.task_uid is None:
        return Holder(f"{run.agent} {run.given_by}", run.agent)
    task = connection.scalar(select(runs.c.task_uid).filter_by(id=run.context))  # a context is named for its first run
    return Holder(f"{run.agent} {task or run.context}", run.agent)


def in_force(connection: Connection, tracker: str, now: datetime) -> dict[int, Lease]:
    found = {}
    closing = select(proposals).filter_by(tool=CLOSE, status="pending").where(proposals.c.expires_at > now)
    for each in connection.execute(closing).all():
        if each.files.get(TRACKER) == tracker:
            found[each.args["number"]] = Lease(holder_of(connection, each.run), each.expires_at, each.id)
    for row in connection.execute(select(leases).filter_by(tracker=tracker).where(leases.c.expires_at > now)):
        found[row.number] = Lease(Holder(row.holder, row.agent), row.expires_at)
    return found


def own(connection: Connection, tracker: str, number: int, holder: Holder, now: datetime) -> datetime | None:
    """The end of the holder's lease, or None if it has none. Raises if the issue is another's."""
    lease = in_force(connection, tracker, now).get(number)
    if lease and lease.holder != holder:
        raise ToolError(f"Issue {number} is held by another run of {lease}. Take another one.")
    return lease.until if lease and not lease.proposal else None


def move(
    tx: Connection, tracker: str, number: int, holder: Holder, now: datetime, until: datetime | None
) -> datetime | None:
    """Take or renew the lease on a noted issue, or with None give it up. Returns its end before that."""
    before = own(tx, tracker, number, holder, now)
    if until and not before:
        held = select(func.count()).select_from(leases).filter_by(holder=holder.key).where(leases.c.expires_at > now)
        if tx.execute(held).scalar_one() >= MOST_HELD:
            raise ToolError(f"You hold {MOST_HELD} issues, which is the limit. Release or close one first.")
    values = {"holder": until and holder.key, "agent": until and holder.agent, "expires_at": until}
    tx.execute(leases.update().filter_by(tracker=tracker, number=number).values(values))
    return before


def put_back(tx: Connection, tracker: str, number: int, holder: Holder, until: datetime | None) -> None:
    """Whatever else has become of the issue. Another's lease stays."""
    values = {"expires_at": until} | ({} if until else {"holder": None, "agent": None})
    tx.execute(leases.update().filter_by(tracker=tracker, number=number, holder=holder.key).values(values))


def note_title(tx: Connection, tracker: str, number: int, title: str) -> None:
    if not tx.execute(leases.update().filter_by(tracker=tracker, number=number).values(title=title)).rowcount:
        tx.execute(leases.insert().values(tracker=tracker, number=number, title=title))
