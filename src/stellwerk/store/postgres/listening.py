"""What other processes say through NOTIFY, heard on one connection and one thread."""

import selectors
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import psycopg
from sqlalchemy import Connection, func, select

from stellwerk.base.crashes import crashed

CHANNEL = "stellwerk"
MOST_BYTES = 7900  # of one message
_AGAIN_SECONDS = 0.5

Hearer = Callable[[str | None], object]


def say(connection: Connection, topic: str, message: str = "") -> None:
    """It is heard once the transaction has committed."""
    connection.execute(select(func.pg_notify(CHANNEL, f"{topic} {message}")))


class Listener:
    def __init__(self, connect: Callable[[], psycopg.Connection[Any]]) -> None:
        self._connect = connect
        self._hearers: list[tuple[str, Hearer]] = []
        self._thread = threading.Thread(target=self._listen, name="listener", daemon=True)
        self._starting = threading.Lock()
        self._closed = threading.Event()

    @contextmanager
    def hearing(self, topic: str, hear: Hearer) -> Iterator[None]:
        """`hear` must not block. It is given None after each connecting, since messages may have been missed before."""
        self._hearers.append((topic, hear))
        with self._starting:
            if self._thread.ident is None:
                self._bell, self._ear = socket.socketpair()
                self._thread.start()
        try:
            yield
        finally:
            self._hearers.remove((topic, hear))

    def _listen(self) -> None:
        with closing(self._ear):
            while not self._closed.is_set():
                with suppress(psycopg.Error), self._connect() as connection:
                    self._follow(connection)
                self._closed.wait(_AGAIN_SECONDS)

    def _follow(self, connection: psycopg.Connection[Any]) -> None:
        connection.execute(f"LISTEN {CHANNEL}")
        self._tell(None, None)
        with selectors.DefaultSelector() as selector:
            for source in (connection.fileno(), self._ear):
                selector.register(source, selectors.EVENT_READ)
            while not self._closed.is_set():
                for each in connection.notifies(timeout=0):
                    topic, _, message = each.payload.partition(" ")
                    self._tell(topic, message)
                selector.select()

    def _tell(self, topic: str | None, message: str | None) -> None:
        for hear in [hear for wanted, hear in tuple(self._hearers) if topic in (None, wanted)]:
            try:
                hear(message)
            except Exception as error:  # noqa: BLE001 - a worker's edge: the others must go on hearing
                crashed("worker", error)

    def close(self) -> None:
        self._closed.set()
        if self._thread.ident is not None:
            self._bell.close()
