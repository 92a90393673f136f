"""[sentry]: each crash goes to a server that speaks Sentry's protocol."""

import threading
from contextlib import ExitStack
from typing import Any
from uuid import uuid4

from stellwerk.base import crashes
from stellwerk.base.errors import UsageError
from stellwerk.base.extras import require
from stellwerk.brakes.instance import Instance
from stellwerk.features.telemetry.outlet import MOST_WAITING, Outlet, member_of
from stellwerk.features.telemetry.repeats import Repeats
from stellwerk.features.telemetry.settings import SentrySettings, checked_dsn

MOST_REPORTS_WAITING = 100  # each keeps its frames alive
Report = tuple[dict[str, Any], BaseException | None]


class Sentry(Outlet[SentrySettings, Report]):
    section = "sentry"
    what = "Error reports cannot be delivered."
    most_items = 1

    def __init__(self, instance: Instance) -> None:
        super().__init__(instance)
        self._repeats = Repeats(instance.home.logs / "reported")
        self._counting = threading.Lock()

    def attach(self, settings: SentrySettings, until: ExitStack) -> None:
        until.enter_context(member_of(crashes.listeners, self._hear))
        self.dsn(settings)

    def dsn(self, settings: SentrySettings) -> str:
        require("watch", "[sentry]", "sentry_sdk")
        try:
            return checked_dsn(self.instance.config.reveal(settings.dsn))
        except ValueError as fault:
            raise UsageError(f"{settings.dsn.written}: {fault}") from None

    def event(self, level: str, **tags: str) -> dict[str, Any]:
        """Its id is fixed here, so that the server takes it once however often it is tried."""
        tags["instance"] = self.id
        return {"event_id": uuid4().hex, "timestamp": self.instance.clock().timestamp(), "level": level, "tags": tags}

    def _hear(self, crash: crashes.Crash) -> None:
        with self._counting:
            admitted = self._repeats.admits(crash.error, self.instance.clock())
        if admitted:
            event = self.event("fatal" if crash.fatal else "error", where=crash.where, **crash.about)
            self.put((event, crash.error), MOST_WAITING // MOST_REPORTS_WAITING)
            if crash.fatal:
                self.flush()

    def deliver(self, settings: SentrySettings, items: list[Report]) -> None:
        dsn, scrubber = self.dsn(settings), self.instance.scrubber
        from stellwerk.features.telemetry.envelopes import Packer
        from stellwerk.features.telemetry.posting import post

        packer = Packer(dsn, f"stellwerk@{self.version}", settings.environment or "production", self.id, scrubber)
        for event, error in items:
            body = packer.pack(event, error)
            with self.asking():
                post(packer.url, packer.headers, body, scrubber)


async def check(instance: Instance) -> str:
    from stellwerk.features.telemetry.posting import name_of

    sentry, settings = instance.shared(Sentry), instance.settings.section(SentrySettings)
    event = sentry.event("info", where="doctor") | {"message": "A test by stellwerk doctor."}
    await sentry.probe(settings, (event, None))
    return f"{name_of(sentry.dsn(settings))} took a test event."
