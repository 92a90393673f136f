"""How this instance is watched, whom it watches, and an owner's planned maintenance."""

from datetime import timedelta
from typing import Any

from sqlalchemy import Connection

from stellwerk.base.errors import UsageError
from stellwerk.desk import Desk
from stellwerk.features import heartbeat, update

OUTLETS = ("metrics", "sentry", "traces", "logs")
LONGEST_MAINTENANCE = timedelta(days=90)


def show(desk: Desk) -> dict[str, Any]:
    """It asks no server."""
    from stellwerk.features.heartbeat import beating

    instance, settings, release = desk.instance, desk.instance.settings, update.status(desk.instance)
    return {
        "heartbeat": beating.status(instance) if settings.entries("heartbeat") else None,
        "peers": heartbeat.watched(instance),
        **{name: bool(settings.entries(name)) for name in OUTLETS},
        "version": release["version"],
        "channel": release["channel"] if release["feed_set"] else None,
    }


async def plan_maintenance(desk: Desk, reason: str, lasting: timedelta | None) -> dict[str, Any]:
    """Announce it at once, and with each beat until it is over. None ends it."""
    from stellwerk.features.heartbeat import beating

    desk.require("admin", "Announcing maintenance")
    instance = desk.instance
    if not instance.settings.entries("heartbeat"):
        raise UsageError("There is no heartbeat, so nobody would hear of it. Set url under [heartbeat].")
    if lasting and lasting > LONGEST_MAINTENANCE:
        raise UsageError(f"Maintenance lasts {LONGEST_MAINTENANCE.days} days at most. Give a shorter time.")
    until = instance.clock() + lasting if lasting else None

    def plan(tx: Connection) -> None:
        beating.plan(instance, tx, reason, until)
        kind = "maintenance.announced" if until else "maintenance.ended"
        desk.record(tx, kind, reason=reason or None, until=until and until.isoformat())

    await instance.db.write(plan)
    return {"until": until, "error": await beating.send_heartbeat(instance)}
