"""Proposals: frozen calls that wait for a person. Each change of status is one audited, conditional write."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, select

from stellwerk.base.errors import StellwerkError
from stellwerk.base.ids import new_id
from stellwerk.brakes import freezing
from stellwerk.brakes.claims import Caller, Claim, stamp_of
from stellwerk.brakes.execution import Result
from stellwerk.brakes.instance import Instance
from stellwerk.store.tables import audit_log, calls, proposals, runs

Proposal = Row[Any]


@dataclass(frozen=True)
class Staging:
    caller: Caller
    tool: str
    args: dict[str, Any]
    frozen: freezing.Frozen
    fingerprint: str
    rule: str


@dataclass(frozen=True)
class Settled:
    """A proposal has reached its end, and the run that staged it should hear of it."""

    proposal: Proposal
    run: Row[Any]
    result: Result | None


def find(connection: Connection, id: str) -> Proposal:
    proposal = connection.execute(select(proposals).where(proposals.c.id == id.strip().lower())).first()
    if proposal is None:
        raise StellwerkError(f'There is no proposal "{id}". See: stellwerk approvals list --all')
    return proposal


def run_of(connection: Connection, run: str) -> Row[Any]:
    return connection.execute(select(runs).where(runs.c.id == run)).one()


class Proposals:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self.on_settled: list[Callable[[Connection, Settled], None]] = []

    def stage(self, tx: Connection, staging: Staging) -> str:
        """Freeze a call. If the agent's identical call already waits, that proposal stands for both."""
        now, caller = self._instance.clock(), staging.caller
        same = (proposals.c.fingerprint == staging.fingerprint, proposals.c.agent == caller.agent.name)
        waiting = select(proposals.c.id).where(*same, proposals.c.status == "pending", proposals.c.expires_at > now)
        if found := tx.scalar(waiting):
            return str(found)
        freezing.keep(tx, staging.frozen)
        id = new_id("p-")
        tx.execute(
            proposals.insert().values(
                id=id,
                status="pending",
                run=caller.run,
                agent=caller.agent.name,
                tool=staging.tool,
                args=staging.args,
                files=staging.frozen.digests,
                fingerprint=staging.fingerprint,
                rule=staging.rule,
                taint=caller.taint,
                created_at=now,
                expires_at=now + self._instance.settings.approvals.expire_after,
            )
        )
        return id

    def claim(self, tx: Connection, id: str, person: str) -> Claim:
        """Approve. Of any number of processes, one gets the claim to execute."""
        token, now = new_id("", 20), self._instance.clock()
        claimed = {"token": token, "process": self._instance.presence.announce()}
        proposal = self._move(tx, id, "pending", "executing", decided_by=person, decided_at=now, **claimed)
        self._audit(tx, "proposal.approved", proposal, person, decision="approve", args=proposal.args)
        return Claim(proposals, proposal.id, "executing", token)

    def reject(self, tx: Connection, id: str, person: str, reason: str) -> None:
        reason = self._instance.scrubber.text(reason)
        decided = {"decided_by": person, "decided_at": self._instance.clock(), "reason": reason or None}
        proposal = self._move(tx, id, "pending", "rejected", **decided)
        self._audit(tx, "proposal.rejected", proposal, person, decision="deny", args=proposal.args, summary=reason)
        self._settle(tx, proposal)

    def finish(self, tx: Connection, id: str, result: Result) -> None:
        text = result.value if isinstance(result.value, str) else json.dumps(result.value, ensure_ascii=False)
        proposal = self._move(tx, id, "executing", result.status, result=text)
        self._audit(tx, "tool.result", proposal, "engine", summary=result.summary)
        self._settle(tx, proposal, result)

    def reconcile(self, tx: Connection) -> None:
        """Expire what waited too long, and give up executions whose process has died."""
        overdue = (proposals.c.status == "pending") & (proposals.c.expires_at <= self._instance.clock())
        for id in tx.scalars(select(proposals.c.id).where(overdue)).all():
            proposal = self._move(tx, id, "pending", "expired")
            self._audit(tx, "proposal.expired", proposal, "engine", summary="Nobody decided in time.")
            self._settle(tx, proposal)
        for id, process in tx.execute(select(proposals.c.id, proposals.c.process).filter_by(status="executing")).all():
            if not self._instance.presence.is_alive(process):
                self.finish(tx, id, Result.saying("unknown", "The process ended while the call was under way."))

    def hold_unknown(self, tx: Connection, entry: int, cause: str) -> str:
        """Put an automatic call whose outcome is unknown on the approvals list, where a person will see it."""
        call = tx.execute(select(calls).where(calls.c.entry == entry)).one()
        asked = json.loads(tx.scalar(select(audit_log.c.payload).where(audit_log.c.seq == entry)) or "{}")
        run, id, now = run_of(tx, call.run), new_id("p-"), self._instance.clock()
        tx.execute(
            proposals.insert().values(
                id=id,
                status="unknown",
                run=run.id,
                agent=run.agent,
                tool=call.tool,
                args=asked.get("args", {}),
                files=asked.get("files", {}),
                fingerprint=call.fingerprint or "",
                rule=asked.get("rule", "unknown"),
                taint=run.taint,
                created_at=now,
                expires_at=now,
                result=cause,
            )
        )
        tx.execute(calls.update().where(calls.c.entry == entry).values(proposal=id))
        return id

    def _move(self, tx: Connection, id: str, before: str, after: str, **values: Any) -> Proposal:
        proposal = find(tx, id)
        conditions = [proposals.c.id == proposal.id, proposals.c.status == before]
        if before == "pending" and after != "expired":
            conditions.append(proposals.c.expires_at > self._instance.clock())
        moved = tx.execute(proposals.update().where(*conditions).values(status=after, **values).returning(proposals))
        if (row := moved.first()) is None:
            status = "expired" if proposal.status == before else proposal.status
            raise StellwerkError(f"Proposal {proposal.id} is {status}, not {before}. Nothing was done.")
        return row

    def _audit(self, tx: Connection, kind: str, proposal: Proposal, actor: str, **more: Any) -> None:
        """Record a new status, and show it on the receipt of every run that asked for this call."""
        stamp = stamp_of(run_of(tx, proposal.run), actor)
        entry = self._instance.audit.append(
            tx, kind, stamp, tool=proposal.tool, status=proposal.status, proposal=proposal.id, **more
        )
        asked = calls.update().where(calls.c.proposal == proposal.id)
        tx.execute(asked.values(status=proposal.status, outcome_entry=entry))

    def _settle(self, tx: Connection, proposal: Proposal, result: Result | None = None) -> None:
        for listener in self.on_settled:
            listener(tx, Settled(proposal, run_of(tx, proposal.run), result))
