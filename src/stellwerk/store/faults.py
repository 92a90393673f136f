"""What keeps a home from being written, told apart by cause. Each message names the way back."""

import errno
import os
import shlex
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import SETTINGS_FILE
from stellwerk.base.text import spell_size

# Below these nothing more is begun, so that what is under way still has room to record its end.
RESERVE_BYTES = 10_000_000
RESERVE_FILES = 20

_AGAIN = "and start again. What was recorded is whole."


class StoreError(StellwerkError):
    """The database did not do what was asked. Unless it is a `Fault`, the next attempt may succeed."""


class Unreachable(StoreError):
    """The connection to the server is lost, or none can be made."""


class Fault(StoreError):
    """It lasts until a person removes its cause, so nothing is tried again."""

    def __init__(self, cause: str, headline: str, rest: str) -> None:
        super().__init__(f"{headline} {rest}".strip())
        self.cause = cause  # disk_full, read_only, disk_error, damaged, unreachable or lapsed
        self.headline = headline
        self.rest = rest
        self.part = "disk" if cause in ("disk_full", "read_only", "disk_error") else "database"


class Room(NamedTuple):
    free: int
    total: int
    files: int | None  # how many more can be made, where the file system counts them
    all_files: int = 0

    @classmethod
    def at(cls, folder: Path) -> "Room":
        if not hasattr(os, "statvfs"):
            usage = shutil.disk_usage(folder)
            return cls(usage.free, usage.total, None)
        disk = os.statvfs(folder)
        files = disk.f_favail if disk.f_files > 0 and disk.f_favail >= 0 else None  # CephFS says -1
        return cls(disk.f_bavail * disk.f_frsize, disk.f_blocks * disk.f_frsize, files, disk.f_files)


def lack_of_room(folder: Path) -> Fault | None:
    room = Room.at(folder)
    if room.total and room.free < RESERVE_BYTES:  # some network file systems give no sizes
        needs = f"It has {spell_size(room.free)} free, and Stellwerk needs at least {spell_size(RESERVE_BYTES)}."
        return _full(folder, f"{needs} Free some space")
    if room.files is not None and room.files < RESERVE_FILES:
        return _full(folder, f"It is out of inodes, with {room.files} left (see: df -i). Delete some files")
    return None


def lack_of_rights(database: Path) -> Fault | None:
    return lack_of_rights_in(database.parent, database, *(Path(f"{database}-{end}") for end in ("wal", "shm")))


def lack_of_rights_in(folder: Path, *files: Path) -> Fault | None:
    for path in (folder, *files):
        if _is_barred(path):
            mounted = sys.platform != "win32" and os.statvfs(path).f_flag & os.ST_RDONLY
            return _mounted_read_only(path) if mounted else _not_ours(path, _home_of(path) or folder)
    return None


def _is_barred(path: Path) -> bool:
    """SQLite's files come and go with other processes, so a refusal counts only if one file is there throughout."""
    if os.access(path, os.R_OK | os.W_OK):
        return False
    with suppress(OSError):
        before = path.lstat()
        return not os.access(path, os.R_OK | os.W_OK) and path.lstat().st_ctime_ns == before.st_ctime_ns
    return False


def damaged(database: Path, what: str, ways_back: str) -> Fault:
    return Fault("damaged", f"The database {database} {what}.", f"Nothing more is written to it.\n{ways_back}".strip())


def is_damage(error: BaseException) -> bool:
    """A full-text index that disagrees with its table is left out, since the file itself is sound."""
    code = getattr(error, "sqlite_errorcode", 0)
    whole_file = code & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) and code != sqlite3.SQLITE_CORRUPT_VTAB
    return whole_file or code == sqlite3.SQLITE_IOERR_SHORT_READ


def of_sqlite(error: BaseException, database: Path) -> StoreError:
    """For any error but damage. SQLite says "disk I/O error" of many things, so the disk is asked too."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return StoreError(f"The database {database} stayed locked. End the program that writes to it, and try again.")
    if code == sqlite3.SQLITE_CONSTRAINT:
        return StoreError(f"The database refused a change, and stored none of it: {error}.")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY):
        with suppress(OSError):
            if fault := lack_of_rights(database) or lack_of_room(database.parent):
                return fault
    if code == sqlite3.SQLITE_FULL:
        return _full(database.parent, "Or that of the temporary folder is. Free some space")
    if code == sqlite3.SQLITE_IOERR:
        remedy = f"Check the system's log, the disk and any quota or limit on the size of files, {_AGAIN}"
        return Fault("disk_error", f"The disk fails to read or write {database}.", remedy)
    return StoreError(f"The database {database} cannot be used: {error}.")


def of_system(error: BaseException, place: Path | None = None) -> Fault | None:
    """The fault behind a failed operation on a file. `place` stands in where the error names none."""
    if not isinstance(error, OSError):
        return None
    path = Path(error.filename) if isinstance(error.filename, str | Path) else place
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        folder = next(filter(os.path.isdir, path.parents), None) if path else None
        if fault := folder and lack_of_room(folder):
            return fault
        return _full(folder or "a file that was being written", f"{error.strerror}. Free some space")
    home = _home_of(path) if path else None
    if path and error.errno == errno.EROFS:
        return _mounted_read_only(home or path)
    if path and home and error.errno in (errno.EACCES, errno.EPERM):
        return _not_ours(next(filter(os.path.lexists, (path, *path.parents))), home)
    return None


def chain(error: BaseException | None) -> Iterator[BaseException]:
    """An error and those before it. A failed rollback often hides the one that matters."""
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _home_of(path: Path) -> Path | None:
    return next((each for each in (path, *path.parents) if os.path.exists(each / SETTINGS_FILE)), None)


def _full(place: Path | str, remedy: str) -> Fault:
    return Fault("disk_full", f"The disk of {place} is full.", f"{remedy}, {_AGAIN}")


def _mounted_read_only(path: Path) -> Fault:
    remedy = (
        "A disk turns read-only after errors, so look into the system's log first. Mount it for writing "
        f"(mount -o remount,rw; in a container without :ro; under systemd with ReadWritePaths), {_AGAIN}"
    )
    return Fault("read_only", f"{path} is on a read-only file system.", remedy)


def _not_ours(path: Path, home: Path) -> Fault:
    remedy, folder = "Allow this user to change it", shlex.quote(str(home))
    if sys.platform != "win32":
        owner, me = _user(path.lstat().st_uid), _user(os.geteuid())
        remedy = f"Allow it (chmod -R u+rwX {folder})"
        if owner != me:
            remedy = (
                f"It belongs to the user {owner}, and Stellwerk runs as {me}. "
                f"Run it as {owner}, or hand the home over (chown -R {me} {folder})"
            )
    return Fault("read_only", f"{path} may not be written.", f"{remedy}, {_AGAIN}")


def _user(id: int) -> str:
    if sys.platform == "win32":
        return str(id)
    import pwd

    try:
        return pwd.getpwuid(id).pw_name
    except KeyError:
        return str(id)
