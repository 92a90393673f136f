"""The task that tells an agent how its proposal ended."""

import json

from sqlalchemy import Connection

from stellwerk.board.records import Origin, Records
from stellwerk.board.spec import NEW
from stellwerk.brakes.claims import stamp_of
from stellwerk.brakes.proposals import Settled

_NEWS = {
    "executed": "was approved and has been carried out. Do not make it again.",
    "failed": "was approved, but failed.",
    "rejected": "was rejected. It did not happen. Do not make it again unchanged.",
    "expired": "has expired, because nobody decided in time. It did not happen.",
}


class FollowUps:
    def __init__(self, records: Records) -> None:
        self._records = records

    def proposal_settled(self, tx: Connection, settled: Settled) -> None:
        """The follow-up goes on in the context that staged the call, and inherits its taint."""
        proposal, run, result = settled.proposal, settled.run, settled.result
        if run.model is None:  # a person made the call by hand, so no agent waits to hear of it
            return
        lines = [f"Your {proposal.tool} call, proposal {proposal.id}, {_NEWS[proposal.status]}"]
        if proposal.replaces:
            args = json.dumps(proposal.args, ensure_ascii=False)[:20_000]
            lines.append(f"A person made it from your proposal {proposal.replaces}, with these arguments: {args}")
        if proposal.reason:
            lines.append(f"The reason given: {proposal.reason}")
        if result is not None:
            lines.append(f"Result: {result.text[:100_000]}")
        lines.append("If work is left, do it now. If not, reply in one sentence with the outcome.")
        continues = run.context.startswith("@")
        header = {
            "title": f"Follow-up: {proposal.tool} {proposal.status}",
            "assignee": run.context if continues else NEW,
            "agent": None if continues else run.agent,
        }
        taint = run.taint or proposal.taint or (f"the result of {proposal.tool}" if result and result.outside else None)
        origin = Origin(stamp_of(run, "engine"), taint, None if continues else run.context)
        self._records.create(tx, header, "\n\n".join(lines), origin, id=f"follow-up-{proposal.id}")
