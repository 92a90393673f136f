"""The backups in the instance's folder. Each holds the whole home, so only an owner moves or restores one."""

import asyncio
import os
import re
from collections.abc import AsyncIterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from stellwerk.base.errors import NotFound, StellwerkError, UsageError
from stellwerk.base.events import Progress
from stellwerk.base.files import suits_windows
from stellwerk.desk import Desk, restoring
from stellwerk.features import backup
from stellwerk.store import maintenance

MAX_UPLOAD_BYTES = 100_000_000_000
_NAME = re.compile(r"[^./\\\x00-\x1f][^/\\\x00-\x1f]{0,150}\.zip")


def status(desk: Desk) -> dict[str, Any]:
    return backup.status(desk.instance) | {"maintenance": maintenance.reason(desk.instance.home)}


def create(desk: Desk, passphrase: str | None) -> dict[str, Any]:
    if passphrase:
        desk.require("owner", "Sealing the secrets under a passphrase of your own")
    return backup.create(desk.instance, None, passphrase=passphrase or None, person=desk.person, on_progress=_bar(desk))


def verify(desk: Desk, name: str, passphrase: str | None) -> dict[str, Any]:
    return backup.verify(_file(desk, name), passphrase or None, _bar(desk))


def describe(desk: Desk, name: str) -> dict[str, Any]:
    return backup.describe(_file(desk, name))


def preview(desk: Desk, name: str, passphrase: str | None, without_secrets: bool) -> dict[str, Any]:
    """Checks all that a restore checks."""
    path = _file(desk, name)
    if backup.describe(path)["secrets"] and not (passphrase or without_secrets):
        raise UsageError(f"{name} holds secrets under a passphrase. Give it, or restore without the secrets.")
    return backup.preview(path, desk.instance.home, None if without_secrets else passphrase or None, _bar(desk))


def restore(desk: Desk, name: str, passphrase: str | None, without_secrets: bool) -> dict[str, Any]:
    """Returns once the home is held. This process then finishes its runs, steps aside, and starts again."""
    found = preview(desk, name, passphrase, without_secrets)
    _record(desk, "backup.restore_asked", name)
    restoring.start(desk.instance.home, _file(desk, name), passphrase if found["secrets_opened"] else None, desk.person)
    return found


def hand_out(desk: Desk, name: str) -> Path:
    path = _file(desk, name)
    _record(desk, "backup.downloaded", name)
    return path


async def take_in(desk: Desk, name: str, content: AsyncIterable[bytes]) -> dict[str, Any]:
    """It gets its name only once it is whole, and is a backup."""
    if not (_NAME.fullmatch(name) and suits_windows(name)):
        raise UsageError(f'"{name[:200]}" is not the name of a backup, which is a plain name that ends in .zip.')
    target = await asyncio.to_thread(backup.vacancy, desk.instance, name)
    with _writing(target.parent), await asyncio.to_thread(backup.scratch_in, desk.instance, target.parent) as scratch:
        draft = Path(scratch, name)
        draft.touch(0o600)
        with draft.open("wb") as file:
            async for piece in content:
                backup.require_room(target.parent, len(piece))
                await asyncio.to_thread(file.write, piece)
            file.flush()
            await asyncio.to_thread(os.fsync, file.fileno())
        try:
            await asyncio.to_thread(backup.describe, draft)
        except StellwerkError as error:
            raise UsageError(str(error).replace(str(draft), name)) from None
        draft.rename(backup.vacancy(desk.instance, name))
    await asyncio.to_thread(_record, desk, "backup.uploaded", name)
    return backup.describe(target)


def delete(desk: Desk, name: str) -> None:
    path = _file(desk, name)
    with _writing(path.parent):
        path.unlink()
    _record(desk, "backup.deleted", name)


def _file(desk: Desk, name: str) -> Path:
    if found := next((each for each in backup.kept(desk.instance) if each["name"] == name), None):
        return Path(found["path"])
    raise NotFound(f'There is no backup "{name[:200]}" in the folder of backups.')


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StellwerkError(f"{folder} cannot be written: {error.strerror}. Mend that, and try again.") from None


def _record(desk: Desk, kind: str, name: str) -> None:
    with desk.app.db.transaction() as tx:
        desk.record(tx, kind, name=name)


def _bar(desk: Desk) -> backup.OnProgress:
    shown: list[tuple[str, int]] = []

    def show(label: str, done: int, total: int) -> None:
        if desk.app.scanner.stopping and done < total:
            raise StellwerkError("Stellwerk is stopping. Try again when it is back.")
        if shown != (now := [(label, 50 * done // total)]):
            shown[:] = now
            desk.instance.events.emit(Progress(label, done, total))

    return show
