"""Which processes are alive.

A process that has the home open keeps a file locked. The system frees the lock when the process ends, however it ends,
so neither a reused process id, a suspended machine nor a long pause can make a live process look dead.
Other machines cannot be trusted to see that lock, so with a shared database a lease decides (`postgres/leases.py`).
"""

import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from stellwerk.base.ids import new_id
from stellwerk.store.locks import Lock, LockedFile

if TYPE_CHECKING:
    from filelock import BaseFileLock

    from stellwerk.store.database import Database
    from stellwerk.store.postgres.leases import Lease

NOBODY = "restored"  # no process has this name, so its claims are settled as after a crash
QUEUED = "queued"  # stands for the process of a run that waits for a worker, which only a shared database has


class Presence:
    _here: ClassVar[set[str]] = set()

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._name = new_id("", 16)
        self._held: BaseFileLock | None = None
        self._guard = threading.Lock()
        self.lease: Lease | None = None

    def join(self, db: "Database") -> None:
        self.lease = db.join(self._name, self._folder, self._has_ended)

    def lock(self, name: str) -> Lock:
        return self.lease.lock(name) if self.lease else LockedFile(self._folder.parent / f"{name}.lock")

    def announce(self) -> str:
        """This process's name, to be stored with a claim."""
        with self._guard:
            if self._held is None:
                self._folder.mkdir(exist_ok=True)
                (lock := self._lock(self._name)).acquire()
                self._held = lock
                self._here.add(self._name)
        return self._name

    @classmethod
    def is_here(cls, name: str) -> bool:
        return name in cls._here

    def others(self) -> list[str]:
        """The other processes that are alive."""
        names = (path.name for path in self._folder.iterdir() if "." not in path.name)
        alive = {*filter(self._is_locked, names), *(self.lease.everyone() if self.lease else ())}
        return [name for name in alive if not self.is_here(name)]

    def is_alive(self, name: str) -> bool:
        if self.lease:
            return name in (QUEUED, self._name) or self.lease.is_alive(name)
        return self._is_locked(name)

    def _has_ended(self, name: str) -> bool:
        with suppress(OSError):
            return (self._folder / name).exists() and not self._is_locked(name)
        return False

    def _is_locked(self, name: str) -> bool:
        if name == self._name or self.is_here(name):
            return True
        if not (self._folder / name).exists():
            return False
        from filelock import Timeout

        try:
            with self._lock(name).acquire(blocking=False), suppress(OSError):
                (self._folder / name).unlink()  # while it is locked, as its process may be just about to lock it
        except Timeout:
            return True
        return False

    def _lock(self, name: str) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self._folder / name, thread_local=False)

    def close(self) -> None:
        if self.lease and self.lease.name == self._name:
            self.lease.close()
        if self._held is not None:
            self._held.release()
            self._here.discard(self._name)
            with suppress(OSError):
                (self._folder / self._name).unlink()
