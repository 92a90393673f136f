"""The one gate. Every tool call takes this path: look up, validate, decide, record, execute, scrub, cap, frame.

The decision is made inside the transaction that records it. If either fails, nothing runs.
"""

import asyncio
import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, select

from stellwerk.base.errors import StellwerkError
from stellwerk.base.events import CallEnded
from stellwerk.base.text import shorten
from stellwerk.base.workspace import Workspace
from stellwerk.brakes import arguments, freezing, policy
from stellwerk.brakes.claims import Caller
from stellwerk.brakes.execution import Result, execute, failure
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.policy import Facts, Verdict
from stellwerk.brakes.proposals import Proposals, Staging
from stellwerk.brakes.tools import Call, Effect, Registry, Tool
from stellwerk.store.tables import calls, runs

Journal = Callable[[Connection, Result], None]

_RECORD = calls.insert()
_CLOSE = calls.update().where(calls.c.entry == bindparam("asked"))


@dataclass(frozen=True)
class Outcome:
    decision: str
    rule: str
    result: Result
    proposal: str | None = None


@dataclass
class _Request:
    """A call that is valid."""

    tool: Tool
    model: BaseModel
    args: dict[str, Any]
    effect: Effect
    frozen: freezing.Frozen = field(default_factory=freezing.Frozen)

    @property
    def fingerprint(self) -> str:
        whole = [self.tool.name, self.model.model_dump(mode="json"), self.frozen.digests]
        return hashlib.sha256(json.dumps(whole, sort_keys=True).encode()).hexdigest()


class Gate:
    def __init__(self, instance: Instance, registry: Registry, proposals: Proposals) -> None:
        self._instance = instance
        self._registry = registry
        self._proposals = proposals

    def tools(self, caller: Caller) -> Mapping[str, Tool]:
        return self._registry.tools(caller.agent.toolsets)

    def only_reads(self, caller: Caller, name: str) -> bool:
        """Whether a call can run beside others, because it changes nothing whatever its arguments."""
        tool = self.tools(caller).get(name)
        return tool is not None and tool.effect is Effect.READ

    async def call(self, caller: Caller, name: str, raw: arguments.RawArguments, journal: Journal) -> Outcome:
        """Take one call through. `journal` is called in the transaction that records its result."""
        instance = self._instance
        given = arguments.parse(raw)
        try:
            request = await self._validate(caller, name, given)
        except StellwerkError as error:
            name = shorten(instance.scrubber.text(name), 80)
            outcome = Outcome("deny", "invalid call", failure("invalid", error, Call(instance, caller, {})))
            shown = given if isinstance(given, dict) else {"unreadable": instance.scrubber.data(str(given))[:2000]}
            await instance.db.write(lambda tx: self._refuse(tx, caller, name, shown, outcome, journal))
        else:
            outcome = await self._pass(caller, request, journal)
        result = outcome.result
        instance.events.emit(CallEnded(caller.run, name, result.status, result.summary, outcome.proposal))
        return outcome

    async def _validate(self, caller: Caller, name: str, given: Any) -> _Request:
        tool = arguments.look_up(self.tools(caller), name)
        model = arguments.validate(tool, given)
        request = _Request(tool, model, model.model_dump(mode="json", exclude_unset=True), tool.effect_of(model))
        if tool.attaches:
            request.frozen = await asyncio.to_thread(freezing.attach, tool, request.args, self._workspace(caller))
        return request

    async def _pass(self, caller: Caller, request: _Request, journal: Journal) -> Outcome:
        db = self._instance.db
        admitted = await db.write(lambda tx: self._admit(tx, caller, request, journal))
        if isinstance(admitted, Outcome):
            return admitted
        entry, verdict = admitted
        result = await execute(request.tool, request.model, Call(self._instance, caller, request.frozen.attached))
        proposal = await db.write(lambda tx: self._finish(tx, caller, request, entry, result, journal))
        return Outcome(verdict.decision, verdict.rule, result, proposal)

    def _admit(
        self, tx: Connection, caller: Caller, request: _Request, journal: Journal
    ) -> Outcome | tuple[int, Verdict]:
        """Decide and record. An automatic call is marked as started, and its audit entry is returned."""
        caller.claim.fence(tx)
        name = request.tool.name
        verdict = self._decide(tx, caller, request)
        if verdict.decision == "auto":
            return self._record(tx, caller, request, verdict, "started"), verdict
        if verdict.decision == "deny":
            text = f"Denied: {verdict.rule}. Nothing ran. Do not try to get around this."
            outcome = Outcome("deny", verdict.rule, Result.saying("denied", text))
            return self._refuse(tx, caller, name, request.args, outcome, journal, request.effect)
        try:
            request.frozen.digests |= freezing.pin(request.tool, request.args, self._workspace(caller))
        except StellwerkError as error:
            outcome = Outcome("deny", "invalid call", failure("invalid", error, Call(self._instance, caller, {})))
            return self._refuse(tx, caller, name, request.args, outcome, journal)
        staging = Staging(caller, name, request.args, request.frozen, request.fingerprint, verdict.rule)
        proposal = self._proposals.stage(tx, staging)
        self._record(tx, caller, request, verdict, "staged", proposal)
        result = Result.saying(
            "staged",
            f"Submitted for approval as {proposal}. It has not happened yet. Do not call it again: "
            "a follow-up task will tell you the decision.",
        )
        journal(tx, result)
        return Outcome("approve", verdict.rule, result, proposal)

    def _decide(self, tx: Connection, caller: Caller, request: _Request) -> Verdict:
        scrubber = self._instance.scrubber
        settings = self._instance.settings
        if scrubber.finds(request.args) or any(map(scrubber.finds_in_bytes, request.frozen.attached.values())):
            return Verdict("deny", "the call holds a secret")
        tainted = caller.taint is not None
        facts = Facts(request.tool.name, request.args, request.effect, caller.agent.name, caller.task, tainted)
        verdict = policy.decide(settings.policy, facts)
        if verdict.decision == "auto" and request.effect is Effect.IRREVERSIBLE and _repeats(tx, caller, request):
            return Verdict("approve", "the same call was already made")
        return verdict

    def _record(
        self,
        tx: Connection,
        caller: Caller,
        request: _Request,
        verdict: Verdict,
        status: str,
        proposal: str | None = None,
    ) -> int:
        entry = self._instance.audit.append(
            tx,
            "tool.call",
            caller.stamp,
            tool=request.tool.name,
            decision=verdict.decision,
            status=status,
            args=request.args,
            rule=verdict.rule,
            effect=request.effect,
            tainted=caller.taint is not None,
            files=request.frozen.digests or None,
            proposal=proposal,
        )
        fingerprint = request.fingerprint if request.effect is Effect.IRREVERSIBLE else None
        row = {"entry": entry, "run": caller.run, "tool": request.tool.name, "effect": request.effect}
        tx.execute(_RECORD, row | {"status": status, "fingerprint": fingerprint, "proposal": proposal})
        return entry

    def _refuse(
        self,
        tx: Connection,
        caller: Caller,
        name: str,
        args: dict[str, Any],
        outcome: Outcome,
        journal: Journal,
        effect: Effect | None = None,
    ) -> Outcome:
        caller.claim.fence(tx)
        status = outcome.result.status
        entry = self._instance.audit.append(
            tx,
            "tool.call",
            caller.stamp,
            tool=name,
            decision="deny",
            status=status,
            args=args,
            rule=outcome.rule,
            effect=effect,
            tainted=caller.taint is not None,
            summary=outcome.result.summary,
        )
        row = {"entry": entry, "outcome_entry": entry, "run": caller.run, "tool": name, "effect": effect}
        tx.execute(_RECORD, row | {"status": status})
        journal(tx, outcome.result)
        return outcome

    def _finish(
        self, tx: Connection, caller: Caller, request: _Request, entry: int, result: Result, journal: Journal
    ) -> str | None:
        caller.claim.fence(tx)
        name = request.tool.name
        if result.outside:
            source = f"{name} {json.dumps(request.args, ensure_ascii=False)}"
            caller.add_taint(tx, shorten(source, 200))
        ended = self._instance.audit.append(
            tx, "tool.result", caller.stamp, tool=name, status=result.status, call=entry, summary=result.summary
        )
        tx.execute(_CLOSE, {"asked": entry, "status": result.status, "outcome_entry": ended})
        journal(tx, result)
        return self._proposals.hold_unknown(tx, entry, result.value) if result.status == "unknown" else None

    def _workspace(self, caller: Caller) -> Workspace:
        return Workspace(self._instance.home, caller.agent.name)


def _repeats(tx: Connection, caller: Caller, request: _Request) -> bool:
    """Whether this irreversible call already happened in this chain of runs, or may have happened in any."""
    in_chain = (runs.c.root_run == caller.stamp.root_run) & calls.c.status.in_(("started", "executing", "executed"))
    earlier = select(calls.c.entry).join(runs).where(calls.c.fingerprint == request.fingerprint)
    return tx.scalar(earlier.where(in_chain | (calls.c.status == "unknown")).limit(1)) is not None
