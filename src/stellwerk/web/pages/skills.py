"""Skills, and their files."""

from typing import Any

from fastapi import APIRouter, Request, Response

from stellwerk.base.errors import NotFound, StellwerkError
from stellwerk.desk import skills
from stellwerk.web.access import Viewer
from stellwerk.web.api.shapes import Offset
from stellwerk.web.pages.rendering import render

router = APIRouter(prefix="/skills")
IN_LIST = 50


def _state(skill: dict[str, Any]) -> str:
    return "broken" if skill["error"] else "with_warnings" if skill["warnings"] else "sound"


@router.get("")
def all_skills(
    desk: Viewer, request: Request, q: str = "", agent: str = "", state: str = "", offset: Offset = 0
) -> Response:
    found = [each for each in skills.list_skills(desk, agent, q) if state in ("", _state(each))]
    if not q.strip():
        found.sort(key=lambda each: not each["error"])
    return render(
        request,
        "skills/list.html",
        skills=found[offset : offset + IN_LIST],
        total=len(found),
        offset=offset,
        wanted={"q": q, "agent": agent, "state": state},
        agents=desk.instance.agents.names(),
        in_use=skills.in_use(desk, agent),
    )


@router.get("/{name:path}")
def skill(desk: Viewer, request: Request, name: str, agent: str = "", file: str = "") -> Response:
    found, text, fault = skills.show(desk, name, agent), None, None
    try:
        text = skills.read_file(desk, found["path"], None, file)["text"] if file else None
    except NotFound:
        raise
    except StellwerkError as error:
        fault = error
    return render(request, "skills/skill.html", skill=found, name=name, agent=agent, file=file, text=text, fault=fault)
