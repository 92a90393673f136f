"""Pausing a provider that keeps refusing its key. A changed key is another key, and so is not paused."""

import hashlib

from sqlalchemy import Connection, select

from stellwerk.base.settings import ModelSettings
from stellwerk.brakes.audit import ENGINE, Stamp
from stellwerk.brakes.instance import Instance
from stellwerk.store import state, tables

MAX_REFUSALS = 3
_PREFIX = "refusals:"


class KeyBreaker:
    def __init__(self, instance: Instance, model: ModelSettings, key: str | None) -> None:
        self._instance = instance
        self._where = model.base_url or model.provider
        self._subject = hashlib.sha256(f"{self._where} {key}".encode()).hexdigest()[
            :8
        ]  # too short to confirm a guess of the key

    @property
    def explanation(self) -> str:
        return (
            f"{self._where} refused its key {MAX_REFUSALS} times running, so it is paused. "
            "Set another key, or once the cause is mended: stellwerk resume"
        )

    def is_paused(self, connection: Connection) -> bool:
        return (state.get(connection, _PREFIX + self._subject) or 0) >= MAX_REFUSALS

    def refused(self, tx: Connection, cause: str) -> None:
        count = (state.get(tx, _PREFIX + self._subject) or 0) + 1
        state.put(tx, _PREFIX + self._subject, count)
        text = f"{self.explanation} ({cause})" if count >= MAX_REFUSALS else cause
        self._instance.alerts.report(tx, "provider", self._where, text, lasting=True)
        if count == MAX_REFUSALS:
            self._instance.audit.append(tx, "provider.paused", ENGINE, provider=self._where)

    def accepted(self, tx: Connection) -> None:
        state.put(tx, _PREFIX + self._subject, None)
        self._instance.alerts.resolve(tx, "provider", self._where)


def resume_providers(tx: Connection, instance: Instance, person: str) -> int:
    """Give every provider new tries. Returns how many were paused."""
    counters = tables.state.c.key.startswith(_PREFIX)
    paused = sum(count >= MAX_REFUSALS for count in tx.scalars(select(tables.state.c.value).where(counters)))
    tx.execute(tables.state.delete().where(counters))
    if paused:
        instance.audit.append(tx, "provider.resumed", Stamp(person))
    return paused
