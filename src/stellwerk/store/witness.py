"""What a home remembers of its database, outside of it.

SQLite takes a missing or empty file for a new database, and a damaged write-ahead log for a shorter one. Either way
the engine would forget what it has done, and do it again. So stellwerk.mark holds the number of the latest audit entry,
written after its commit. stellwerk.damaged tells other processes, and the next start, that damage was found.
"""

import os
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

    def damaged(self, what: str) -> faults.Fault:
        return faults.damaged(self._database, what, self._ways_back())

    def before_opening(self) -> int | None:
        """The least number of audit entries that the file must have. None for a database that was never used."""
        used = self._mark.exists() or _size(Path(f"{self._database}-wal"))
        size = _size(self._database)
        if used and not size:
            raise self.damaged(f"is {'missing' if size is None else 'empty'}, though this home has been used")
        if not self._mark.exists():
            return None
        with suppress(OSError, ValueError):
            version, inode, entries = map(int, self._mark.read_bytes().split())
            if (version, inode) == (_VERSION, self._database.stat().st_ino):  # a restored database is another file
                return entries
        return 0

    def lost(self, entries: int, least: int) -> faults.Fault:
        fault = self.damaged(
            f"has lost its latest changes: its audit log ends at entry {entries:,}, and had {least:,}. "
            "Its write-ahead log was damaged or deleted, or an older copy was written over it"
        )
        instead = (
            f"Or go on without those changes: delete {self._mark} and run `stellwerk halt` at once, "
            "since whatever they recorded may happen again."
        )
        return faults.Fault(fault.cause, fault.headline, f"{fault.rest}\n{instead}")

    def note(self, entries: int) -> None:
        """In place and without waiting for the disk: a mark that lags behind only proves less."""
        if self._inode is None:
            self._inode = self._database.stat().st_ino
        if entries != self._noted:
            with suppress(OSError), open(os.open(self._mark, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
                file.write(f"{_VERSION} {self._inode:40} {entries:20}\n".encode())
            self._noted = entries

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


def _size(path: Path) -> int | None:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return None
