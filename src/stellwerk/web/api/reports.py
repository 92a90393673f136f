"""Reports of problems: a preview first, then consent to exactly that."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from stellwerk.desk import reports
from stellwerk.web.access import Member
from stellwerk.web.api.shapes import Given, Line, Positive, Prose, Shape

router = APIRouter(prefix="/reports")


class NewProblemReport(Given):
    title: Line | None = None
    body: Prose | None = Field(None, description="What was done, expected and seen.")
    run: Line | None = None
    alert: Positive | None = None


class ProblemReport(Shape):
    id: str
    title: str
    body: str = Field(description="Markdown, exactly as it is filed.")
    tracker: str | None = Field(description="The repository's address. Null without a forge.")
    status: Literal["draft", "filing", "pending", "filed", "failed", "unknown"]
    url: str | None = Field(description="Of the issue.")
    run: str | None = Field(description="The receipt of the latest attempt to file it.")
    proposal: str | None
    error: str | None


@router.post("", response_model=ProblemReport)
def preview_report(desk: Member, given: NewProblemReport) -> Any:
    """Nothing leaves the machine. The same words give the same report."""
    return reports.preview(desk, given.title or "", given.body or "", given.run, given.alert)


@router.get("/{id}", response_model=ProblemReport)
def show_problem_report(desk: Member, id: str) -> Any:
    return reports.show(desk, id)


@router.post("/{id}/file", response_model=ProblemReport)
async def file_report(desk: Member, id: str) -> Any:
    """Only a draft or a failed one is sent. See `status` for the outcome."""
    return await reports.file(desk, id)
