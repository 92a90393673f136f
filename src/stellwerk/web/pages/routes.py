"""All pages, under /dashboard/."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from stellwerk.web.access import Viewer
from stellwerk.web.pages import (
    agents,
    approvals,
    ask,
    autonomy,
    backups,
    board,
    campaigns,
    channels,
    chat,
    code,
    contacts,
    dashboard,
    deployments,
    files,
    flows,
    forecasts,
    inbox,
    knowledge,
    library,
    login,
    memory,
    palette,
    positions,
    records,
    reports,
    research,
    results,
    runs,
    settings,
    skills,
    start,
    talk,
    team,
    visuals,
)

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)
entrance = APIRouter(include_in_schema=False)
_WORK = (approvals, board, runs, team, chat, agents, files, memory, skills, inbox, contacts, autonomy, records)
_PEOPLE = (campaigns, talk, visuals, dashboard)
_FINDING = (library, knowledge, ask, research)
_RESULTS = (results, forecasts, positions)
_DELIVERY = (flows, code, deployments, reports)
_UPKEEP = (settings, channels, backups)
for module in (login, start, palette, *_WORK, *_PEOPLE, *_FINDING, *_RESULTS, *_DELIVERY, *_UPKEEP):
    router.include_router(module.router)


@entrance.get("/")
@entrance.get("/dashboard")
def to_console(desk: Viewer) -> Response:
    return RedirectResponse("/dashboard/", 303)
