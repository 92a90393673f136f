"""A heartbeat in Healthchecks' ping API, and the watch over other instances' heartbeats."""

from datetime import timedelta
from typing import Any

from stellwerk.brakes.config import Config
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features import Feature

_EACH_SWEEP = timedelta(0)


async def announce(instance: Instance, reason: str, *, expected: timedelta | None) -> None:
    """Say that the beats stop: for maintenance that takes up to `expected`, or with None until further notice.

    The next beat ends it. Without a heartbeat this does nothing, and a ping that fails is an alert, not an error.
    """
    if instance.settings.entries("heartbeat"):
        from stellwerk.features.heartbeat import beating

        await beating.announce(instance, reason, expected)


async def alarm(config: Config, scrubber: Scrubber, cause: str, *, check: str = "database") -> bool:
    """Send a failing ping with no database and no write. Says whether it arrived, and raises nothing.

    Where no instance can be opened, `Config(home, schema(), scrubber)` still can.
    """
    if not config.current().entries("heartbeat"):
        return False
    from stellwerk.features.heartbeat import beating

    return await beating.alarm(config, scrubber, check, cause)


def watched(instance: Instance) -> list[dict[str, Any]]:
    """The peers, as they were last heard of."""
    if not instance.settings.entries("peers"):
        return []
    from stellwerk.features.heartbeat import peers

    return peers.listed(instance)


feature = Feature(
    settings={"heartbeat": f"{__name__}.settings:HeartbeatSettings"},
    needs="heartbeat",
    jobs={f"{__name__}.beating:send_heartbeat": _EACH_SWEEP},
    jobs_to_the_end=True,
    on_stop=f"{__name__}.beating:say_goodbye",
    checks={"heartbeat": f"{__name__}.beating:check", "health": f"{__name__}.health:check"},
)
watching = Feature(
    settings={"peers": f"{__name__}.settings:Peers"},
    needs="peers",
    jobs={f"{__name__}.peers:watch_peers": _EACH_SWEEP},
    checks={"peers": f"{__name__}.peers:check"},
)
