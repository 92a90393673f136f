"""Carrying out an approval. The engine executes the frozen call; the model is not asked again."""

import asyncio

from sqlalchemy import Connection

from stellwerk.base.errors import StellwerkError
from stellwerk.base.workspace import Workspace
from stellwerk.brakes import arguments, freezing, policy
from stellwerk.brakes.claims import Caller, stamp_of
from stellwerk.brakes.execution import Result, execute, failure
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.proposals import Proposal, Proposals, find, run_of
from stellwerk.brakes.tools import Call, Registry, ToolError


class Approvals:
    def __init__(self, instance: Instance, registry: Registry, proposals: Proposals) -> None:
        self._instance = instance
        self._registry = registry
        self._proposals = proposals

    async def approve(self, id: str, person: str) -> None:
        """Claim a pending proposal, execute it and record the outcome. Refuses any other proposal."""
        db = self._instance.db
        proposal, caller = await db.write(lambda tx: self._claim(tx, id, person))
        try:
            result = await self._execute(proposal, caller)
        except asyncio.CancelledError:
            stopped = Result.saying("unknown", "The process was stopped while the call was under way.")
            await db.write(lambda tx: self._finish(tx, caller, stopped))
            raise
        await db.write(lambda tx: self._finish(tx, caller, result))

    def _claim(self, tx: Connection, id: str, person: str) -> tuple[Proposal, Caller]:
        """A broken agent file raises here and rolls the claim back, so the proposal stays pending."""
        claim = self._proposals.claim(tx, id, person)
        proposal = find(tx, id)
        run, agent = run_of(tx, proposal.run), self._instance.agent(proposal.agent)
        chars = self._instance.settings.limits.max_result_chars
        return proposal, Caller(claim, run.id, stamp_of(run, person), agent, run.task, proposal.taint, chars)

    async def _execute(self, proposal: Proposal, caller: Caller) -> Result:
        """Today's settings have the last word: a tool since taken away or denied does not run."""
        instance = self._instance
        workspace = Workspace(instance.home, caller.agent.name)
        try:
            tool = arguments.look_up(self._registry.tools(caller.agent.toolsets), proposal.tool)
            args = arguments.validate(tool, proposal.args)
            facts = policy.Facts(
                tool.name, proposal.args, tool.effect_of(args), caller.agent.name, caller.task, caller.taint is not None
            )
            verdict = policy.decide(instance.settings.policy, facts)
            if verdict.decision == "deny":
                raise ToolError(f"The call is now denied by {verdict.rule}. Nothing ran.")
            attached = await instance.db.read(
                lambda c: freezing.thaw(c, tool, proposal.args, proposal.files, workspace)
            )
        except StellwerkError as error:
            return failure("failed", error, Call(instance, caller, {}))
        return await execute(tool, args, Call(instance, caller, attached))

    def _finish(self, tx: Connection, caller: Caller, result: Result) -> None:
        caller.claim.fence(tx)
        self._proposals.finish(tx, caller.claim.id, result)
