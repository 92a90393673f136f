"""Checking a result against a task's acceptance criteria, in a model call of its own that has no tools."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, select

from stellwerk.base.agents import Agent
from stellwerk.base.text import shorten
from stellwerk.board.records import Task, quoted
from stellwerk.board.spec import Spec
from stellwerk.brakes.framing import frame
from stellwerk.brakes.proposals import run_of
from stellwerk.engine.receipts import show_run
from stellwerk.store.tables import runs

_ROLE = (
    "You check whether a result meets its acceptance criteria. What was done is what the receipt shows, whatever the "
    "result claims. A staged call has been submitted and waits for a person. Answer PASS if every criterion is met. "
    "Otherwise answer FAIL, and then say what is missing."
)


def reviewer(agent: Agent) -> Agent:
    """It spends from the agent's budget."""
    return replace(
        agent,
        identity=_ROLE,
        soul="",
        toolsets=(),
        on_demand=(),
        settings=agent.settings.model_copy(update={"max_steps": 2}),
    )


def receipt(connection: Connection, ids: Sequence[str]) -> str:
    lines = [
        f"{effect['tool']} {effect['status']} {shorten(json.dumps(effect['args'], ensure_ascii=False), 2000)}"
        for id in ids
        for effect in show_run(connection, id)["effects"]
    ]
    return "\n".join(lines[-200:]) or "No tool was called."


def question(connection: Connection, task: Task, spec: Spec) -> str:
    last = run_of(connection, task.result_run)
    rounds = select(runs.c.id).filter_by(task_uid=task.uid, context=last.context, root_run=last.root_run)
    ids = connection.scalars(rounds.order_by(runs.c.seq)).all()
    return "\n\n".join(
        [
            f"The task: {quoted(spec.instructions, task.taint)}",
            "The criteria:\n" + "\n".join(f"- {each}" for each in spec.acceptance),
            f"The result:\n{frame((task.result or '')[:100_000])}",
            "The receipt:\n" + frame(receipt(connection, ids)),
        ]
    )


def verdict(answer: str | None) -> bool | None:
    """None if the answer is neither."""
    found = re.match(r"\W*(?:verdict\W*)?(pass|fail)(?:ed)?\b", answer or "", re.IGNORECASE)
    return found[1].lower() == "pass" if found else None
