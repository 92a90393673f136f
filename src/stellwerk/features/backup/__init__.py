"""Backups of the whole home, and restoring them. Every function here blocks."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, Literal

from stellwerk.base.home import Home
from stellwerk.brakes.instance import Instance
from stellwerk.features import Feature

PASSPHRASE_VARIABLE = "STELLWERK_PASSPHRASE"
DRAIN_SECONDS = 3600  # that a restore waits for runs to finish

Kind = Literal["manual", "scheduled", "before-update"]
OnProgress = Callable[[str, int, int], None]  # a label, how much is done, and of how much. It may raise, to stop


def create(
    instance: Instance,
    path: Path | None,
    *,
    passphrase: str | None,
    person: str,
    kind: Kind = "manual",
    on_progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Write a backup and verify it. Without a path it gets a dated name in the backups folder.

    Without a passphrase, that of the settings is used. If there is none, or it is empty, secrets are left out.
    """
    from stellwerk.features.backup import making

    return making.create(instance, path, passphrase, person, kind, on_progress)


def kept(instance: Instance) -> list[dict[str, Any]]:
    """The backups in the folder, newest first. One that cannot be read has a `fault`."""
    from stellwerk.features.backup import shelf

    return shelf.kept(instance)


def vacancy(instance: Instance, name: str) -> Path:
    """Where a backup from elsewhere may be put under this name."""
    from stellwerk.features.backup import shelf

    return shelf.place_for(instance, shelf.place_for(instance, None, "", "").with_name(name), "", "")


def scratch_in(instance: Instance, folder: Path) -> AbstractContextManager[str]:
    """A folder for a backup that is not whole yet. If this process is killed, the next backup removes it."""
    from stellwerk.features.backup import shelf

    return shelf.scratch_in(instance, folder)


def require_room(folder: Path, size: int) -> None:
    from stellwerk.features.backup import layout

    layout.require_room(folder, size, "Free some space, or choose another folder for backups.")


def status(instance: Instance) -> dict[str, Any]:
    from stellwerk.features.backup import schedule

    return schedule.status(instance)


def last_made(instance: Instance) -> datetime | None:
    from stellwerk.features.backup import schedule

    return schedule.moment(schedule.facts(instance), "last")


def verify(path: Path, passphrase: str | None, on_progress: OnProgress | None = None) -> dict[str, Any]:
    """Check every byte, the database and its audit chain. With a passphrase, also that the secrets open."""
    from stellwerk.features.backup import restoring

    return restoring.verify(path, passphrase, on_progress)


def describe(path: Path) -> dict[str, Any]:
    """What a backup says of itself, unchecked."""
    from stellwerk.features.backup import shelf

    return shelf.describe(path)


def preview(path: Path, home: Home, passphrase: str | None, on_progress: OnProgress | None = None) -> dict[str, Any]:
    """`verify`, and what a restore into this home would replace. The home is not touched."""
    from stellwerk.features.backup import restoring

    return restoring.preview(path, home, passphrase, on_progress)


def restore(
    path: Path,
    home: Home,
    passphrase: str | None,
    *,
    person: str,
    overwrite: bool,
    on_progress: OnProgress | None = None,
) -> dict[str, Any]:
    """The caller holds the home, and nobody has it open. Without a passphrase the backup's secrets stay out."""
    from stellwerk.features.backup import restoring

    return restoring.restore(path, home, passphrase, person, overwrite, on_progress)


def aside_name() -> str:
    from stellwerk.features.backup import layout

    return layout.aside_name()


def settle_restored(home: Home, source: str, person: str) -> dict[str, Any]:
    """Migrate and halt a restored database, and keep what was under way in it from going on by itself."""
    from stellwerk.features.backup import settling

    return settling.settle(home, source, person)


feature = Feature(
    settings={"backup": f"{__name__}.settings:BackupSettings"},
    jobs={f"{__name__}.schedule:back_up": timedelta(minutes=5)},
    checks={"backup": f"{__name__}.schedule:check"},
)
