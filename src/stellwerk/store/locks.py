"""Named locks across processes. A holder that dies, or is taken for dead, loses its lock."""

import asyncio
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path

POLL_SECONDS = 0.02


class Lock(ABC):
    """Two objects of one name exclude each other, also within a process. Any thread may release one.

    Acquiring and releasing may wait for the database, so neither belongs on the event loop.
    """

    is_held = False

    def acquire(self, seconds: float | None = None) -> bool:
        """Says whether it is held, after waiting at most so long. Asking again does no harm."""
        self.is_held = self.is_held or self._take(seconds)
        return self.is_held

    async def try_for(self) -> bool:
        """One attempt from the event loop. A canceled caller sees it through, so that `is_held` is right."""
        attempt = asyncio.ensure_future(asyncio.to_thread(self.acquire, 0))
        try:
            return await asyncio.shield(attempt)
        finally:
            await attempt

    def release(self) -> None:
        if self.is_held:
            self.is_held = False
            self._give_back()

    def __enter__(self) -> None:
        self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    @abstractmethod
    def _take(self, seconds: float | None) -> bool: ...

    @abstractmethod
    def _give_back(self) -> None: ...


class LockedFile(Lock):
    def __init__(self, path: Path) -> None:
        from filelock import FileLock

        self._file = FileLock(path, thread_local=False)

    def _take(self, seconds: float | None) -> bool:
        with suppress(TimeoutError):
            self._file.acquire(-1 if seconds is None else seconds, poll_interval=POLL_SECONDS)
        return self._file.is_locked

    def _give_back(self) -> None:
        self._file.release(force=True)
