"""What a home remembers of its database, outside of it.

SQLite takes a missing or empty file for a new database, and a damaged write-ahead log for a shorter one. Either way
the engine would forget what it has done, and do it again. So stellwerk.mark holds the number of the latest audit entry,
written after its commit. stellwerk.damaged tells other processes, and the next start, that damage was found.
"""

import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from stellwerk.store import faults

_VERSION = 1


class Witness:
    def __init__(self, database: Path, ways_back: Callable[[], str] = str) -> None:
        self._database = database
        self._mark = database.with_suffix(".mark")
        self._flag = database.with_suffix(".damaged")
        self._ways_back = ways_back
        self._inode: int | None = None
        self._noted: int | None = None

    def damaged(self, what: str, *more_ways: str) -> faults.Fault:
        return faults.damaged(self._database, what, "\n".join((self._ways_back(), *more_ways)))

    def before_opening(self) -> int | None:
        """The least number of audit entries that the file must have. None for a database that was never used."""
        used = self._mark.exists() or _size(Path(f"{self._database}-wal"))
        size = _size(self._database)
        if used and not size:
            raise self.damaged(
                f"is {'missing' if size is None else 'empty'}, though this home has been used",
                f"Or start afresh, with no record of what was done: delete {self._database.with_suffix('.*')}",
            )
        if not self._mark.exists():
            return None
        with suppress(OSError, ValueError):
            written = self._mark.read_bytes()
            entries = int(written.rpartition(b" ")[2])
            if written == _line(self._mark.stat().st_ino, entries):
                return entries
        return 0

    def lost(self, entries: int, least: int) -> faults.Fault:
        return self.damaged(
            f"has lost its latest changes: its audit log ends at entry {entries:,}, and had {least:,}. "
            "Its write-ahead log was damaged or deleted, or an older copy was put in its place",
            f"Or go on without those changes: stop the service, delete {self._mark} and run `stellwerk halt` at once, "
            "since whatever they recorded may happen again.",
        )

    def opened(self, entries: int) -> None:
        self._inode = self._database.stat().st_ino
        self.note(entries)

    def note(self, entries: int) -> None:
        """In place and without waiting for the disk: a mark that lags behind only proves less."""
        if entries != self._noted:
            with suppress(OSError):
                file = os.open(self._mark, os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o600)
                try:
                    os.write(file, _line(os.fstat(file).st_ino, entries))
                finally:
                    os.close(file)
            self._noted = entries

    def forget(self) -> None:
        """Before the database is replaced on purpose."""
        self._mark.unlink(missing_ok=True)

    def objection(self) -> faults.Fault | None:
        """Why an open database must not be written any more."""
        if self._inode is None:
            return None
        try:
            now = self._database.stat()
        except FileNotFoundError:
            return self.damaged("was deleted while it was in use")
        except OSError as error:
            return faults.of_system(error)
        if now.st_ino != self._inode or not now.st_size:
            return self.damaged("was replaced or emptied while it was in use")
        return self.damaged("was found damaged by another process") if self.flagged else None

    @property
    def flagged(self) -> bool:
        return os.path.exists(self._flag)

    def flag(self) -> None:
        with suppress(OSError):
            self._flag.touch()

    def unflag(self) -> None:
        self._flag.unlink(missing_ok=True)


def _line(inode: int, entries: int) -> bytes:
    """A mark that was copied, or is read while it is written, must prove nothing: hence its own inode, and the sum."""
    return f"{_VERSION} {zlib.crc32(f'{inode} {entries}'.encode()):08x} {entries:52}\n".encode()


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return None
