"""Verifying, previewing and restoring. A restore is unpacked, checked, migrated and halted before the home changes."""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from stellwerk.base.clock import system_clock
from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import RESTORING, SETTINGS_FILE, Home
from stellwerk.base.text import printable
from stellwerk.brakes import moving
from stellwerk.brakes.scrub import Scrubber
from stellwerk.brakes.vault import Vault
from stellwerk.features.backup import OnProgress, database, layout, placing, reading, settling, swapping
from stellwerk.features.backup.manifest import Entry
from stellwerk.features.backup.progress import Meter
from stellwerk.store import migrations, state, tie
from stellwerk.store.sqlite import SqliteDatabase


@contextmanager
def _checked(path: Path, passphrase: str | None) -> Iterator[reading.Archive]:
    with reading.opened(path) as archive:
        database.require_known(archive.manifest.database.schema_version)
        archive.unlock(passphrase)
        archive.check_index()
        try:
            yield archive
        except OSError as error:
            place = f" at {printable(str(error.filename))}" if error.filename else ""
            fault = f"{path} could not be unpacked{place}: {error.strerror or error}."
            raise StellwerkError(f"{fault} Mend that, and try again.") from None


def _about(archive: reading.Archive) -> dict[str, Any]:
    older = archive.manifest.database.schema_version != migrations.known_versions()[-1]
    found = {"ok": True, "secrets_opened": archive.key is not None, "migrates": older}
    return archive.manifest.public(archive.path) | found


def _examine(archive: reading.Archive, copy: Path, meter: Meter) -> None:
    if (found := database.examine(copy, meter.add)) != archive.manifest.database:
        fault = f" ({found.audit_fault})" if found.audit_fault else ""
        raise database.Damaged(f"its audit chain or schema is not the one that was backed up{fault}")


def _extract(archive: reading.Archive, entry: Entry, target: Path, meter: Meter) -> None:
    with open(target, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        archive.read(entry, lambda piece: meter.add(file.write(piece)))


@contextmanager
def _verified(
    path: Path, passphrase: str | None, on_progress: OnProgress | None
) -> Iterator[tuple[reading.Archive, Path]]:
    """Also gives a copy of its database."""
    with _checked(path, passphrase) as archive, TemporaryDirectory(prefix="stellwerk-") as scratch:
        copy = Path(scratch, "stellwerk.db")
        with Meter("Verifying the backup", archive.manifest.bytes, on_progress) as meter:
            for entry in archive.entries():
                if entry.path == layout.DATABASE:
                    layout.require_room(copy.parent, entry.size, "Set TMPDIR to a folder with room for the database.")
                    _extract(archive, entry, copy, meter)
                elif entry.type == "file":
                    archive.read(entry, lambda piece: meter.add(len(piece)))
            _examine(archive, copy, meter)
        yield archive, copy


def verify(path: Path, passphrase: str | None, on_progress: OnProgress | None) -> dict[str, Any]:
    with _verified(path, passphrase, on_progress) as (archive, _):
        return _about(archive)


def preview(path: Path, home: Home, passphrase: str | None, on_progress: OnProgress | None) -> dict[str, Any]:
    with (
        _verified(path, passphrase, on_progress) as (archive, copy),
        closing(SqliteDatabase(copy)) as db,
        db.reading() as connection,
    ):
        pending = settling.pending(connection, system_clock())
        place = {"home": str(home.root), "occupied": _is_occupied(home, path), "replaces": _replaced(archive, home)}
        about, from_postgres = _about(archive), bool(state.get(connection, tie.KEY))
        if not home.restore_journal.exists():  # or the home's settings may be those of either side
            with moving.destination(home, Scrubber()) as move:
                about["notes"] += placing.notes(home, move, from_postgres=from_postgres)
        return about | place | {"pending": pending, "pending_notes": settling.in_words(pending)}


def _is_occupied(home: Home, path: Path) -> bool:
    if home.root.exists() and not home.root.is_dir():
        raise StellwerkError(f"{home.root} is a file. Name a folder with --home.")
    return any(
        home.root / part != path.resolve() and not reading.LITTER.fullmatch(part) for part in swapping.parts(home)
    )


def _replaced(archive: reading.Archive, home: Home) -> list[str]:
    """All of a home, but for secrets that the backup does not bring. Of any other folder, only what is in the way."""
    brought = {each.path for each in archive.entries() if each.path.count("/") < 2 and (archive.key or not each.nonce)}
    is_home = home.exists or home.database.exists()

    def goes(part: str) -> bool:
        spared = home.root / part == archive.path.resolve() or (layout.is_secret(part) and not archive.key)
        return not spared and (is_home or part.startswith(f"{layout.DATA}/stellwerk.") or part in brought)

    return list(filter(goes, swapping.parts(home)))


def restore(
    path: Path, home: Home, passphrase: str | None, person: str, overwrite: bool, on_progress: OnProgress | None
) -> dict[str, Any]:
    with _checked(path, passphrase) as archive, ExitStack() as stack:
        about = _about(archive)
        swapping.clear_up(home, _aside(home))
        if _is_occupied(home, path) and not overwrite:
            raise StellwerkError(f"{home.root} is not empty. To replace what is in it, add --overwrite.")
        move = stack.enter_context(moving.destination(home, Scrubber()))
        home.root.mkdir(parents=True, exist_ok=True)
        home.data.mkdir(0o700, exist_ok=True)
        layout.require_room(home.root, archive.manifest.bytes, "Free some space. Nothing was changed.")
        try:
            staged = Home(swapping.staging(home))
            staged.root.parent.mkdir(0o700)
            staged.root.mkdir()
            with Meter("Unpacking it", archive.manifest.bytes, on_progress) as meter:
                secrets = _unpack(archive, staged.root, meter)
                _examine(archive, staged.database, meter)
            made = f"the backup {printable(path.name)} of {archive.manifest.created_at:%Y-%m-%d %H:%M %Z}"
            settled = settling.settle(staged, made, person)
            Vault(staged).take_in(secrets)
            placing.prepare(staged, move, has_own_vault=archive.key is not None)
            _finish(archive, staged.root)
            if move:
                move.keep_copy(swapping.on_the_way_out(home, layout.DATABASE))
            swapping.swap(home, _replaced(archive, home))
        except BaseException:
            swapping.clear_up(home, _aside(home))
            raise
        try:
            was_set_aside = swapping.clear_up(home, aside := _aside(home))
        except OSError as error:
            raise StellwerkError(
                f"{home.root} is restored and halted, but what it held could not all be moved to {aside}: "
                f"{error.strerror or 'a file cannot be copied'}. Move the rest out of the folders {RESTORING} yourself."
            ) from None
        if move:
            move.finish(partial(on_progress or (lambda *_: None), f"Filling {move.db.name}"))
    return (
        about
        | settled
        | {"database": move and move.db.name}
        | {"home": str(home.root), "set_aside": str(aside) if was_set_aside else None}
    )


def _aside(home: Home) -> Path:
    """On the home's own disk, since a copy would need room, and the right to read every file."""
    shelf = home.data / "backups"
    nearest = next(each for each in (shelf, *shelf.parents) if each.exists())
    apart = home.root.exists() and nearest.stat().st_dev != home.root.stat().st_dev
    return (home.root if apart else shelf) / layout.aside_name()


def _unpack(archive: reading.Archive, root: Path, meter: Meter) -> dict[str, Any]:
    """Files and folders. There are no links yet, so nothing can be written through one. Returns the secrets."""
    vault = BytesIO()
    for entry in archive.entries():
        target = root / entry.path
        if entry.nonce and not archive.key:
            continue
        if entry.nonce and entry.path == SETTINGS_FILE:  # in place of the one without credentials
            target.unlink(missing_ok=True)
        with _no_twin(entry):
            if entry.path == layout.VAULT:
                archive.read(entry, vault.write)
            elif entry.type == "folder" and (archive.key or not layout.is_secret(entry.path)):
                target.mkdir(0o700)
            elif entry.type == "file":
                _extract(archive, entry, target, meter)
                _set_attributes(target, entry)
    return json.loads(vault.getvalue() or "{}")


def _finish(archive: reading.Archive, root: Path) -> None:
    """Links, then the folders' modes and times, the innermost first."""
    folders = []
    for entry in archive.entries():
        if layout.is_secret(entry.path) and not archive.key:
            continue
        if entry.type == "link":
            with _no_twin(entry):
                (root / entry.path).symlink_to(entry.target)
        elif entry.type == "folder":
            folders.append(entry)
    for entry in reversed(folders):
        _set_attributes(root / entry.path, entry)


def _set_attributes(target: Path, entry: Entry) -> None:
    """What is opened or moved as a part of the restore stays its owner's to change."""
    is_part = "/" not in entry.path.removeprefix(f"{layout.DATA}/")
    own = 0o700 if is_part and entry.type == "folder" else 0o600 if entry.path == layout.DATABASE else 0
    os.utime(target, ns=(entry.mtime_ns, entry.mtime_ns))
    target.chmod(entry.mode | own)


@contextmanager
def _no_twin(entry: Entry) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise StellwerkError(
            f'This disk cannot tell "{printable(entry.path)}" from another name in the backup, as when they differ '
            "only in letter case. Restore onto one that can. Nothing was changed."
        ) from None
