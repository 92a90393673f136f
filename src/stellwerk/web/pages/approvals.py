"""What waits for a person, and the dialogs that decide it."""

from fastapi import APIRouter, Request, Response

from stellwerk.desk import allowance, approvals
from stellwerk.engine.receipts import list_proposals
from stellwerk.web.access import Member, Viewer
from stellwerk.web.pages.rendering import render

router = APIRouter(prefix="/approvals")
WAITING, DECIDED = 20, 50


@router.get("")
def waiting(desk: Viewer, request: Request) -> Response:
    return render(request, "approvals/waiting.html", 200, **approvals.waiting(desk, WAITING))


@router.get("/history")
def history(desk: Viewer, request: Request, before: str = "") -> Response:
    with desk.app.db.reading() as connection:
        found = list_proposals(connection, DECIDED + 1, status=None, before=before)
    return render(request, "approvals/history.html", proposals=found[:DECIDED], more=len(found) > DECIDED)


@router.get("/{id}")
def proposal(desk: Viewer, request: Request, id: str) -> Response:
    return render(request, "approvals/proposal.html", proposal=approvals.show(desk, id))


@router.get("/{id}/edit")
def edit(desk: Member, request: Request, id: str) -> Response:
    return render(request, "approvals/edit.html", proposal=approvals.show(desk, id))


@router.get("/{id}/reject")
def reject(desk: Member, request: Request, id: str) -> Response:
    return render(request, "approvals/reject.html", proposal=approvals.show(desk, id))


@router.get("/{id}/allow")
def allow(desk: Member, request: Request, id: str) -> Response:
    return render(request, "approvals/allow.html", proposal=approvals.show(desk, id), offer=allowance.offer(desk, id))
