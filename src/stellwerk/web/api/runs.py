"""Runs, and turns of a chat."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import Field

from stellwerk.base.schema import Dollars
from stellwerk.desk import runs
from stellwerk.engine.receipts import list_runs as find_runs
from stellwerk.engine.runs import continuing_context
from stellwerk.engine.timeline import timeline, turns
from stellwerk.web.access import LiveFeed, Member, Viewer
from stellwerk.web.api.events import as_message
from stellwerk.web.api.results import Output
from stellwerk.web.api.shapes import (
    Arguments,
    Cursor,
    Given,
    Limit,
    Line,
    Lines,
    Positive,
    Prose,
    Shape,
    Time,
    page,
)
from stellwerk.web.guard import identify
from stellwerk.web.live import FOLLOW_SECONDS

router = APIRouter()
RunStatus = Literal["running", "succeeded", "failed", "interrupted", "canceled"]


class Effect(Shape):
    tool: str
    status: str
    effect: Literal["read", "reversible", "irreversible"] | None
    decision: Literal["auto", "approve", "deny"]
    rule: str | None
    args: dict[str, Any] | None
    proposal: str | None
    summary: str | None


class Delivery(Shape):
    to: str
    status: str
    run: str | None
    summary: str | None


class Run(Shape):
    id: str
    agent: str
    model: str | None
    task: str | None
    status: RunStatus
    reason: str | None
    detail: str | None
    result: str | None
    steps: int
    input_tokens: int
    output_tokens: int
    cached_tokens: int
    cost_usd: float | None = Field(description="Null if a model had no known price.")
    usage_estimated: bool
    prompt_parts: dict[str, int] | None = Field(description="The input tokens, shared out by what they carried.")
    tainted: bool
    tainted_by: str | None
    parent_run: str | None
    root_run: str
    purpose: str | None
    rehearsal: bool
    started_at: Time
    ended_at: Time | None
    delivery: Delivery | None
    effects: list[Effect]
    outputs: list[Output]


class StepCall(Effect):
    result: str | None


class CoderCall(Shape):
    """A call that an outside coder made in its sandbox, with the result that it reported."""

    tool: str
    args: dict[str, Any]
    result: str | None


class Step(Shape):
    at: Time
    model: str | None
    status: str
    tokens: dict[str, int] | None
    cost_usd: float | None
    error: str | None
    text: str
    calls: list[StepCall]
    coder_calls: list[CoderCall]


class Timeline(Run):
    prompt: str | None
    started_by: str
    recalled: list[str]
    summaries: list[str]
    timeline: list[Step]


class Context(Shape):
    agent: str
    running: Timeline | None = Field(description="The turn that is under way.")


class UndoneFile(Shape):
    path: str
    undone: bool
    reason: str | None


class Undone(Run):
    files: list[UndoneFile]
    also_undone: list[str]


class Grant(Given):
    tool: Line
    args: Arguments = Field(default={})
    per_day: Positive = 10


class Terms(Given):
    """They hold for the run and for all the work that it hands on."""

    grants: list[Grant] = Field(default=[], max_length=100)
    chain_usd: Dollars | None = None

    @property
    def terms(self) -> dict[str, Any]:
        return self.model_dump(include={"grants", "chain_usd"})


class Job(Terms):
    prompt: Prose
    agent: Line | None = None


class ChatMessage(Terms):
    text: Prose | None = None
    attachments: Lines = Field(default=[], description="Paths in the agent's workspace.")


@router.get("/runs", response_model=list[Run])
def list_runs(
    desk: Viewer,
    request: Request,
    response: Response,
    agent: str = "",
    status: Annotated[RunStatus | Literal[""], Query()] = "",
    all: Annotated[bool, Query(description="Also the engine's checks and deliveries.")] = False,
    root: Annotated[str, Query(description="A run, for all the runs of its chain.")] = "",
    limit: Limit = 100,
    before: Cursor = "",
) -> Any:
    """Newest first."""
    with desk.app.db.reading() as connection:
        found = find_runs(connection, limit + 1, errands=all, before=before, agent=agent, status=status, root=root)
    return page(request, response, found, limit, lambda run: {"before": run["id"]})


@router.post("/runs", response_model=Run, status_code=202)
async def start_run(desk: Member, live: LiveFeed, job: Job) -> Any:
    """Give an agent one job, in a fresh run. Follow it at runs/{id}/events."""
    id = await live.start(runs.order(desk, job.agent, job.prompt, job.terms, continues=False))
    return await asyncio.to_thread(runs.show, desk, id)


@router.get("/runs/{id}", response_model=Run)
def show_run(desk: Viewer, id: str) -> Any:
    return runs.show(desk, id)


@router.get("/runs/{id}/timeline", response_model=Timeline)
def show_timeline(desk: Viewer, id: str) -> Any:
    with desk.app.db.reading() as connection:
        return timeline(connection, id)


def _known_run(desk: Viewer, id: str) -> str:
    return runs.show(desk, id)["id"]


@router.get("/runs/{id}/events", response_class=EventSourceResponse)
async def follow_run(
    desk: Viewer, live: LiveFeed, request: Request, run: Annotated[str, Depends(_known_run)]
) -> AsyncIterator[ServerSentEvent]:
    """All that the run has said and called, then the rest as it happens. It ends with `run_ended`."""
    checked = time.monotonic()
    async for event in live.follow(run):
        if time.monotonic() - checked > FOLLOW_SECONDS / 2:  # once for each batch of events
            if await identify(desk.app, request) is None:  # revoked meanwhile
                return
            checked = time.monotonic()
        yield as_message(desk, event)


@router.post("/runs/{id}/cancel", response_model=Run)
def cancel_run(desk: Member, id: str) -> Any:
    return runs.cancel(desk, id)


@router.post("/runs/{id}/undo", response_model=Undone)
def undo_run(desk: Member, id: str) -> Any:
    """Put back the files that the run changed. One that has changed since is left, with the reason."""
    return runs.undo(desk, id)


@router.get("/chat/{agent}", response_model=list[Timeline])
def list_turns(
    desk: Viewer, request: Request, response: Response, agent: str, limit: Limit = 20, before: Cursor = ""
) -> Any:
    """The turns of the agent's continuing context, newest first."""
    context = continuing_context(desk.instance.agent(agent))
    with desk.app.db.reading() as connection:
        found = [timeline(connection, id) for id in turns(connection, context, limit + 1, before)]
    return page(request, response, found, limit, lambda run: {"before": run["id"]})


@router.get("/chat/{agent}/status", response_model=Context)
def show_context(desk: Viewer, agent: str) -> Any:
    return runs.context(desk, agent)


@router.post("/chat/{agent}", response_model=Run, status_code=202)
async def start_turn(desk: Member, live: LiveFeed, agent: str, message: ChatMessage) -> Any:
    """Refused with 409 and Retry-After while another turn is running."""
    lines = [f"Attached: {json.dumps(path, ensure_ascii=False)}" for path in message.attachments]
    text = "\n\n".join(filter(None, [message.text, "\n".join(lines)]))
    order = runs.order(desk, agent, text, message.terms, continues=True)
    return await asyncio.to_thread(runs.show, desk, await live.start(order))


@router.delete("/chat/{agent}", status_code=204)
def reset_chat(desk: Member, agent: str) -> None:
    """Start the context anew, empty and untainted."""
    runs.reset(desk, agent)
