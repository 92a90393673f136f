"""The last look before an effect, in a process that other machines may have taken for dead.

Python's audit events tell of every change to a file, child process, new connection and IMAP command, whichever library
makes it. What raises none, as a request on an open connection, calls `check`. Without a fence, all of this is free.
"""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from typing import Any

_CHANGES = ("link", "mkdir", "remove", "rename", "rmdir", "symlink", "truncate")
_EFFECTS = frozenset(("subprocess.Popen", "socket.connect", "imaplib.send", *(f"os.{each}" for each in _CHANGES)))


@dataclass(frozen=True)
class Fence:
    check: Callable[[], None]  # returns only while this process may act
    seconds: float  # of silence, after which it counts as dead
    on_beat: list[Callable[[], object]]  # called many times within them, for as long as it runs


current: Fence | None = None


def check() -> None:
    if fence := current:
        fence.check()


@contextmanager
def behind(fence: Fence) -> Iterator[None]:
    """For the main thread, which after a stop by signal does not go on before it has looked."""
    global current
    _hear_effects()
    with ExitStack() as undo:
        if sys.platform != "win32":
            undo.callback(signal.signal, signal.SIGCONT, signal.signal(signal.SIGCONT, lambda *_: check()))
        current = fence
        try:
            yield
        finally:
            current = None


@cache
def _hear_effects() -> None:
    def hear(event: str, details: tuple[Any, ...]) -> None:
        if event in _EFFECTS or (event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)):
            check()

    sys.addaudithook(hear)
