"""Bringing over the setup of another runtime: a reader for each gives one plain description to the one writer."""

import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from stellwerk.app import App, fill_indexes, open_records
from stellwerk.base.errors import UsageError
from stellwerk.base.files import read_edited
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.base.settings import Settings
from stellwerk.base.settings_file import with_database
from stellwerk.brakes import connecting
from stellwerk.brakes.scrub import Scrubber
from stellwerk.brakes.vault import Vault
from stellwerk.desk import Desk, settings
from stellwerk.desk.importing import hermes, openclaw
from stellwerk.desk.importing.description import VERDICTS, Setup
from stellwerk.desk.importing.folder import Folder, copy_database
from stellwerk.desk.importing.ledger import Ledger
from stellwerk.desk.importing.sections import Sections
from stellwerk.desk.importing.writer import Writer
from stellwerk.features.setup import create_home
from stellwerk.store import copies, tie

_READERS = {"openclaw": openclaw, "hermes": hermes}
_KINDS = ("agent", "model", "memory", "skill", "mcp", "schedule", "channel", "secret")


def bring_over(
    source: str,
    path: Path,
    home: Home,
    desk_of: Callable[[App], Desk],
    scrubber: Scrubber,
    *,
    allowed: Sequence[Path],
    dry_run: bool,
    trust_memory: bool,
) -> dict[str, Any]:
    """A dry run does the same work in a copy of the home, so its report is that of the real one."""
    root, is_new = _real(path), not home.exists
    setup = _read(source, root, home, list(map(_real, allowed)))
    vault = Vault(home).open()
    scrubber.register(value for values in vault.values() for value in values)
    with _place(home, dry_run, scrubber) as place:
        if is_new:
            create_home(place, {"example": False, "models": {}, "timezone": _zone(setup)})
        with closing(App(place, scrubber=scrubber)) as app:
            with app.db.transaction() as tx:
                fill_indexes(tx)
            desk = desk_of(app)
            ledger = Ledger(desk, source, root, setup)
            writer = Writer(desk, Sections(desk, source, ledger, vault, dry=dry_run), ledger, trust_memory=trust_memory)
            items = writer.write(setup)
            if is_new and (made := [name for name in writer.names.values() if name in app.instance.agents.names()]):
                settings.update(desk, [], {"default_agent": made[0]})
            counts = dict.fromkeys(VERDICTS, 0) | Counter(item.verdict for item in items)
            with app.db.transaction() as tx:
                desk.record(tx, "setup.imported", source=source, folder=str(root), **counts)
    items.sort(key=lambda item: _KINDS.index(item.kind) if item.kind in _KINDS else len(_KINDS))
    report = {"source": source, "folder": str(root), "home": str(home.root), "created": is_new, "dry_run": dry_run}
    return report | {"counts": counts, "items": [item.public() for item in items]}


def _real(path: Path) -> Path:
    return Path(os.path.realpath(os.path.expanduser(path)))


def _read(source: str, root: Path, home: Home, allowed: list[Path]) -> Setup:
    reader = _READERS[source]
    if not os.path.isdir(root):
        raise UsageError(f"{root} is not a folder. Give the folder of {reader.TITLE}, usually ~/.{source}")
    if not reader.recognises(root):
        other = next((name for name, each in _READERS.items() if each.recognises(root)), None)
        remedy = f"Use: stellwerk import {other} {root}" if other else f"It is usually ~/.{source}"
        raise UsageError(f"{root} is not a folder of {reader.TITLE}, which holds {reader.SIGNS}. {remedy}")
    if home.root.is_relative_to(root):
        raise UsageError(f"The home {home.root} lies in {root}, which is never changed. Choose another with --home.")
    reader.read(folder := Folder(root, allowed))
    return folder.setup


def _zone(setup: Setup) -> str | None:
    """A wrong one is reported with the schedules that go by it."""
    with suppress(ValueError):
        return Settings.model_validate({"timezone": setup.timezone}).timezone
    return None


@contextmanager
def _place(home: Home, dry_run: bool, scrubber: Scrubber) -> Iterator[Home]:
    if not dry_run:
        yield home
        return
    with TemporaryDirectory() as scratch:
        (copy := Home(Path(scratch).resolve())).complete()
        if home.exists:
            shutil.copyfile(home.settings, copy.settings)
            _copy_records(home, copy, scrubber)
        for name in ("agents", "skills", "tasks", "imported"):
            with suppress(OSError):  # what cannot be read here is of no use to the real import either
                shutil.copytree(home.root / name, copy.root / name, ignore=_workspaces, dirs_exist_ok=True)
        yield copy


def _copy_records(home: Home, copy: Home, scrubber: Scrubber) -> None:
    """Files that another process writes to would come out torn, and so look damaged. The copy is always on SQLite."""
    if tie.in_force(home):
        with open_records(home, scrubber) as (db, _):
            db.copy_to(copy.database)
    elif Path(f"{home.database}-wal").exists():
        copies.of_file(home.database, copy.database)
    else:
        copy_database(home.database, copy.data)
    if (named := connecting.named(copy)) and named.url:
        text, encoding = read_edited(copy.settings, SETTINGS_FILE)
        copy.settings.write_bytes(with_database(text, {}).encode(encoding))


def _workspaces(folder: str, names: list[str]) -> list[str]:
    return ["workspace"] if "AGENT.md" in names else []
