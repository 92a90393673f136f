"""Starting a sync, from the scanner or a command, and telling a person how it went."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from stellwerk.base.clock import spell_duration
from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.events import Progress
from stellwerk.base.home import SETTINGS_FILE
from stellwerk.brakes.audit import Stamp
from stellwerk.brakes.instance import Instance
from stellwerk.features.mirror import configured, layout, progress
from stellwerk.features.mirror.rows import Rows
from stellwerk.features.mirror.server import MirrorError, Server
from stellwerk.features.mirror.settings import MirrorSettings
from stellwerk.features.mirror.syncing import Diverged, OnProgress, Sync, Wish, require_same_chain
from stellwerk.store import changes, identity
from stellwerk.store.locks import Lock

UNSET = f'{SETTINGS_FILE} names no mirror. Under [mirror], add url = "mysql://USER@HOST/NAME".'


def required(instance: Instance) -> MirrorSettings:
    if (settings := configured(instance)) is None:
        raise UsageError(UNSET)
    return settings


def _server(instance: Instance, settings: MirrorSettings) -> Server:
    return Server(settings, instance.config, instance.home.root)


def _turn(instance: Instance) -> Lock:
    return instance.presence.lock("processes/mirror")


def sync_mirror(instance: Instance) -> Coroutine[Any, Any, None] | None:
    """The job. It leaves its turn out while another sync is under way."""
    if (settings := configured(instance)) is None:
        return None
    server = _server(instance, settings)

    def work() -> None:
        if (turn := _turn(instance)).acquire(0):
            with turn, suppress(StellwerkError):  # it is on record
                _attempt(instance, settings, server, Wish(unasked=True), lambda *_: None)

    return server.aside(work)


async def sync(instance: Instance, person: str, wish: Wish, *, as_new: bool = False) -> dict[str, Any]:
    """The command. It waits for its turn."""
    server, label = _server(instance, settings := required(instance)), "Copying to the mirror"
    shown = False

    def show(done: int, total: int) -> None:
        nonlocal shown
        shown = True
        instance.events.emit(Progress(label, done, total))

    def work() -> int:
        turn = _turn(instance)
        while not turn.is_held:
            server.go_on()
            turn.acquire(0.2)
        try:
            if as_new or wish.overwrite:
                _record_choice(instance, person, as_new=as_new)
            return _attempt(instance, settings, server, wish, show)
        finally:
            turn.release()

    try:
        sent = await server.aside(work)
    finally:
        if shown:
            show(1, 1)
    return await asyncio.to_thread(progress.status, instance, settings) | {"sent": sent}


def _record_choice(instance: Instance, person: str, *, as_new: bool) -> None:
    with instance.db.transaction() as tx:
        if as_new:
            was, now = identity.instance_id_in(tx), identity.renew(tx)
            instance.audit.append(tx, "mirror.as_new", Stamp(person), was=was, instance_id=now)
        else:
            instance.audit.append(tx, "mirror.overwrite", Stamp(person))


def _attempt(instance: Instance, settings: MirrorSettings, server: Server, wish: Wish, show: OnProgress) -> int:
    tables = progress.switch_on(instance, settings)
    try:
        instance.config.open_secrets()
        with server.connected():
            sync = Sync(instance, server, tables, show)
            sent = sync.run(wish)
            if _resolve_alerts(instance):
                sent = sync.run(Wish())
    except StellwerkError as error:
        if not server.is_cut:
            _report(instance, settings, error)
        raise
    return sent


def _resolve_alerts(instance: Instance) -> bool:
    """Says whether there was any."""
    with instance.db.transaction() as tx:
        before = changes.head(tx)
        for subject in progress.ALERTS:
            instance.alerts.resolve(tx, "mirror", subject)
        return changes.head(tx) != before


def _report(instance: Instance, settings: MirrorSettings, error: StellwerkError) -> None:
    lag = progress.status(instance, settings)["lag_seconds"]
    with instance.db.transaction() as tx:
        progress.update(tx, error=instance.scrubber.text(str(error)))
        if isinstance(error, Diverged):
            instance.alerts.report(tx, "mirror", "diverged", str(error), lasting=True)
        elif lag >= settings.alert_after.total_seconds():
            text = f"The mirror is more than {spell_duration(settings.alert_after)} behind. The changes are kept here "
            instance.alerts.report(
                tx, "mirror", "behind", f"{text}until it is back. See: stellwerk mirror status", lasting=True
            )


async def check(instance: Instance) -> str:
    """It writes nothing to the mirror."""
    if (settings := configured(instance)) is None:
        return "No mirror is configured."
    server, status = _server(instance, settings), await asyncio.to_thread(progress.status, instance, settings)

    def look() -> str:
        with server.connected():
            if server.enter() and {"audit_log", "mirror_pieces"} <= (found := layout.present(server)).keys():
                head = Rows(server, found, {}, status["instance_id"]).audit_head()
                with instance.db.reading() as connection:
                    require_same_chain(connection, server, status["instance_id"], head)
            return server.version

    reached = (
        f"Connected to {server.address} ({await server.aside(look)}), {'with' if server.uses_tls else 'without'} TLS."
    )
    if status["error"] or status["lag_seconds"] >= settings.alert_after.total_seconds():
        fault = status["error"] or f"It is more than {spell_duration(settings.alert_after)} behind."
        raise MirrorError(f"{reached} But the last sync did not catch up. {fault} Run: stellwerk mirror sync")
    return f"{reached} " + (f"{status['pending']:,} changes wait." if status["last_synced_at"] else "Not yet synced.")
