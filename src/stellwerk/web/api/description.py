"""The API's description."""

from typing import Any

from fastapi import APIRouter, Request

from stellwerk.web.access import Viewer
from stellwerk.web.api.shapes import Problem

router = APIRouter()


@router.get("/openapi.json", include_in_schema=False)
def describe_api(desk: Viewer, request: Request) -> Any:
    """The paths are sorted, since the routes stand in the order in which they were first asked for."""
    described = request.app.openapi()
    described["components"]["schemas"].setdefault("Problem", Problem.model_json_schema())
    return described | {"paths": dict(sorted(described["paths"].items()))}
