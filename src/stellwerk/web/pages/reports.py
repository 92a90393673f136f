"""Report a problem."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from stellwerk.desk import reports
from stellwerk.features.bugs.reports import MOST_TEXT_CHARS, MOST_TITLE_CHARS
from stellwerk.web.access import Member, Viewer
from stellwerk.web.pages.rendering import render

router = APIRouter(prefix="/report")


@router.get("")
def describe(
    desk: Viewer, request: Request, run: str = "", alert: Annotated[int, Query(ge=0, le=10**12)] = 0
) -> Response:
    """A viewer gets the diagnostic to copy."""
    facts = None if desk.may("member") else "\n".join(reports.facts(desk, run, alert))
    most = {"title": MOST_TITLE_CHARS, "body": MOST_TEXT_CHARS}
    return render(request, "reports/new.html", run=run, alert=alert, facts=facts, most=most)


@router.get("/{id}")
def preview(desk: Member, request: Request, id: str) -> Response:
    return render(request, "reports/report.html", report=reports.show(desk, id))
