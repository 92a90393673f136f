"""What `up`, `worker` and `code-worker` tell systemd while their scanner runs."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from stellwerk.base import systemd

if TYPE_CHECKING:
    from stellwerk.board.scanner import Scanner


@contextmanager
def ready(scanner: "Scanner", status: str) -> Iterator[None]:
    """Inside the event loop. The watchdog is fed until the block ends, unless the loop or a scan is stuck."""
    systemd.notify("READY=1", f"STATUS={status}")
    seconds = systemd.watchdog_seconds()
    feeding = asyncio.create_task(_feed(scanner, seconds)) if seconds else None
    try:
        yield
    finally:
        if feeding:
            feeding.cancel()


async def _feed(scanner: "Scanner", seconds: float) -> None:
    while True:
        if scanner.scan_began is None or time.monotonic() - scanner.scan_began < seconds:
            systemd.notify("WATCHDOG=1")
        await asyncio.sleep(seconds / 4)


def stop(scanner: "Scanner") -> None:
    """Only for the end of the process. After STOPPING, systemd takes no READY, so a maintenance must not send it."""
    systemd.notify("STOPPING=1", "STATUS=Letting the runs finish")
    scanner.stop()
