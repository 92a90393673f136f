"""A named lock as a row that goes with its holder's lease. Unlike an advisory lock, it outlasts a restart."""

import math
import time
from typing import TYPE_CHECKING

from stellwerk.base.ids import new_id
from stellwerk.store.faults import StoreError, Unreachable
from stellwerk.store.locks import POLL_SECONDS, Lock

if TYPE_CHECKING:
    from stellwerk.store.postgres.leases import Lease

_TAKE = """
    WITH taken AS (
        INSERT INTO cluster_locks SELECT %(name)s, %(token)s, name, %(note)s FROM cluster_processes
        WHERE name = %(process)s ON CONFLICT DO NOTHING RETURNING token, process
    )
    SELECT * FROM taken UNION ALL SELECT token, process FROM cluster_locks WHERE name = %(name)s
"""
GIVE_BACK = "DELETE FROM cluster_locks WHERE token = ANY(%s)"


class LockedRow(Lock):
    def __init__(self, lease: "Lease", name: str, note: str | None = None) -> None:
        self._lease, self._name, self._note = lease, name, note
        self._token = ""

    def _take(self, seconds: float | None) -> bool:
        lease, deadline = self._lease, time.monotonic() + (math.inf if seconds is None else seconds)
        self._token = token = new_id("", 20)
        asked = {"name": self._name, "token": token, "process": lease.name, "note": self._note}
        try:
            while True:
                found = dict(lease.db.ask(_TAKE, asked, patient=seconds is None))
                lease.check()
                if token in found:
                    return True
                if all(map(lease.is_alive, found.values())):
                    if time.monotonic() >= deadline:
                        return False
                    time.sleep(POLL_SECONDS)
        except Unreachable:
            lease.to_give_back.append(token)  # only the answer may have been lost
            if seconds is None:
                raise
            return False

    def _give_back(self) -> None:
        try:
            self._lease.db.ask(GIVE_BACK, [[self._token]])
        except StoreError:
            self._lease.to_give_back.append(self._token)
