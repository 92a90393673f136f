"""Watching other instances, which send their pings here."""

import asyncio
import hmac
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection

from stellwerk.base.errors import NotFound, StellwerkError, UsageError
from stellwerk.board.pulse import Pulse
from stellwerk.brakes.instance import Instance
from stellwerk.features.heartbeat.pings import Report
from stellwerk.features.heartbeat.settings import NO_KEY, Peer, is_key
from stellwerk.store import state

DEAF_AFTER = timedelta(seconds=150)  # without a sweep of `up`, nobody is taken to listen
_LISTENING = "peers:listening"
_NEW = {"status": "waiting", "failed": {}} | dict.fromkeys(("heard_at", "reason", "until", "instance", "release"))


def _peers(instance: Instance) -> dict[str, Peer]:
    return dict(instance.settings.entries("peers"))


def _known(connection: Connection, name: str) -> dict[str, Any]:
    return {"version": 1} | _NEW | (state.get(connection, f"peer:{name}") or {})


def admit(instance: Instance, key: str, name: str) -> None:
    with suppress(KeyError, StellwerkError):  # `doctor` tells of a key that cannot be had, and a stranger is not told
        right = instance.config.reveal(_peers(instance)[name].key).strip()
        if is_key(right) and hmac.compare_digest(right.encode(), key.encode(errors="replace")):
            return
    raise NotFound("There is no such peer, or that is not its key.")


def _meaning(signal: str, body: bytes) -> Report | None:
    """None for a ping that changes nothing. Anything that speaks the ping API can be a peer."""
    is_status = signal.isascii() and signal.isdecimal() and len(signal) <= 3 and int(signal) <= 255
    if signal not in ("", "fail", "start", "log") and not is_status:
        raise UsageError("A ping ends in its name, or in /fail, /start, /log or an exit status up to /255.")
    report = Report.read(body)
    if signal == "fail" or (is_status and int(signal)):
        said = {"message": body.decode(errors="replace").strip() or "It gives no reason."}
        return (
            report if report and report.status == "failing" and report.failed else Report(status="failing", failed=said)
        )
    if report and report.status in ("maintenance", "shutdown"):
        return report
    if signal in ("start", "log"):
        return None
    return report if report and report.status == "ok" else Report(status="ok")


def hear(instance: Instance, name: str, signal: str, body: bytes) -> None:
    if (report := _meaning(signal, body)) is None:
        return
    report, now, alerts = report.short(instance.scrubber), instance.clock(), instance.alerts
    until = now + timedelta(seconds=report.expected_seconds or 0) if report.status == "maintenance" else None
    with instance.db.transaction() as tx:
        peer = _known(tx, name)
        alerts.resolve(tx, "peer_down", name)
        if report.status == "ok":
            alerts.resolve(tx, "peer_failing", name)
            peer["failed"] = {}
        elif report.status == "failing":
            if report.failed.keys() - peer["failed"].keys():  # the same checks with other figures are no news
                faults = " ".join(f"{check}: {fault}" for check, fault in report.failed.items())
                alerts.resolve(tx, "peer_failing", name)
                alerts.report(tx, "peer_failing", name, f"The peer {name} reports failed checks. {faults}")
            peer["failed"] = report.failed
        peer |= {"status": report.status, "heard_at": now.isoformat(), "until": until and until.isoformat()}
        peer |= {"reason": report.reason, "instance": report.instance, "release": report.version}
        state.put(tx, f"peer:{name}", peer)


def watch_peers(instance: Instance) -> None:
    """Silence counts only while `up` has been there to hear a ping."""
    now, awake_since = instance.clock(), instance.shared(Pulse).awake_since
    with instance.db.transaction() as tx:
        known = state.get(tx, _LISTENING)
        unbroken = known and abs(now - datetime.fromisoformat(known["at"])) <= DEAF_AFTER
        since = datetime.fromisoformat(known["since"]) if unbroken else now
        if awake_since and instance.shared(Pulse).serves:
            since = min(max(since, awake_since), now)
            state.put(tx, _LISTENING, {"version": 1, "since": since.isoformat(), "at": now.isoformat()})
        for name, settings in _peers(instance).items():
            peer = _known(tx, name)
            if peer["status"] not in ("ok", "failing", "maintenance"):
                continue
            latest = max(since, datetime.fromisoformat(peer["until"] or peer["heard_at"]))
            if now - latest > settings.silent_after:
                instance.alerts.report(tx, "peer_down", name, _silence(instance, name, peer))
                state.put(tx, f"peer:{name}", peer | {"status": "overdue" if peer["until"] else "down"})


def _silence(instance: Instance, name: str, peer: dict[str, Any]) -> str:
    at = (
        f"{datetime.fromisoformat(peer['until'] or peer['heard_at']).astimezone(instance.settings.zone):%Y-%m-%d %H:%M}"
    )
    if peer["until"]:
        why = f" ({peer['reason']})" if peer["reason"] else ""
        return f"The peer {name} is not back from its maintenance{why}, which was to end at {at}. Look at its machine."
    return f"The heartbeat of the peer {name} has stopped. It was last heard at {at}. Look at its machine."


def listed(instance: Instance) -> list[dict[str, Any]]:
    with instance.db.reading() as connection:
        known = {name: _known(connection, name) for name in _peers(instance)}
    shown = ("status", "heard_at", "failed", "reason", "until", "instance")
    return [
        {"name": name, "version": peer["release"]} | {key: peer[key] for key in shown} for name, peer in known.items()
    ]


async def check(instance: Instance) -> str:
    for name, settings in _peers(instance).items():
        if not is_key(instance.config.reveal(settings.key)):
            raise StellwerkError(f"[peers.{name}]: {NO_KEY}")
    found = await asyncio.to_thread(listed, instance)
    for peer in found:
        if peer["status"] == "waiting":
            address = f"/webhooks/ping/KEY/{peer['name']}"
            raise StellwerkError(
                f"{peer['name']} has never been heard. Point its heartbeat at {address} of this console."
            )
    told = ", ".join(f"{peer['name']}: {peer['status']}" for peer in found) + "."
    if any(peer["status"] in ("down", "overdue", "failing") for peer in found):
        raise StellwerkError(f"{told} See: stellwerk alerts list")
    return told
