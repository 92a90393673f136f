"""The heartbeat, the watched peers, and what else tells the outside how this instance fares."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import Field

from stellwerk.desk import watching
from stellwerk.web.access import Admin
from stellwerk.web.api.shapes import Shape, Time

router = APIRouter()


class PlannedMaintenance(Shape):
    reason: str
    until: Time


class Heartbeat(Shape):
    server: str | None
    status: Literal["ok", "failing", "maintenance", "shutdown"] | None = Field(description="Of the last ping.")
    failed: dict[str, str]
    sent_at: Time | None = Field(description="Of the last ping that arrived.")
    error: str | None
    maintenance: PlannedMaintenance | None


class WatchedPeer(Shape):
    name: str
    status: Literal["waiting", "ok", "failing", "maintenance", "overdue", "shutdown", "down"]
    failed: dict[str, str]
    heard_at: Time | None
    reason: str | None
    until: Time | None
    instance: str | None
    version: str | None


class Watching(Shape):
    heartbeat: Heartbeat | None
    peers: list[WatchedPeer]
    metrics: bool
    sentry: bool
    traces: bool
    logs: bool
    version: str
    channel: str | None = Field(description="Of updates. Null without a feed.")


@router.get("/settings/watching", response_model=Watching)
def show_watching(desk: Admin) -> Any:
    return watching.show(desk)
