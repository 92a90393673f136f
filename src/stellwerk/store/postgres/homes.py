"""Telling the home from a copy of it, whatever path either has.

The database names one empty file in the home, with its inode's number and time of change. A copy has neither. A
snapshot keeps them, so the file is replaced now and then, after which the snapshot lacks it. Each has a name that
nobody has looked for before, so no client of a network file system can have cached that it is missing.
"""

from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from stellwerk.base.errors import StellwerkError
from stellwerk.base.files import sync_folder
from stellwerk.base.ids import new_id

if TYPE_CHECKING:
    from stellwerk.store.postgres.leases import Ask

# A restore or a move gives the home a new tie, and with that it starts afresh.
_TIE = "coalesce((SELECT value::text FROM state WHERE key = 'home:tie'), '')"
_KNOWN = f"SELECT mark, inode, at < now() - %s FROM cluster_homes WHERE tie = {_TIE}"
_REPLACE = f"""
    INSERT INTO cluster_homes AS h VALUES ({_TIE}, %(mark)s, %(inode)s, now())
    ON CONFLICT (tie) DO UPDATE SET mark = %(mark)s, inode = %(inode)s, at = now() WHERE h.mark IN (%(old)s, %(mark)s)
    RETURNING 1
"""
FORGET = "DELETE FROM cluster_homes"


class OtherHome(StellwerkError):
    def __init__(self, home: Path) -> None:
        super().__init__(
            f"{home} is not the folder that this database works with, but another one or a copy. All machines must "
            "mount the same home. If it has moved here for good, stop every process and run: stellwerk database rehome"
        )


def require_same(ask: "Ask", folder: Path, every: timedelta) -> None:
    """`folder` is that of the home's processes. The first home that asks is the right one."""
    missed = None
    while True:
        [(mark, inode, is_old)] = ask(_KNOWN, [every]) or [(None, None, True)]
        if mark is None:
            if _replace(ask, folder, None):
                return
        elif _is_original(folder / mark, inode):
            with suppress(OSError):  # a home that cannot be written can still be read
                if is_old:
                    _replace(ask, folder, mark)
            return
        elif mark == missed:  # so nobody has replaced it meanwhile
            raise OtherHome(folder.parents[1])
        missed = mark


def _replace(ask: "Ask", folder: Path, old: str | None) -> bool:
    (new := folder / f"{new_id('', 16)}.home").touch()
    sync_folder(folder)
    has_won = bool(ask(_REPLACE, {"mark": new.name, "inode": " ".join(_signs(new)), "old": old}))
    if needless := old if has_won else new.name:
        (folder / needless).unlink(missing_ok=True)
    return has_won


def _signs(path: Path) -> tuple[str, str]:
    found = path.stat()
    return str(found.st_ino), str(found.st_ctime_ns)


def _is_original(path: Path, inode: str) -> bool:
    """One sign is enough: many FUSE and SMB mounts make up the number, and chown changes the time."""
    with suppress(OSError):
        return not set(_signs(path)).isdisjoint(inode.split())
    return False
