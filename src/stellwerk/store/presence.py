"""Which processes are alive.

A process that holds claims keeps a file locked. The system frees the lock when the process ends, however it ends,
so neither a reused process id, a suspended machine nor a long pause can make a live process look dead.
"""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from stellwerk.base.ids import new_id

if TYPE_CHECKING:
    from filelock import BaseFileLock


class Presence:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._name = new_id("", 16)
        self._held: BaseFileLock | None = None
        self._guard = threading.Lock()

    def announce(self) -> str:
        """This process's name, to be stored with a claim."""
        with self._guard:
            if self._held is None:
                self._folder.mkdir(exist_ok=True)
                self._held = self._lock(self._name)
                self._held.acquire()
        return self._name

    def is_alive(self, name: str) -> bool:
        if name == self._name:
            return True
        if not (self._folder / name).exists():
            return False
        from filelock import Timeout

        try:
            with self._lock(name).acquire(blocking=False):
                pass
        except Timeout:
            return True
        (self._folder / name).unlink(missing_ok=True)
        return False

    def _lock(self, name: str) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self._folder / name, thread_local=False)

    def close(self) -> None:
        if self._held is not None:
            self._held.release()
            (self._folder / self._name).unlink(missing_ok=True)
