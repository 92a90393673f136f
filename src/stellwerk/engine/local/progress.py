"""Reporting on long work, and giving it up when asked to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Event

from stellwerk.base.errors import StellwerkError
from stellwerk.base.events import Events, Progress


@dataclass(frozen=True)
class Reporter:
    events: Events
    stop: Event

    def check(self) -> None:
        if self.stop.is_set():
            raise StellwerkError("Stopped.")

    @contextmanager
    def bar(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        """Yields the function that advances the bar. The bar ends exactly once, however the work ends."""
        total, done = max(total, 1), 0

        def advance(amount: int) -> None:
            nonlocal done
            self.check()
            done += amount
            self.events.emit(Progress(label, min(done, total - 1), total))

        advance(0)
        try:
            yield advance
        finally:
            self.events.emit(Progress(label, total, total))
