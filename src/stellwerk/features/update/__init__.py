"""Signed releases, and updating to one. Nothing here runs unless a person asks."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Any

from stellwerk.features import Feature

if TYPE_CHECKING:
    from stellwerk.brakes.instance import Instance

NAME = "stellwerk"

feature = Feature(settings={"update": f"{__name__}.settings:UpdateSettings"})


def status(instance: "Instance") -> dict[str, Any]:
    """Asks no server."""
    from importlib.metadata import version

    from stellwerk.features.update.settings import UpdateSettings

    settings = instance.settings.section(UpdateSettings)
    return {"version": version(NAME), "channel": settings.channel, "feed_set": settings.feed is not None}


@contextmanager
def program_in_use() -> Iterator[None]:
    """A shared lock on the Python environment, by which the update of another home sees this process."""
    with ExitStack() as held:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # a file system without locks
                held.callback(os.close, folder := os.open(sys.prefix, os.O_RDONLY))
                fcntl.flock(folder, fcntl.LOCK_SH | fcntl.LOCK_NB)
        yield
