"""Keeps the console quick while runs would fill the core."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

AT_ONCE = 4
HOLD_SECONDS = 0.05  # several times the work that so many runs do between two waits
WATCHED_SECONDS = 600  # after a page. Small groups share fewer commits, which is not worth it while nobody looks


class Pace:
    """Runs go on a few at a time, so that no turn of the event loop is long. Get it with `instance.shared(Pace)`."""

    def __init__(self, _: object) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._ahead = 0
        self._clear = asyncio.Event()
        self._watched_until = 0.0

    async def wait(self) -> None:
        if time.monotonic() > self._watched_until:
            return
        async with self._places:
            if not self._ahead:
                await asyncio.sleep(0)
                return
            with suppress(TimeoutError):
                async with asyncio.timeout(HOLD_SECONDS):
                    await self._clear.wait()

    @contextmanager
    def going_ahead(self) -> Iterator[None]:
        """For what a person waits for. Runs leave it most of the core, and never stand still."""
        self._ahead += 1
        self._watched_until = time.monotonic() + WATCHED_SECONDS
        self._clear.clear()
        try:
            yield
        finally:
            self._ahead -= 1
            if not self._ahead:
                self._clear.set()
