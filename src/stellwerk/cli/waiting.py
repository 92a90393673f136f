"""Running async work from a command, with signals turned into an orderly stop."""

import asyncio
import signal
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from stellwerk.base.errors import StellwerkError

T = TypeVar("T")
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


asked_to_stop = False  # known at once, even while the loop is held up


class Stopped(StellwerkError):
    """The person pressed Ctrl-C, or the process was asked to end."""


def _note_stop(*_: object) -> None:
    global asked_to_stop
    asked_to_stop = True


@contextmanager
def _handled(handler: Callable[[], object]) -> Iterator[None]:
    loop = asyncio.get_running_loop()
    with ExitStack() as undo:
        for number in _SIGNALS:
            try:
                loop.add_signal_handler(number, handler)
                undo.callback(loop.remove_signal_handler, number)
                signal.signal(number, _note_stop)  # in place of the loop's own, which does nothing
            except NotImplementedError:  # on Windows
                before = signal.signal(number, lambda *_: loop.call_soon_threadsafe(handler))
                undo.callback(signal.signal, number, before)
        yield


class Waiter:
    """One event loop for all that a command waits for, so that connections last from one wait to the next."""

    def __init__(self, finish: Callable[[], Awaitable[object]]) -> None:
        self._runner: asyncio.Runner | None = None
        self._finish = finish

    def wait(self, work: Awaitable[T], on_signal: Callable[[], object] | None = None) -> T:
        """Ctrl-C and SIGTERM call `on_signal`, or else cancel the work, which then records its end."""

        async def main() -> T:
            task = asyncio.ensure_future(work)
            try:
                with _handled(on_signal or task.cancel):
                    return await task
            except asyncio.CancelledError:
                raise Stopped("Stopped.") from None

        self._runner = self._runner or asyncio.Runner()
        return self._runner.run(main())

    def close(self) -> None:
        if self._runner is not None:
            with self._runner:
                self.wait(self._finish())
