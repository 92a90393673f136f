"""The two periodic looks."""

import asyncio
import threading
from pathlib import Path

from stellwerk.base.errors import StellwerkError
from stellwerk.base.text import spell_size
from stellwerk.brakes.instance import Instance
from stellwerk.store.faults import RESERVE_BYTES, RESERVE_FILES, Room

_LOW_BYTES = 1_000_000_000
_LOW_FILES = 10_000
_ALERT = ("disk", "low")


def _shortage(folder: Path, *, slack: float = 1) -> str | None:
    """The words change only when the room has shrunk to a tenth, so that a dismissed alert comes back just then."""
    room = Room.at(folder)
    low = min(_LOW_BYTES, max(room.total // 10, 2 * RESERVE_BYTES))
    if room.total and room.free < low * slack:
        under = low // 10 if room.free < low // 10 else low
        left = f"about {spell_size(under)} or less is free. Stellwerk stops at {spell_size(RESERVE_BYTES)}"
    elif room.files is not None and room.files < min(_LOW_FILES, room.all_files // 10) * slack:
        left = f"it is running out of inodes (see: df -i). Stellwerk stops with {RESERVE_FILES} left"
    else:
        return None
    return f"The disk of {folder} is nearly full: {left}. Delete what is not needed, such as old backups."


def watch_disk(instance: Instance) -> None:
    folder = instance.home.data
    with instance.db.transaction() as tx:
        if text := _shortage(folder):
            instance.alerts.report(tx, *_ALERT, text, lasting=True)
        elif not _shortage(folder, slack=1.2):  # or a disk that hovers at the line would alert again and again
            instance.alerts.resolve(tx, *_ALERT)


async def check_disk(instance: Instance) -> str:
    if text := _shortage(instance.home.data):
        raise StellwerkError(text)
    return f"{spell_size(Room.at(instance.home.data).free)} free."


async def check_database(instance: Instance) -> None:
    """Damage becomes the database's fault, which stops the scanner."""
    unwanted = threading.Event()
    try:
        await asyncio.to_thread(instance.db.damage, unwanted.is_set)
    finally:
        unwanted.set()
