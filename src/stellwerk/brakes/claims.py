"""Claim tokens. Every write and effect of a run passes `fence`, so a run taken for dead can do nothing more."""

from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import Connection, Row, Table, bindparam, select

from stellwerk.base.agents import Agent
from stellwerk.base.errors import StellwerkError
from stellwerk.base.workspace import Scratch
from stellwerk.brakes.audit import Stamp
from stellwerk.store.database import Database
from stellwerk.store.prepared import Prepared
from stellwerk.store.tables import runs

if TYPE_CHECKING:
    from stellwerk.brakes.execution import Result
    from stellwerk.brakes.tools import Tool

T = TypeVar("T")

_TAINT = Prepared(runs.update().where(runs.c.id == bindparam("run"), runs.c.taint.is_(None)), ["taint"])


class ClaimLost(StellwerkError):
    """Someone else has ended this run or execution."""


@dataclass(frozen=True)
class Claim:
    """The right to act for one row of `runs` or `proposals`, for as long as that row has this status and token."""

    table: Table
    id: str
    status: str
    token: str

    def fence(self, tx: Connection) -> None:
        """Call inside a write transaction, which keeps the answer true until it commits."""
        if _holder(self.table)(tx, {"id": self.id}).fetchone() != (self.status, self.token):
            raise ClaimLost(f"{self.id} was ended by another process.")


@cache
def _holder(table: Table) -> Prepared:
    return Prepared(select(table.c.status, table.c.token).where(table.c.id == bindparam("id")))


@dataclass
class Caller:
    """On whose behalf tools are called."""

    claim: Claim
    run: str
    stamp: Stamp
    agent: Agent
    task: str | None
    taint: str | None
    result_chars: int
    root_task: str | None = None  # that began the chain of runs
    rehearsal: bool = False
    only_reads: bool = False
    borrowed_workspace: str | None = None  # a reviewer reads that of the agent whose work it reviews
    scratch: Scratch | None = None  # in place of the agent's workspace. It is gone before anybody could approve a call
    asked_by: str | None = None  # the agent that waits for this run's answer
    chain_usd: float | None = None
    spent_usd: float = 0.0  # of the budget for one run, which its helpers share
    study_usd: float | None = None  # a further limit to that, in a research study
    pinned_by: str | None = None  # the task whose deliver_to fixed this call's destination
    context: str = ""
    loaded: tuple[str, ...] = ()  # of the agent's on_demand toolsets
    imagined_files: dict[str, bytes] = field(default_factory=dict)  # that withheld calls would have written
    chose_clean: bool = False  # the calls under way were chosen before any outside text came in
    half_read: dict[str, Any] = field(default_factory=dict)  # the last long results from other servers, by call
    # These two are set by the run's lead, if it has one. The witness is shown each call's tool, arguments and result.
    fixed_tools: "Mapping[str, Tool] | None" = None
    witness: "Callable[[str, Mapping[str, Any], Result], Awaitable[Result]] | None" = None
    _carried: deque[Callable[[Connection], object]] = field(default_factory=deque)

    @property
    def ids(self) -> dict[str, Any]:
        return {"run": self.run, "agent": self.agent.name, "task": self.task}

    def carry(self, work: Callable[[Connection], object]) -> None:
        """Have `work` go first in the next write, which saves a commit. Nothing can happen before that write."""
        self._carried.append(work)

    async def write(self, db: Database, work: Callable[[Connection], T], *, surely: bool = False) -> T:
        """A fenced transaction. See `Database.write_surely`."""

        taken: list[Callable[[Connection], object]] = []

        def put_back() -> None:
            """After a rollback, what was carried is still to be written."""
            while taken:
                self._carried.appendleft(taken.pop())

        def fenced(tx: Connection) -> T:
            put_back()
            self.claim.fence(tx)
            try:
                while self._carried:
                    taken.append(self._carried.popleft())
                    taken[-1](tx)
                return work(tx)
            except Exception:
                put_back()  # at once, since the run's next write may share this commit
                raise

        try:
            return await (db.write_surely if surely else db.write)(fenced)
        except Exception:
            put_back()
            raise

    def add_taint(self, tx: Connection, source: str) -> None:
        self.taint = self.taint or source
        _TAINT(tx, {"run": self.run, "taint": self.taint})


def stamp_of(run: Row[Any], actor: str) -> Stamp:
    """The stamp for something that `actor` does to a run."""
    return Stamp(actor, run.model, run.id, run.parent_run, run.root_run)
