"""`/api/v1`, one module for each noun."""

from typing import Any

from fastapi import APIRouter, Request

from stellwerk.web.access import Viewer
from stellwerk.web.api import (
    agents,
    approvals,
    ask,
    audit,
    autonomy,
    backups,
    brakes,
    campaigns,
    channels,
    chat_settings,
    code,
    contacts,
    dashboard,
    deployments,
    events,
    files,
    flows,
    forecasts,
    inbox,
    jobs,
    knowledge,
    library,
    memory,
    pipelines,
    positions,
    reports,
    research,
    results,
    runs,
    settings,
    skills,
    talk,
    tasks,
    users,
    visuals,
    watching,
)
from stellwerk.web.api.shapes import ERRORS

router = APIRouter(responses=ERRORS)
_WORK = (tasks, approvals, runs, jobs, agents, files, memory, skills, channels, inbox, contacts, autonomy)
_FINDING = (library, knowledge, ask, research)
_PEOPLE = (campaigns, talk, visuals, dashboard)
_RESULTS = (results, forecasts, positions)
_DELIVERY = (code, pipelines, deployments, flows)
_UPKEEP = (audit, reports, events, brakes, settings, chat_settings, backups, watching, users)
for module in (*_WORK, *_FINDING, *_PEOPLE, *_RESULTS, *_DELIVERY, *_UPKEEP):
    router.include_router(module.router, tags=[module.__name__.rpartition(".")[2]])


@router.get("/openapi.json", include_in_schema=False)
def describe_api(desk: Viewer, request: Request) -> Any:
    return request.app.openapi()
