"""Changing files reversibly. What was there goes to the workspace's trash, which no tool can reach.

Each change is recorded in a fenced transaction before it is made.
"""

import errno
import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, select

from stellwerk.base.files import write_atomic
from stellwerk.base.home import Home
from stellwerk.base.ids import new_id
from stellwerk.base.workspace import COMMON, Place, Workspace
from stellwerk.brakes.freezing import digest_of
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.tools import Call, ToolError
from stellwerk.features.files.tables import file_changes
from stellwerk.store.locks import Lock


def trash(home: Home, workspace: str) -> Path:
    return home.data / "trash" / workspace


def file_lock(instance: Instance) -> Lock:
    """Held over each change, so that parallel runs cannot lose each other's edits."""
    return instance.presence.lock("files")


class Changes:
    def __init__(
        self,
        instance: Instance,
        agent: str,
        run: str | None,
        transaction: Callable[[], AbstractContextManager[Connection]],
    ) -> None:
        self._instance = instance
        self._home = instance.home
        self._agent = agent
        self._run = run
        self._transaction = transaction
        self._reach = Workspace(instance.home, agent)

    @classmethod
    def of(cls, call: Call) -> "Changes":
        if call.caller.scratch:
            return _Unrecorded(call)
        return cls(call.instance, call.caller.agent.name, call.caller.run, call.transaction)

    @contextmanager
    def to(self, path: str, *, follow: bool = True) -> Iterator[Place]:
        """The place of a change. The methods below are called inside this."""
        with file_lock(self._instance):
            place = self._reach.locate(path, follow=follow)
            if place.is_root:
                raise ToolError("That is the workspace itself, which cannot be changed. Name a file in it.")
            if ".git" in place.name.lower().split("/"):  # its hooks and settings name programs that git would run
                raise ToolError(f'"{place.name}" is part of a .git folder, which only git may change.')
            try:
                yield place
            except OSError as error:
                raise ToolError(f'"{place.name}" cannot be changed: {error.strerror}.') from error

    def write(self, place: Place, content: bytes) -> None:
        kept = None
        if os.path.lexists(place.path):
            kept = name_in_trash(self._instance, place.path)
            write_atomic(self._trash(place) / kept, place.read(), mode=place.path.stat().st_mode & 0o777)
        self._record(place, "write", kept, hashlib.sha256(content).hexdigest())
        place.write(content)

    def delete(self, place: Place) -> None:
        if not os.path.lexists(place.path):
            raise ToolError(f'"{place.name}" does not exist.')
        kept = name_in_trash(self._instance, place.path)
        self._record(place, "delete", kept, None)
        move_out(place, self._trash(place) / kept)

    def restore(self, place: Place) -> None:
        if os.path.lexists(place.path):
            raise ToolError(f'"{place.name}" exists. Delete it first, or leave it.')
        in_trash = self.in_trash(place)
        found = next((change for change in in_trash if change.path == place.name), None)
        if found is None:
            others = ", ".join(list(dict.fromkeys(change.path for change in in_trash))[:20])
            raise ToolError(f'"{place.name}" is not in the trash.', others and f"The trash holds: {others}")
        self._record(place, "restore", found.kept, found.before)
        move_in(self._trash(place) / found.kept, place)

    def deleted_versions(self, place: Place) -> Iterator[Path]:
        """Where the trash has this file, deleted by itself or with a folder around it."""
        for change in self.in_trash(place):
            if Path(place.name).is_relative_to(change.path):
                yield self._trash(place) / change.kept / Path(place.name).relative_to(change.path)

    def in_trash(self, place: Place) -> list[Row[Any]]:
        """What was deleted from this place's workspace and is still kept, newest first."""
        deleted = select(file_changes).filter_by(workspace=self._workspace(place), action="delete")
        with self._instance.db.reading() as connection:
            changes = connection.execute(deleted.order_by(file_changes.c.seq.desc())).all()
        return [change for change in changes if os.path.lexists(self._trash(place) / change.kept)]

    def _record(self, place: Place, action: str, kept: str | None, after: str | None) -> None:
        change = {"workspace": self._workspace(place), "path": place.name, "action": action, "kept": kept}
        change |= {"run": self._run, "before": digest_of(place.path), "after": after}
        new_folders = sum(not folder.exists() for folder in place.path.parents)
        with self._transaction() as tx:
            tx.execute(file_changes.insert().values(**change, new_folders=new_folders, at=self._instance.clock()))

    def _workspace(self, place: Place) -> str:
        return COMMON if place.name.partition("/")[0] == COMMON else f"agents/{self._agent}"

    def _trash(self, place: Place) -> Path:
        return trash(self._home, self._workspace(place))


class _Unrecorded(Changes):
    """In a folder that is thrown away."""

    def __init__(self, call: Call) -> None:
        super().__init__(call.instance, call.caller.agent.name, call.caller.run, call.transaction)
        self._reach = call.workspace

    def write(self, place: Place, content: bytes) -> None:
        place.write(content)

    def delete(self, place: Place) -> None:
        if not os.path.lexists(place.path):
            raise ToolError(f'"{place.name}" does not exist.')
        with place.held() as path:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()

    def in_trash(self, place: Place) -> list[Row[Any]]:
        return []


def name_in_trash(instance: Instance, path: Path) -> str:
    return f"{instance.clock():%Y-%m-%d}-{new_id('')}/{path.name}"


def move_out(place: Place, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with place.held() as source:
        shutil.move(source, target)


def move_in(source: Path, place: Place) -> None:
    with place.held(make_folders=True) as target:
        try:
            source.rename(target)  # shutil would move it into whatever folder a new link there leads to
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            shutil.move(source, target)
