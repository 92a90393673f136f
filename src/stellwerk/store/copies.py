"""The copy of the database that is taken before each migration."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from stellwerk.base.errors import StellwerkError
from stellwerk.base.files import sync_folder

KEPT = 3


def before_migration(path: Path, version: str) -> None:
    """The caller holds the write lock, so the copy lacks nothing. Without a copy there is no migration."""
    folder = path.parent / "backups"
    copy, draft = folder / f"before-migration-{version}.db", folder / ".before-migration.tmp"
    try:
        folder.mkdir(0o700, exist_ok=True)
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        with closing(sqlite3.connect(path)) as source:
            source.execute("VACUUM INTO ?", (str(draft),))
        with closing(sqlite3.connect(draft)) as made:
            made.execute("PRAGMA journal_mode=WAL")  # which also puts the whole file on the disk
        draft.replace(copy)
        sync_folder(folder)
        older = sorted(set(folder.glob("before-migration-[0-9]*.db")) - {copy}, reverse=True)
        for each in older[KEPT - 1 :]:
            each.unlink()
    except (OSError, sqlite3.OperationalError) as error:
        raise StellwerkError(
            f"The database needs a migration, but the copy {copy} cannot be made first: "
            f"{getattr(error, 'strerror', error)}. Free some space there, or mend the folder. Nothing was migrated."
        ) from None
    finally:
        for leftover in folder.glob(f"{draft.name}*"):  # on a full disk, SQLite leaves its journal too
            with suppress(OSError):
                leftover.unlink()
