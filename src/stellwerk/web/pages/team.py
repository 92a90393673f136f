"""Jobs with their trees, and conversations."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from stellwerk.desk import approvals, jobs
from stellwerk.engine import messages
from stellwerk.web.access import Viewer
from stellwerk.web.api.shapes import Offset
from stellwerk.web.pages.rendering import render

router = APIRouter()
IN_LIST, PAIRS, PROPOSALS = 25, 8, 10


@router.get("/team")
def jobs_page(desk: Viewer, request: Request, before: str = "") -> Response:
    found = jobs.list_jobs(desk, IN_LIST + 1, before)
    return render(request, "team/jobs.html", jobs=found[:IN_LIST], more=len(found) > IN_LIST, before=before)


@router.get("/jobs/{id}")
def job_page(desk: Viewer, request: Request, id: str) -> Response:
    job = jobs.show(desk, id)
    proposals = [approvals.show(desk, each["id"]) for each in job["proposals"][:PROPOSALS]]
    return render(request, "team/job.html", job=job, proposals=proposals)


@router.get("/team/messages")
def messages_page(
    desk: Viewer,
    request: Request,
    party: str = "",
    other: str = "",
    search: Annotated[str, Query(max_length=1000)] = "",
    job: str = "",
    before: Offset = 0,
) -> Response:
    found = jobs.list_messages(desk, IN_LIST + 1, (party, other), search, job, before)
    with desk.app.db.reading() as connection:
        pairs = [[name.removeprefix("agent:") for name in pair] for pair in messages.pairs(connection, PAIRS)]
    names = (*desk.instance.agents.names(), *(name for pair in pairs for name in pair), party, other)
    return render(
        request,
        "team/messages.html",
        messages=found[:IN_LIST],
        more=len(found) > IN_LIST and not search.strip(),
        before=before,
        wanted={"party": party, "other": other, "search": search, "job": job},
        pairs=pairs,
        parties={name: name for name in names if name} | {messages.HUMAN: "people"},
    )
