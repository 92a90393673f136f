"""Going through a home that is in use. No link is followed, and whatever is left out is noted."""

import json
import os
import sqlite3
import stat
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, suppress
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from stellwerk.base.errors import FileError
from stellwerk.base.files import MAX_EDITED_BYTES, read_edited
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.base.text import printable
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.vault import Vault
from stellwerk.features.backup import layout, redacting
from stellwerk.features.backup.manifest import some
from stellwerk.features.backup.writing import Writer

UNREADABLE = "These could not be read, and are left out"
_SPECIAL = "These are neither files, folders nor links, and are left out"
_CHANGED = "These changed while they were read"
_OUTSIDE = "These links lead out of the home, and what they point to is left out"
_MOST_HELD = 50_000_000  # bytes of task files. Any further ones are read with the rest of the home
_CAREFULLY = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)


class Held(NamedTuple):
    info: os.stat_result
    content: bytes


def _open(path: Path) -> IO[bytes]:
    """Even if a link or a pipe has just taken the file's place, nothing is followed and nothing waits."""
    return open(path, "rb", opener=lambda name, flags: os.open(name, flags | _CAREFULLY))


def hold_tasks(home: Home) -> dict[str, Held | None]:
    """The task files of this moment. None stands for one that is to be read later."""
    held, room = dict[str, Held | None](), _MOST_HELD
    for path in () if home.tasks.is_symlink() else home.tasks.glob("*.md"):
        held[name := f"tasks/{path.name}"] = None
        with suppress(OSError), _open(path) as file:
            info = os.fstat(file.fileno())
            if stat.S_ISREG(info.st_mode) and info.st_size <= min(room, MAX_EDITED_BYTES):
                held[name], room = Held(info, file.read()), room - info.st_size
    return held


class Gathering:
    def __init__(self, instance: Instance, tasks: Mapping[str, Held | None], scratch: Path, target: Path) -> None:
        self._instance, self._home, self._tasks, self._scratch = instance, instance.home, tasks, scratch
        self._own: Collection[Path] = (scratch, target)
        self._data = self._home.data.resolve()  # the one folder that may lie elsewhere
        self._noted: dict[str, dict[str, None]] = {}
        self.secret_names = [each["name"] for each in Vault(self._home).describe()]
        self._credentials_left_out = False

    def size(self) -> int:
        return sum(info.st_size for _, _, info in self._walk() if stat.S_ISREG(info.st_mode))

    def write(self, writer: Writer) -> None:
        writer.folder(layout.DATA, self._data.stat())
        self._settings(writer)
        if writer.key and self.secret_names:
            vault = Vault(self._home)
            exported = json.dumps(vault.export()).encode()
            writer.file(layout.VAULT, vault.path.stat(), BytesIO(exported), len(exported), sealed=True)
        for name, path, info in self._walk():
            if layout.is_secret(name) and not writer.key:
                continue
            if stat.S_ISDIR(info.st_mode):
                writer.folder(name, info)
            elif stat.S_ISLNK(info.st_mode):
                self._link(writer, name, path, info)
            elif stat.S_ISREG(info.st_mode):
                self._file(writer, name, path)
            else:
                self._note(_SPECIAL, name)
        for name, held in self._tasks.items():
            if held:
                writer.file(name, held.info, BytesIO(held.content), len(held.content))

    def notes(self, *, sealed: bool) -> list[str]:
        lost = [f"the secrets {some(self.secret_names)}"] if self.secret_names else []
        lost += [f"the credentials written in {SETTINGS_FILE}"] * self._credentials_left_out
        lost += ["Matrix's keys"] * (self._data / "matrix").exists()
        notes = [f"It has no passphrase, so it leaves out {'; '.join(lost)}."] if lost and not sealed else []
        return notes + [f"{what}: {some(list(names))}." for what, names in self._noted.items()]

    def _walk(self) -> Iterator[tuple[str, Path, os.stat_result]]:
        """Each folder comes before what is in it."""
        waiting = [("", self._home.root.resolve()), (f"{layout.DATA}/", self._data)]
        apart = (layout.DATA, layout.DATABASE, layout.VAULT, SETTINGS_FILE)
        while waiting:
            above, folder = waiting.pop()
            try:
                names = sorted(os.listdir(folder))
            except OSError as error:
                self._failed(above, error)
                continue
            for name, path in ((above + each, folder / each) for each in names):
                if name in apart or path in self._own or layout.is_never_kept(name) or layout.stays(self._home, name):
                    continue
                if above == "tasks/" and name.endswith(".md") and self._tasks.get(name, True):
                    continue  # it is held, or is younger than the database's copy
                try:
                    info = path.lstat()
                except OSError as error:
                    self._failed(name, error)
                    continue
                yield name, path, info
                if stat.S_ISDIR(info.st_mode):
                    waiting.append((name + "/", path))

    def _settings(self, writer: Writer) -> None:
        instance, info = self._instance, self._home.settings.stat()
        settings, original = instance.settings, self._home.settings.read_bytes()
        try:
            text, encoding = read_edited(self._home.settings, SETTINGS_FILE)
        except FileError:
            text, encoding = original.decode("latin-1"), "latin-1"
        secrets = [value for values in Vault(self._home).open().values() for value in values]
        redacted = redacting.without_credentials(text, settings, secrets, broken=instance.config.fault is not None)
        self._credentials_left_out = redacted != text
        plain = redacted.encode(encoding) if redacted != text else original
        writer.file(SETTINGS_FILE, info, BytesIO(plain), len(plain))
        if writer.key and redacted != text:
            writer.file(SETTINGS_FILE, info, BytesIO(original), len(original), sealed=True)

    def _link(self, writer: Writer, name: str, path: Path, info: os.stat_result) -> None:
        try:
            target = os.readlink(path)
        except OSError as error:
            self._failed(name, error)
            return
        writer.link(name, info, target)
        if not any(Path(os.path.realpath(path)).is_relative_to(top) for top in (self._home.root, self._data)):
            self._note(_OUTSIDE, name)

    def _file(self, writer: Writer, name: str, path: Path) -> None:
        sealed = layout.is_secret(name)
        if sealed and name.endswith((".db-journal", ".db-wal", ".db-shm")):
            return None
        try:
            file = _open(self._steady_copy(path) if sealed and name.endswith(".db") else path)
        except (OSError, sqlite3.Error) as error:
            return self._failed(name, error)
        with file:
            info = os.fstat(file.fileno())
            if not stat.S_ISREG(info.st_mode) or Path(os.path.realpath(path.parent)) != path.parent:
                return self._note(UNREADABLE, name)  # something else has taken its place, or its folder's
            writer.file(name, info, file, info.st_size, sealed=sealed)
            after = os.fstat(file.fileno())
        if (after.st_size, after.st_mtime_ns) != (info.st_size, info.st_mtime_ns):
            self._note(_CHANGED, name)
        return None

    def _steady_copy(self, path: Path) -> Path:
        """Matrix's store is a database in use."""
        (copy := self._scratch / "store.db").unlink(missing_ok=True)
        copy.touch(0o600)
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True, timeout=30)) as connection:
            connection.execute("VACUUM INTO ?", (str(copy),))
        return copy

    def _failed(self, name: str, error: Exception) -> None:
        if not isinstance(error, FileNotFoundError | NotADirectoryError):  # what is gone is no part of the home
            self._note(UNREADABLE, name)

    def _note(self, what: str, name: str) -> None:
        self._noted.setdefault(what, {})[printable(name)] = None
