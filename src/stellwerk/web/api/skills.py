"""Skills. They are installed only at the server's own command line, so no route takes a path or an address."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from stellwerk.desk import skills
from stellwerk.web.access import Admin, Viewer
from stellwerk.web.api.shapes import Limit, Offset, Shape, page

router = APIRouter(prefix="/skills")
Seer = Annotated[str, Query(description="Only what this agent has.")]


class Skill(Shape):
    name: str
    description: str
    warnings: list[str]
    error: str | None = Field(description="Why its file cannot be used as it is now.")
    usable: bool = Field(description="With an error: its last good version is in force.")
    listed: bool = Field(description="Whether agents are told of it.")
    agent: str | None = Field(description="Null if all agents share it.")
    path: str = Field(description="Its folder in the home. It can stand for the name, to show or remove it.")


class BundledFile(Shape):
    path: str
    size: int


class WholeSkill(Skill):
    body: str
    files: list[BundledFile]


class BundledText(Shape):
    path: str
    text: str


@router.get("", response_model=list[Skill])
def list_skills(
    desk: Viewer,
    request: Request,
    response: Response,
    agent: Seer = "",
    query: str = "",
    limit: Limit = 100,
    offset: Offset = 0,
) -> Any:
    """By name, or with a query the best first."""
    found = skills.list_skills(desk, agent, query)[offset:]
    return page(request, response, found, limit, lambda _: {"offset": offset + limit})


@router.get("/{name}/file", response_model=BundledText)
def read_skill_file(desk: Viewer, name: str, path: str, agent: Seer = "") -> Any:
    return skills.read_file(desk, name, agent, path)


@router.get("/{name:path}", response_model=WholeSkill)
def show_skill(desk: Viewer, name: str, agent: Seer = "") -> Any:
    return skills.show(desk, name, agent)


@router.delete("/{name:path}", status_code=204)
def remove_skill(desk: Admin, name: str, agent: Annotated[str, Query(description="Whose it is.")] = "") -> None:
    """For good, with its files."""
    skills.remove(desk, name, agent)
