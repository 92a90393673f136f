"""Jobs that agents share out among themselves, and messages."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from stellwerk.desk import jobs
from stellwerk.web.access import Member, Viewer
from stellwerk.web.api.approvals import Proposal
from stellwerk.web.api.shapes import Cursor, Limit, Offset, Shape, Time, page

router = APIRouter()


class JobSummary(Shape):
    id: str = Field(description="Its first run.")
    title: str
    task: str | None
    agent: str
    given_by: str | None
    started_at: Time
    status: str = Field(description="A task's status, or `waiting` for parts.")
    answer: str | None
    under_way: bool = Field(description="Its answer is still to come.")
    agents: list[str]
    cost_usd: float | None


class Node(Shape):
    depth: int
    kind: str
    title: str
    task: str | None
    agent: str | None = Field(description="Null for a person.")
    status: str = Field(description="A task's status, `waiting` for parts, or `asking` a question.")
    result: str | None
    questions: int
    corrections: int
    runs: list[str]
    cost_usd: float | None = Field(description="Of its own runs, without its parts.")


class WholeJob(JobSummary):
    grants: list[dict[str, Any]]
    proposals: list[Proposal] = Field(description="Those that wait for a person.")
    nodes: list[Node] = Field(description="The tree, depth first.")


class Message(Shape):
    id: int
    at: Time
    channel: str
    kind: str
    sender: str
    recipient: str
    subject: str | None
    text: str
    tainted: bool
    task: str | None
    run: str | None
    root_run: str | None


@router.get("/jobs", response_model=list[JobSummary])
def list_jobs(desk: Viewer, request: Request, response: Response, limit: Limit = 100, before: Cursor = "") -> Any:
    """Those in which work was handed on, newest first."""
    return page(request, response, jobs.list_jobs(desk, limit + 1, before), limit, lambda job: {"before": job["id"]})


@router.get("/jobs/{id}", response_model=WholeJob)
def show_job(desk: Viewer, id: str) -> Any:
    """`id` is any run or task of the job."""
    return jobs.show(desk, id)


@router.post("/jobs/{id}/cancel", response_model=WholeJob)
def cancel_job(desk: Member, id: str) -> Any:
    """Stop its runs, and cancel its open tasks."""
    return jobs.cancel(desk, id)


@router.get("/messages", response_model=list[Message])
def list_messages(
    desk: Viewer,
    request: Request,
    response: Response,
    party: Annotated[str, Query(description="An agent, `human`, `user:NAME` or `mail:ADDRESS`.")] = "",
    other: Annotated[str, Query(description="A second party, for what the two said to each other.")] = "",
    search: Annotated[str, Query(max_length=1000)] = "",
    job: Annotated[str, Query(description="Any run or task of a job.")] = "",
    limit: Limit = 100,
    before: Offset = 0,
) -> Any:
    """Newest first. A search gives the best first, on one page."""
    found = jobs.list_messages(desk, limit + (not search.strip()), (party, other), search, job, before)
    return page(request, response, found, limit, lambda message: {"before": message["id"]})
