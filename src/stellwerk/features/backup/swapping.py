"""Exchanging a home's content for a staged one, by renames alone.

The home and its data/ may each be a mount point. So each has a `.restoring` folder of its own, with `new` and `old`.
While the journal exists the home is neither the one nor the other: nothing opens it, and `clear_up` puts the old back.
"""

import json
import os
import shutil
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from stellwerk.base.errors import StellwerkError
from stellwerk.base.files import remove_tree, sync_folder, write_atomic
from stellwerk.base.home import RESTORING, Home
from stellwerk.base.ids import new_id
from stellwerk.features.backup import layout


def staging(home: Home) -> Path:
    return home.root / RESTORING / "new"


def parts(home: Home) -> list[str]:
    """What a restore moves as a whole: the entries of the home and of data/."""
    found = [each.name for each in home.root.glob("*") if each.name != layout.DATA]
    found += [f"{layout.DATA}/{each.name}" for each in home.data.glob("*")]
    return sorted(name for name in found if not layout.stays(home, name))


def on_the_way_out(home: Home, part: str) -> Path:
    """Where a part goes on its way to being set aside."""
    return _in(home, "old", part)


def _in(home: Home, side: str, part: str) -> Path:
    place = home.root / part
    return place.parent / RESTORING / side / place.name


def swap(home: Home, replaced: Collection[str]) -> None:
    """Move out the parts that are `replaced` or in the way, and move in the staged ones."""
    incoming = [part for part in parts(Home(staging(home))) if not layout.stays(home, part)]
    outgoing = [part for part in parts(home) if part in incoming or part in replaced]
    if mounted := next((part for part in outgoing if os.path.ismount(home.root / part)), None):
        raise StellwerkError(f"{home.root / mounted} is a mount point. Unmount it first. Nothing was changed.")
    for area in (home.root, home.data):
        (area / RESTORING / "old").mkdir(parents=True, exist_ok=True)
    shutil.move(staging(home) / layout.DATA, home.data / RESTORING / "new")
    for area in (home.root, home.data):
        _sync_tree(area / RESTORING)
    write_atomic(home.restore_journal, json.dumps({"format": 1, "incoming": incoming}).encode())
    for part in outgoing:
        (home.root / part).rename(_in(home, "old", part))
    for part in incoming:
        _in(home, "new", part).rename(home.root / part)
    _close_journal(home)


def clear_up(home: Home, aside: Path) -> bool:
    """Take back an unfinished swap, move what a finished one has replaced to `aside`, and drop the rest.

    It can be cut off and repeated. Returns whether anything was set aside.
    """
    old = [each.name for each in (home.root / RESTORING / "old").glob("*")]
    old += [f"{layout.DATA}/{each.name}" for each in (home.data / RESTORING / "old").glob("*")]
    if home.restore_journal.exists():
        for part in json.loads(home.restore_journal.read_bytes())["incoming"]:
            if not os.path.lexists(_in(home, "new", part)) and os.path.lexists(home.root / part):
                (home.root / part).rename(_in(home, "new", part))
        for part in old:
            if os.path.lexists(home.root / part):  # made since, as a lock file is
                (home.root / part).rename(_in(home, "new", part + new_id("-")))
            _in(home, "old", part).rename(home.root / part)
        _close_journal(home)
        old = []
    for part in old:
        (aside / layout.DATA).mkdir(0o700, parents=True, exist_ok=True)
        shutil.move(_in(home, "old", part), aside / part)
    for area in (home.data, home.root):
        remove_tree(area / RESTORING)
    return bool(old)


def _close_journal(home: Home) -> None:
    for area in (home.root, home.data):
        for folder in (area, area / RESTORING / "old"):
            sync_folder(folder)
    home.restore_journal.unlink()
    sync_folder(home.restore_journal.parent)


def _sync_tree(top: Path) -> None:
    """Side by side, so that the disk takes many small files in one go."""

    def sync(path: Path) -> None:
        with suppress(PermissionError):  # its restored mode lets nobody read it
            if not path.is_symlink():
                sync_folder(path)

    with ThreadPoolExecutor(16) as pool:
        for above, _, names in os.walk(top):
            list(pool.map(sync, [Path(above), *(Path(above, name) for name in names)]))
