"""Telling the other processes what happens in this one's runs, and waking the scanner wherever it is."""

import json
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple, replace

from stellwerk.base import events
from stellwerk.base.errors import StellwerkError
from stellwerk.base.ids import new_id
from stellwerk.board.scanner import WAKE
from stellwerk.brakes.instance import Instance
from stellwerk.store.postgres.listening import MOST_BYTES, say

_TOPIC = "events"
_LINGER_SECONDS = 0.05  # so that words go in batches
_LAST_SECONDS = 3  # for which a process that ends waits for its last batch
_BACKLOG = 20_000
_PIECE = MOST_BYTES - 100
_KINDS = {name: kind for kind, name in events.NAMES.items()}


class Relay:
    """Get it with `instance.shared(Relay)`. Nothing is sent twice, so a batch that meets an outage is lost."""

    def __init__(self, instance: Instance) -> None:
        self._db = instance.db
        self._name = new_id("", 16)
        self._waiting = deque[events.Event | None](maxlen=_BACKLOG)  # None wakes the scanner
        self._bell, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._send_on, name="relay", daemon=True)
        self._thread.start()
        instance.closing.callback(self._close)
        instance.closing.enter_context(instance.events.listening(self._add))
        instance.home.on_wake.append(self._add)
        instance.closing.callback(instance.home.on_wake.remove, self._add)

    def _add(self, event: events.Event | None = None) -> None:
        if not isinstance(event, events.Notice | events.Progress):
            self._waiting.append(event)
            self._bell.set()

    def _close(self) -> None:
        self._closed.set()
        self._bell.set()
        self._thread.join(_LAST_SECONDS)

    def _send_on(self) -> None:
        while self._waiting or not self._closed.is_set():
            if not self._closed.is_set():
                self._bell.wait()
            self._closed.wait(_LINGER_SECONDS)
            self._bell.clear()
            if batch := [self._waiting.popleft() for _ in range(len(self._waiting))]:
                with suppress(StellwerkError):
                    self._send(batch)

    def _send(self, batch: list[events.Event | None]) -> None:
        """The messages of one transaction arrive together and in order. NOTIFY needs none that writes."""
        told = [[events.NAMES[type(each)], *astuple(each)] for each in _joined(filter(None, batch))]
        text = json.dumps(told, separators=(",", ":")) if told else ""
        with self._db.reading() as connection:
            for start in range(0, len(text), _PIECE):
                say(connection, _TOPIC, f"{self._name} {start} {len(text)} {text[start : start + _PIECE]}")
            if None in batch:
                say(connection, WAKE)

    @contextmanager
    def hearing(self, listener: events.Listener) -> Iterator[None]:
        """The events of the other processes' runs, on a thread of its own."""
        text = ""

        def hear(message: str | None) -> None:
            nonlocal text
            if message is None or message.startswith(self._name):
                return
            _, start, length, piece = message.split(" ", 3)
            text = piece if start == "0" else text + piece
            if len(text) == int(start) + len(piece) == int(length):
                for name, *values in json.loads(text):
                    listener(_KINDS[name](*values))

        with self._db.hearing(_TOPIC, hear):
            yield


def _joined(batch: Iterator[events.Event]) -> list[events.Event]:
    """A run's words in a row become one event."""
    joined, latest = list[events.Event](), dict[str, int]()
    for event in batch:
        run = getattr(event, "run", "")
        before = joined[latest[run]] if run in latest else None
        if isinstance(event, events.TextArrived) and isinstance(before, events.TextArrived):
            joined[latest[run]] = replace(before, text=before.text + event.text)
        else:
            latest[run] = len(joined)
            joined.append(event)
    return joined
