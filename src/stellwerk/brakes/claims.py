"""Claim tokens. Every write and effect of a run passes `fence`, so a run taken for dead can do nothing more."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Connection, Row, Select, Table, bindparam, select

from stellwerk.base.agents import Agent
from stellwerk.base.errors import StellwerkError
from stellwerk.brakes.audit import Stamp
from stellwerk.store.tables import runs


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
        if tx.execute(_holder(self.table), {"id": self.id}).first() != (self.status, self.token):
            raise ClaimLost(f"{self.id} was ended by another process.")


@cache
def _holder(table: Table) -> Select[Any, Any]:
    return select(table.c.status, table.c.token).where(table.c.id == bindparam("id")).with_for_update()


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

    def add_taint(self, tx: Connection, source: str) -> None:
        if self.taint is None:
            self.taint = source
            tx.execute(runs.update().where(runs.c.id == self.run, runs.c.taint.is_(None)).values(taint=source))


def stamp_of(run: Row[Any], actor: str) -> Stamp:
    """The stamp for something that `actor` does to a run."""
    return Stamp(actor, run.model, run.id, run.parent_run, run.root_run)
