"""The folders that an agent's tools may reach: its own workspace, and `common/`."""

import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath, PureWindowsPath

from stellwerk.base import files
from stellwerk.base.errors import StellwerkError
from stellwerk.base.files import write_atomic
from stellwerk.base.home import Home
from stellwerk.base.text import shorten, spell_size

COMMON = "common"
MAX_FILE_BYTES = 50_000_000


class PathError(StellwerkError):
    """A path is out of reach, or is not what was asked for."""


@dataclass(frozen=True)
class Place:
    """A path that is known to lie inside a workspace."""

    root: Path
    path: Path
    name: str  # as an agent writes it

    @property
    def is_root(self) -> bool:
        return self.path == self.root

    @contextmanager
    def held(self, *, make_folders: bool = False) -> Iterator[Path]:
        """A way to the place that a sandboxed command cannot turn elsewhere by swapping a folder for a link.

        Its last part can still become a link, so never follow that.
        """
        if self.is_root or sys.platform != "linux":  # no other system has the sandbox
            if make_folders:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            yield self.path
            return
        with ExitStack() as opened:
            way, no_link = self.root, 0  # the root itself may be one
            for part in self.path.relative_to(self.root).parts:
                if make_folders:
                    with suppress(FileExistsError):
                        way.mkdir()
                opened.callback(os.close, folder := os.open(way, os.O_PATH | os.O_DIRECTORY | no_link))
                way, no_link = Path(f"/proc/self/fd/{folder}", part), os.O_NOFOLLOW
            yield way

    def entries(self) -> list[tuple[str, os.stat_result]]:
        """What a folder holds, with links as links."""
        with replace(self, path=self.path / "any").held() as inside:
            return [(entry.name, entry.stat(follow_symlinks=False)) for entry in os.scandir(inside.parent)]

    def write(self, content: bytes) -> None:
        with self.held(make_folders=True) as path:
            write_atomic(path, content, follow=False)

    def read(self) -> bytes:
        try:
            info = self.path.stat()
            if stat.S_ISDIR(info.st_mode):
                raise PathError(f'"{self.name}" is a folder, not a file.')
            if not stat.S_ISREG(info.st_mode):
                raise PathError(f'"{self.name}" is not a regular file.')
            if info.st_size > MAX_FILE_BYTES:
                size, limit = spell_size(info.st_size), spell_size(MAX_FILE_BYTES)
                raise PathError(f'"{self.name}" is too large: it has {size}, and the limit is {limit}.')
            with self.held() as path, open(path, "rb", opener=_open_itself) as file:
                start = file.read(info.st_size) or b""  # asking for the limit would set all that memory aside
                return start + file.read(MAX_FILE_BYTES - len(start)) if file.peek(1) else start
        except FileNotFoundError:
            raise PathError(f'"{self.name}" does not exist.') from None
        except OSError as error:
            raise PathError(f'"{self.name}" cannot be read: {error.strerror}.') from None


def _open_itself(path: str, flags: int) -> int:
    """Neither follows a link nor waits at a pipe that has just taken the file's place."""
    return os.open(path, flags | getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0))


def _below(path: Path, top: Path) -> tuple[str, ...] | None:
    """The way down from `top`, or None. Where letter case does not count, one folder has many spellings."""
    for above in (path, *path.parents):
        with suppress(OSError):
            if above == top or above.samefile(top):
                return path.relative_to(above).parts
    return None


def _resolved(root: Path, parts: tuple[str, ...], follow: bool) -> tuple[str, ...] | None:
    """The way down from `root`, which is a real path, without links and "..". None if it leads outside."""
    steps = (os.sep.join((str(root), *parts[:depth])) for depth in range(len(parts) + 1))
    if not files.ON_WINDOWS and ".." not in parts and not any(map(os.path.islink, steps)):  # Windows has junctions
        return parts
    given = root.joinpath(*parts)
    if follow or given == root or given.name == "..":
        path = Path(os.path.realpath(given))
    else:
        path = Path(os.path.realpath(given.parent)) / given.name
    # realpath gives up at a loop of links and may then leave a later link unresolved.
    checked = path if follow or path == root else path.parent
    if not path.is_relative_to(root) or (path != given and Path(os.path.realpath(checked)) != checked):
        return None
    return path.relative_to(root).parts


class Workspace:
    is_scratch = False

    def __init__(self, home: Home, agent: str) -> None:
        self.home = home
        self.agent = agent

    def locate(self, written: str, *, follow: bool = True) -> Place:
        """Resolve a path, symbolic links included, and refuse it if it leaves its workspace.

        Without `follow`, a link at the end of the path is the place itself.
        """
        shown = shorten(written, 200)
        if "\0" in written or len(written) > 1024 or any(len(os.fsencode(p)) > 255 for p in written.split("/")):
            raise PathError(f'"{shown}" is not a valid path.')
        if PureWindowsPath(written).anchor:
            raise PathError(f'"{shown}" is an absolute path. Give a path inside the workspace, such as "notes/a.md".')
        parts = PurePosixPath(written.replace("\\", "/")).parts
        if files.ON_WINDOWS and not all(map(files.suits_windows, parts)):
            raise PathError(f'"{shown}" is not a valid path on Windows. Avoid <>:"|?*, a last dot and names like NUL.')
        shared = parts[:1] == (COMMON,) and not self.is_scratch
        root = self._root(self.home.common if shared else self.home.workspace(self.agent))
        if (inside := _resolved(root, parts[shared:], follow)) is None:
            raise PathError(f'"{shown}" is outside the workspace.')
        if not (shared or self.is_scratch) and inside[:1] == (COMMON,):
            raise PathError(f'"{shown}" is ambiguous. Start the path with "common/" to reach the shared folder.')
        return Place(root, root.joinpath(*inside), "/".join(parts[:shared] + inside) or ".")

    def _root(self, folder: Path) -> Path:
        """A workspace may be a link to a folder elsewhere, but never to the home's own files."""
        root = Path(os.path.realpath(folder))
        if root != folder and (_below(self.home.root, root) is not None or self._is_engine_folder(root)):
            raise PathError(f"The workspace {folder.name}/ is a link to the home's own files, so it is out of reach.")
        if not root.is_dir():
            root.mkdir(parents=True, exist_ok=True)
        return root

    def _is_engine_folder(self, folder: Path) -> bool:
        if not (parts := _below(folder, self.home.root)):
            return False
        return parts[0] != COMMON and (parts[0], *parts[2:3]) != ("agents", "workspace")


class Scratch(Workspace):
    """A folder of the engine's that is thrown away, such as a clone. It has no trash, and `common/` is not shared.

    `shown` are further folders that its sandbox may read, by their path inside.
    """

    is_scratch = True

    def __init__(self, home: Home, agent: str, folder: Path, shown: Mapping[str, Path] | None = None) -> None:
        super().__init__(home, agent)
        self.folder = Path(os.path.realpath(folder))
        self.shown = shown or {}

    def _root(self, folder: Path) -> Path:
        return self.folder
