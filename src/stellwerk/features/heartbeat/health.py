"""The health checks that go with each beat. They ask no model and no server."""

import asyncio
import shutil
from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import select

from stellwerk.base.clock import spell_duration
from stellwerk.base.errors import StellwerkError, describe
from stellwerk.base.text import spell_size
from stellwerk.board.pulse import Pulse
from stellwerk.brakes.halt import HALTED, is_halted
from stellwerk.brakes.instance import Instance
from stellwerk.features import backup, mirror
from stellwerk.features.heartbeat.settings import HeartbeatSettings
from stellwerk.store import state
from stellwerk.store.tables import alerts

BACKUP_TIME = timedelta(hours=2)


def _database(instance: Instance) -> None:
    with instance.db.transaction() as tx:
        state.put(tx, "heartbeat:written", instance.clock().isoformat())


def _disk(instance: Instance) -> str | None:
    free, least = shutil.disk_usage(instance.home.data).free, instance.settings.section(HeartbeatSettings).min_free_mb
    return f"Only {spell_size(free)} are free, and min_free_mb is {least}." if free < least * 10**6 else None


def _scan(instance: Instance) -> str | None:
    pulse = instance.shared(Pulse)
    return f"The scan keeps failing: {pulse.fault}" if pulse.keeps_failing else None


def _halted(instance: Instance) -> str | None:
    with instance.db.reading() as connection:
        return HALTED if is_halted(connection) else None


def _settings(instance: Instance) -> str | None:
    """The fault's own words could quote a key that no scrubber knows yet."""
    return "stellwerk.toml cannot be used. The last good settings stay in force." if instance.config.fault else None


def _has_alert(instance: Instance, kind: str) -> bool:
    with instance.db.reading() as connection:
        return connection.scalar(select(alerts.c.id).filter_by(kind=kind, closed_at=None).limit(1)) is not None


def _models(instance: Instance) -> str | None:
    return "A model's provider refuses its key." if _has_alert(instance, "provider") else None


def _channels(instance: Instance) -> str | None:
    return "A chat channel is down, so alerts may reach nobody." if _has_alert(instance, "channel_down") else None


def _awake(instance: Instance) -> timedelta:
    """What piled up while nothing ran is no fault, as long as the scanner has had no time for it."""
    now = instance.clock()
    return now - (instance.shared(Pulse).awake_since or now)


def _backup(instance: Instance) -> str | None:
    if not (known := backup.status(instance))["next_at"]:
        return None
    if known["fault"]:
        return f"The scheduled backup failed. {known['fault']}"
    late = min(instance.clock() - known["next_at"], _awake(instance)) > BACKUP_TIME
    return f"The scheduled backup is more than {spell_duration(BACKUP_TIME)} overdue." if late else None


def _mirror(instance: Instance) -> str | None:
    if not (settings := mirror.configured(instance)) or not (known := mirror.status(instance)):
        return None
    most = settings.alert_after
    behind = known["lag_seconds"] >= most.total_seconds() and (known["error"] or _awake(instance) >= most)
    return f"The mirror is more than {spell_duration(most)} behind. {known['error'] or ''}".strip() if behind else None


_CHECKS: dict[str, Callable[[Instance], str | None]] = {
    "database": _database,
    "disk": _disk,
    "scan": _scan,
    "halted": _halted,
    "settings": _settings,
    "models": _models,
    "channels": _channels,
    "backup": _backup,
    "mirror": _mirror,
}


def examine(instance: Instance) -> dict[str, str | None]:
    """A check that cannot be made has failed."""
    found, skipped = {}, instance.settings.section(HeartbeatSettings).skip
    for name in (name for name in _CHECKS if name not in skipped):
        try:
            found[name] = _CHECKS[name](instance)
        except (StellwerkError, OSError) as error:
            found[name] = describe(error)
    return found


async def check(instance: Instance) -> str:
    found = await asyncio.to_thread(examine, instance)
    if failed := [f"{name}: {fault}" for name, fault in found.items() if fault]:
        raise StellwerkError(f"The heartbeat reports a failure. {' '.join(failed)}")
    return f"Passed: {', '.join(found) or 'all are skipped'}."
