"""Talking to an agent in its continuing context."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from stellwerk.desk import agents, approvals
from stellwerk.engine.timeline import timeline, turns
from stellwerk.web.access import LiveFeed, Viewer
from stellwerk.web.pages.rendering import render, url

router = APIRouter(prefix="/chat")
TURNS = 12


@router.get("")
def default_chat(desk: Viewer, request: Request) -> Response:
    names, chosen = desk.instance.agents.names(), desk.instance.settings.default_agent
    if not names:
        return render(request, "agents/list.html", agents=[], spent={})
    return RedirectResponse(url("chat", next(name for name in (chosen, "assistant", names[0]) if name in names)), 303)


@router.get("/{agent}")
def chat(desk: Viewer, live: LiveFeed, request: Request, agent: str, before: str = "") -> Response:
    found = agents.show(desk, agent)
    with desk.app.db.reading() as connection:
        ids = turns(connection, f"@{agent}", TURNS + 1, before)
        shown = [timeline(connection, id) for id in reversed(ids[:TURNS])]
    asked = {call["proposal"] for turn in shown for call in turn["effects"] if call["status"] in ("staged", "unknown")}
    running = shown[-1]["id"] if shown and shown[-1]["status"] == "running" else None
    return render(
        request,
        "chat.html",
        agent=found,
        agents=desk.instance.agents.names(),
        turns=shown,
        more=len(ids) > TURNS,
        before=before,
        proposals={id: approvals.show(desk, id) for id in asked},
        running=running,
        words=live.words_under_way(running or ""),
    )
