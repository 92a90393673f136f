"""A log file that several processes append to and rotate.

Each holds it open only under a lock, and never while it renames it, which Windows would refuse.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

CURRENT = "stellwerk.jsonl"
LOCK_SECONDS = 30


def append(folder: Path, lines: Iterable[bytes], most_bytes: int, keep: int) -> None:
    """Raises OSError, and then leaves no half line."""
    folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder / ".lock", timeout=LOCK_SECONDS):
        size, chunk = (folder / CURRENT).stat().st_size if (folder / CURRENT).exists() else 0, bytearray()
        for line in lines:
            if size and size + len(line) > most_bytes:
                _write(folder / CURRENT, chunk)
                with suppress(PermissionError):  # on Windows, while a reader has it open. The next batch tries again
                    _rotate(folder, keep)
                size, chunk = 0, bytearray()
            chunk += line
            size += len(line)
        _write(folder / CURRENT, chunk)


def _write(path: Path, chunk: bytearray) -> None:
    with path.open("ab", buffering=0) as file:
        start, written = file.tell(), 0
        try:
            while written < len(chunk):
                written += file.write(chunk[written:])
        except OSError:
            with suppress(OSError):
                file.truncate(start)
            raise


def _rotate(folder: Path, keep: int) -> None:
    """The current file moves first, so that no older one is given up for a rotation that cannot happen."""

    def numbered(number: int) -> Path:
        return folder / f"stellwerk.{number}.jsonl"

    if not numbered(0).exists():  # else the last rotation broke off, and is finished now
        (folder / CURRENT).rename(numbered(0))
    found = (re.fullmatch(r"stellwerk\.(0|[1-9][0-9]*)\.jsonl", file.name) for file in folder.iterdir())
    for number in sorted((int(each[1]) for each in found if each), reverse=True):
        if number >= keep:
            numbered(number).unlink()
        elif all(numbered(lower).exists() for lower in range(number)):  # a gap takes up those below it
            numbered(number).rename(numbered(number + 1))
