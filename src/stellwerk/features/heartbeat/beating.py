"""This instance's heartbeat. The scanner sends it with each sweep, so it stops when the scanner does."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Any, Literal

from sqlalchemy import Connection

from stellwerk.base.errors import StellwerkError
from stellwerk.base.http import Http
from stellwerk.board.pulse import Pulse
from stellwerk.brakes.config import Config
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features.heartbeat import health
from stellwerk.features.heartbeat.pings import LONGEST_MAINTENANCE, Monitor, Report, Unreachable
from stellwerk.store import state
from stellwerk.store.database import StoreError
from stellwerk.store.identity import instance_id

PATIENCE = 3  # pings in a row that do not get through, before a person is told
UNPLANNED = timedelta(minutes=15)  # what an update or a restore is given
_LAST, _PLAN = "heartbeat", "heartbeat:maintenance"


def _monitor(instance: Instance) -> Monitor:
    return Monitor(instance.config, instance.scrubber, instance.http)


def planned(instance: Instance, connection: Connection) -> dict[str, Any] | None:
    """The maintenance that an owner has announced, while it lasts."""
    known = state.get(connection, _PLAN)
    if known and (until := datetime.fromisoformat(known["until"])) > instance.clock():
        return {"reason": known["reason"], "until": until}
    return None


def plan(instance: Instance, tx: Connection, reason: str, until: datetime | None) -> None:
    """None ends it. The next beat says so."""
    state.put(tx, _PLAN, until and {"version": 1, "reason": instance.scrubber.text(reason), "until": until.isoformat()})


def _maintenance(reason: str, expected: timedelta) -> Report:
    seconds = min(max(round(expected.total_seconds()), 0), LONGEST_MAINTENANCE)
    return Report(status="maintenance", reason=reason, expected_seconds=seconds)


async def _planned(instance: Instance) -> Report | None:
    with suppress(StoreError):
        if found := await instance.db.read(partial(planned, instance)):
            return _maintenance(found["reason"], found["until"] - instance.clock())
    return None


async def send_heartbeat(instance: Instance) -> str | None:
    """Gives the reason if it did not arrive."""
    if report := await _planned(instance):
        pause = _monitor(instance).settings.api_key is not None  # a plain ping would wake the paused check
        return await _send(instance, "/log" if pause else "", report, pause=pause)
    failed = {name: fault for name, fault in (await asyncio.to_thread(health.examine, instance)).items() if fault}
    return await _send(instance, "/fail" if failed else "", Report(status="failing" if failed else "ok", failed=failed))


async def announce(instance: Instance, reason: str, expected: timedelta | None) -> None:
    """Healthchecks never ends a pause by itself. So an update is not paused, or one that hangs would go unnoticed."""
    if report := await _planned(instance):
        await _send(instance, "/log", report, pause=True)
    elif expected is None:
        await _send(instance, "/log", Report(status="shutdown", reason=reason), pause=True)
    elif not await _is_shut_down(instance):  # else it would be expected back
        await _send(instance, "/log", _maintenance(reason, expected))


async def _is_shut_down(instance: Instance) -> bool:
    with suppress(StoreError):
        last = await instance.db.read(lambda connection: state.get(connection, _LAST))
        return bool(last and last["status"] == "shutdown")
    return False


async def say_goodbye(instance: Instance, maintenance: str | None) -> None:
    """An instance that stops over a fault must not silence its watcher."""
    if (pulse := instance.shared(Pulse)).failures:
        await _send(instance, "/fail", Report(status="failing", failed={"scan": f"It has stopped: {pulse.fault}"}))
    else:
        await announce(instance, maintenance or "It was asked to stop", UNPLANNED if maintenance else None)


async def alarm(config: Config, scrubber: Scrubber, check: str, cause: str) -> bool:
    with suppress(StellwerkError):
        await Monitor(config, scrubber, Http()).ping("/fail", Report(status="failing", failed={check: cause}))
        return True
    return False


async def _send(
    instance: Instance, signal: Literal["", "/fail", "/log"], report: Report, *, pause: bool = False
) -> str | None:
    monitor, failure = _monitor(instance), None
    with suppress(StoreError):
        report = report.model_copy(update={"instance": await asyncio.to_thread(instance_id, instance.db)})
    lack = "The heartbeat does not arrive"
    try:
        await monitor.ping(signal, report)
        if pause and monitor.settings.api_key:
            lack = "The heartbeat's check is not paused"
            await monitor.pause()
    except StellwerkError as error:
        failure = (Unreachable if isinstance(error, Unreachable) else StellwerkError)(f"{lack}: {error}")
    with suppress(StoreError):  # which the scanner reports
        await instance.db.write(partial(_note, instance, report.short(instance.scrubber), failure))
    return str(failure) if failure else None


def _note(instance: Instance, report: Report, failure: StellwerkError | None, tx: Connection) -> None:
    last = state.get(tx, _LAST) or {"version": 1, "sent_at": None, "misses": 0, "told": False}
    last |= {"status": report.status, "failed": report.failed}
    if failure is None:
        last |= {"sent_at": instance.clock().isoformat(), "error": None, "misses": 0, "told": False}
        instance.alerts.resolve(tx, "heartbeat", "ping")
    else:
        last |= {"error": instance.scrubber.text(str(failure)), "misses": last["misses"] + 1}
        if not last["told"] and (last["misses"] >= PATIENCE or not isinstance(failure, Unreachable)):
            instance.alerts.report(tx, "heartbeat", "ping", str(failure))
            last["told"] = True
    state.put(tx, _LAST, last)


def status(instance: Instance) -> dict[str, Any]:
    """What was last sent, and where."""
    monitor, server = _monitor(instance), None
    with suppress(StellwerkError):  # the beat's own error says why
        server = monitor.url.host
    with instance.db.reading() as connection:
        last, maintenance = state.get(connection, _LAST) or {}, planned(instance, connection)
    shown = {name: last.get(name) for name in ("status", "sent_at", "error")}
    return shown | {"server": server, "failed": last.get("failed", {}), "maintenance": maintenance}


async def check(instance: Instance) -> str:
    """A log entry changes no check's state."""
    monitor = _monitor(instance)
    await monitor.ping("/log", Report(status="test", reason="stellwerk doctor"))
    if monitor.settings.api_key:
        await monitor.find_check()
    return f"{monitor.url.host} takes its pings" + (", and knows api_key." if monitor.settings.api_key else ".")
