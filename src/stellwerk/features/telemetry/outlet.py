"""What the three share: following the settings, and passing things on from a thread that nothing waits for."""

import asyncio
import logging
import math
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from importlib.metadata import version
from typing import Generic, TypeVar

from sqlalchemy import select

from stellwerk.base.errors import StellwerkError, describe
from stellwerk.brakes.instance import Instance
from stellwerk.store.identity import instance_id
from stellwerk.store.tables import alerts

S = TypeVar("S")
T = TypeVar("T")

MOST_WAITING = 16_000_000  # in characters. Beyond it the oldest are dropped
MOST_IN_A_BATCH = 1_000_000
TRIES_BEFORE_ALERT = 3
LONGEST_PAUSE = 60
GRACE_SECONDS = 3.0  # how old a request may get while the process wants to end
GRACE_WHILE_FAILING = 1.0
MOST_SECONDS_AT_STOP = 10  # with loading libraries and working off a backlog
ALERT = "telemetry"


class Passing(StellwerkError):
    """A fault that is worth another try."""

    def __init__(self, fault: str, seconds: float = 0) -> None:
        super().__init__(fault)
        self.seconds = seconds  # that the receiver asks to be left alone


@contextmanager
def member_of(listeners: list[T], listener: T) -> Iterator[None]:
    listeners.append(listener)
    try:
        yield
    finally:
        listeners.remove(listener)


class Outlet(ABC, Generic[S, T]):
    """`put` only appends. The thread lives while something waits, and loads what is heavy."""

    section: str
    what: str  # as its alert begins
    linger = 0.0  # seconds in which a batch gathers
    most_items = 500

    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.settings: S | None = None
        self.id = instance_id(instance.db)
        self._attached = ExitStack()
        self._following = threading.Lock()
        self._changed = threading.Condition()
        self._waiting: deque[tuple[T, int]] = deque()
        self._size = 0
        self._overflowed = False
        self._working = False
        self._hurry = False
        self._asking_since = math.inf
        self._recording = threading.Lock()
        self._home_is_open = True
        self._failing = False
        instance.closing.callback(self._close)

    @abstractmethod
    def attach(self, settings: S, until: ExitStack) -> None:
        """Begin to listen. Raises if it is plain already that nothing could be delivered."""

    @abstractmethod
    def deliver(self, settings: S, items: list[T]) -> None:
        """Blocks. Whatever waits for the outside stands in `with self.asking()`."""

    @cached_property
    def version(self) -> str:
        return version("stellwerk")

    def follow(self) -> None:
        """Take on the settings as they are now."""
        with self._following:
            if (settings := self.instance.settings.entries(self.section) or None) == self.settings:
                return
            self._attached.close()
            with self._changed:
                earlier, self.settings = self.settings, settings
                self._changed.notify_all()
            if earlier is None:
                self._failing = self._has_alert()
            else:
                self._recovered()
            try:
                if settings is not None:
                    self.attach(settings, self._attached)
            except StellwerkError as error:
                self._failed(str(error))

    def put(self, item: T, size: int = 0) -> None:
        with self._changed:
            self._waiting.append((item, size))
            self._size += size
            while self._size > MOST_WAITING and len(self._waiting) > 1:
                self._size -= self._waiting.popleft()[1]
                self._overflowed = True
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name=self.section, daemon=True).start()

    @contextmanager
    def asking(self) -> Iterator[None]:
        self._asking_since = time.monotonic()
        try:
            yield
        finally:
            self._asking_since = math.inf

    async def probe(self, settings: S, item: T) -> None:
        """For `doctor`. Errors may be so rare that nothing else would show an outage to be over."""
        await asyncio.to_thread(self.deliver, settings, [item])
        if self._failing:
            await asyncio.to_thread(self._recovered)

    def flush(self) -> None:
        """For the end of the process: each batch gets one more try, within a bounded time."""
        latest = time.monotonic() + MOST_SECONDS_AT_STOP
        with self._changed:
            self._hurry = True
            self._changed.notify_all()
            while self._working:
                grace = GRACE_WHILE_FAILING if self._failing else GRACE_SECONDS
                if time.monotonic() > min(latest, self._asking_since + grace):
                    break
                self._changed.wait(0.05)
            unfinished = self._working
        if unfinished:
            self._failed("It had not answered when the process ended.")

    def _close(self) -> None:
        """It stays attached, for the crash of a command that has closed the home."""
        self.flush()
        with self._recording:
            self._home_is_open = False

    def _work(self) -> None:
        while batch := self._next_batch():
            try:
                self._deliver_patiently(batch)
            except Exception as error:  # noqa: BLE001 - a worker's edge: the fault becomes an alert
                self._failed(str(error) if isinstance(error, StellwerkError) else describe(error))
                if self._hurry:
                    with self._changed:
                        self._waiting.clear()
                        self._size = 0

    def _next_batch(self) -> list[T]:
        batch: list[T] = []
        with self._changed:
            if self._waiting:
                self._changed.wait_for(lambda: self._hurry or len(self._waiting) >= self.most_items, self.linger)
            before = self._size
            while self._waiting and len(batch) < self.most_items and before - self._size < MOST_IN_A_BATCH:
                item, size = self._waiting.popleft()
                batch.append(item)
                self._size -= size
            self._working = bool(batch)
            self._changed.notify_all()
        return batch

    def _deliver_patiently(self, batch: list[T]) -> None:
        tries = 0
        while (settings := self.settings) is not None:
            try:
                self.deliver(settings, batch)
            except Passing as fault:
                if self._hurry:
                    raise
                if (tries := tries + 1) >= TRIES_BEFORE_ALERT:
                    self._failed(str(fault))
                pause = max(fault.seconds, min(LONGEST_PAUSE, 2 ** min(tries, 10) / 4))
                with self._changed:
                    self._changed.wait_for(lambda: self._hurry or self.settings is not settings, pause)
            else:
                if self._failing:
                    self._recovered()
                if self._overflowed:
                    self._overflowed = False
                    self._report("dropped", f"[{self.section}] could not keep up, so the oldest were dropped.")
                return

    def _has_alert(self) -> bool:
        with self.instance.db.reading() as connection:
            known = select(alerts.c.id).filter_by(key=f"{ALERT}:{self.section}:failing")
            return connection.scalar(known) is not None

    def _failed(self, cause: str) -> None:
        """One alert stands for an outage, however long it lasts and whichever processes meet it."""
        if not self._failing:
            self._failing = True
            self._report("failing", f"{self.what} {cause} Check [{self.section}] with: stellwerk doctor")

    def _report(self, subject: str, text: str) -> None:
        with self._recording:
            if not self._home_is_open:
                return
            is_unseen = self._hurry  # no screen listens any more
            try:
                with self.instance.db.transaction() as tx:
                    self.instance.alerts.report(tx, ALERT, f"{self.section}:{subject}", text)
            except StellwerkError:
                is_unseen = True
        if is_unseen:
            logging.getLogger("stellwerk").warning("%s", text)

    def _recovered(self) -> None:
        with self._recording, suppress(StellwerkError):
            if self._home_is_open:
                with self.instance.db.transaction() as tx:
                    self.instance.alerts.resolve(tx, ALERT, f"{self.section}:failing")
            self._failing = False
