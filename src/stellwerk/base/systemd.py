"""Telling systemd how a service is, by the protocol of sd_notify(3). Outside a unit of Type=notify, nothing is sent."""

import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_VARIABLES = ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID")
_taken: dict[str, str] = {}


def take_over() -> None:
    """Speak for the service from now on. Its variables leave the environment, so that no child inherits them."""
    _taken.update({name: os.environ.pop(name) for name in _VARIABLES if name in os.environ})


def variables() -> dict[str, str]:
    """For the program that replaces this one by exec."""
    return dict(_taken)


def watchdog_seconds() -> float | None:
    """How long this process may go without a WATCHDOG=1."""
    given, is_ours = _taken.get("WATCHDOG_USEC", ""), _taken.get("WATCHDOG_PID") in (None, str(os.getpid()))
    return int(given) / 1e6 or None if given.isdecimal() and is_ours else None


def notify(*messages: str) -> None:
    """Each is one line, such as "READY=1". This never waits and never fails."""
    address = _taken.get("NOTIFY_SOCKET", "")
    if sys.platform == "linux" and address.startswith(("/", "@")):
        lines = "\n".join(" ".join(message.split()) for message in messages)
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            target = "\0" + address[1:] if address.startswith("@") else address
            sender.sendto(lines.encode(errors="replace"), socket.MSG_DONTWAIT, target)


@contextmanager
def waiting(status: str) -> Iterator[None]:
    """For a block that may take any time. It trips neither the watchdog nor the limit on starting."""
    if not _taken:
        yield
        return
    seconds, over = watchdog_seconds() or 60, threading.Event()

    def put_off() -> None:
        while True:
            notify("WATCHDOG=1", f"EXTEND_TIMEOUT_USEC={seconds * 1e6:.0f}")
            if over.wait(seconds / 4):
                return

    notify(f"STATUS={status}")
    (thread := threading.Thread(target=put_off, daemon=True)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()
