"""Keeps the console quick while runs would fill the core."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

AT_ONCE = 4
HOLD_SECONDS = 0.05  # several times the work that so many runs do between two waits


class Pace:
    """Runs go on a few at a time, so that no turn of the event loop is long. Get it with `instance.shared(Pace)`."""

    def __init__(self, _: object) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._ahead = 0
        self._clear = asyncio.Event()

    async def wait(self) -> None:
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
        self._clear.clear()
        try:
            yield
        finally:
            self._ahead -= 1
            if not self._ahead:
                self._clear.set()
