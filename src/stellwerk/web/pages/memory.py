"""Memories, and search over the history."""

from fastapi import APIRouter, Request, Response

from stellwerk.desk import memory
from stellwerk.web.access import Member, Viewer
from stellwerk.web.api.shapes import Offset
from stellwerk.web.pages.rendering import render

router = APIRouter(prefix="/memory")
IN_LIST = 40


@router.get("")
def memories(
    desk: Viewer, request: Request, q: str = "", agent: str = "", unverified: bool = False, before: Offset = 0
) -> Response:
    if q.strip():
        found = [each for each in memory.search(desk, q, IN_LIST, agent) if each["tainted"] or not unverified]
    else:
        found = memory.newest(desk, IN_LIST + 1, agent, tainted=unverified, before=before)
    wanted, agents = {"q": q, "agent": agent, "unverified": unverified}, desk.instance.agents.names()
    return render(
        request, "memory/list.html", memories=found[:IN_LIST], more=len(found) > IN_LIST, wanted=wanted, agents=agents
    )


@router.get("/new")
def new_memory(desk: Member, request: Request) -> Response:
    return render(request, "memory/new.html", agents=desk.instance.agents.names())


@router.get("/history")
def history(desk: Viewer, request: Request, q: str = "", agent: str = "") -> Response:
    found = memory.search_history(desk, q, IN_LIST, agent) if q.strip() else []
    return render(request, "memory/history.html", messages=found, q=q, agent=agent, agents=desk.instance.agents.names())
