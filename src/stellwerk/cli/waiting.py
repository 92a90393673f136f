"""Running async work from a command, with signals turned into an orderly stop."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from stellwerk.base.errors import StellwerkError

T = TypeVar("T")
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Stopped(StellwerkError):
    """The person pressed Ctrl-C, or the process was asked to end."""


class Waiter:
    """One event loop for all that a command waits for, so that connections last from one wait to the next."""

    def __init__(self, finish: Callable[[], Awaitable[object]]) -> None:
        self._runner: asyncio.Runner | None = None
        self._finish = finish

    def wait(self, work: Awaitable[T], on_signal: Callable[[], object] | None = None) -> T:
        """Ctrl-C and SIGTERM call `on_signal`, or else cancel the work, which then records its end."""

        async def main() -> T:
            task, loop = asyncio.ensure_future(work), asyncio.get_running_loop()
            with suppress(NotImplementedError):
                for number in _SIGNALS:
                    loop.add_signal_handler(number, on_signal or task.cancel)
            try:
                return await task
            except asyncio.CancelledError:
                raise Stopped("Stopped.") from None
            finally:
                with suppress(NotImplementedError):
                    for number in _SIGNALS:
                        loop.remove_signal_handler(number)

        self._runner = self._runner or asyncio.Runner()
        return self._runner.run(main())

    def close(self) -> None:
        if self._runner is not None:
            with self._runner:
                self.wait(self._finish())
