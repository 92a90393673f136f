"""Reading the files that people edit, and writing files so that no reader sees half of one."""

import errno
import os
import re
import shutil
import stat
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from stellwerk.base.errors import FileError
from stellwerk.base.ids import new_id
from stellwerk.base.text import Decoded, decode, spell_size

MAX_EDITED_BYTES = 1_000_000
ON_WINDOWS = os.name == "nt"
_UNFIT = re.compile(r'(?is)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[1-9¹²³]) *(\..*)?|.*[<>:"|?*\0-\x1f].*|.*[. ]')


def suits_windows(name: str) -> bool:
    """Windows refuses other names, or takes them for a device, for a stream or for another file."""
    return name in (".", "..") or not _UNFIT.fullmatch(name)


def read_edited(path: Path, name: str, most: int = MAX_EDITED_BYTES) -> Decoded:
    """Read a settings, agent or task file. Errors call it `name`."""
    try:
        info = path.stat()
        if not stat.S_ISREG(info.st_mode):
            raise FileError(name, None, "this is not a regular file.")
        if info.st_size > most:
            limit = spell_size(most)
            raise FileError(name, None, f"it has {spell_size(info.st_size)}, and the limit is {limit}. Shorten it.")
        return decode(path.read_bytes())
    except OSError as error:
        raise FileError(name, None, f"it cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise FileError(name, None, "it is not a text file. Save it as UTF-8.") from error


def signature(path: "Path | os.DirEntry[str]") -> str:
    """Changes whenever the file does. Empty for a missing file."""
    try:
        info = os.stat(path)  # on Windows, an entry's own answer lacks the inode
    except OSError:
        return ""
    return f"{info.st_ino}:{info.st_size}:{info.st_mtime_ns}:{info.st_ctime_ns}"


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while any process has the target open, as a reader or a virus scanner does for a moment."""
    for pause in (0.01, 0.05, 0.2, 0.5, 1) if ON_WINDOWS else ():
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)


def write_atomic(
    path: Path, data: bytes, *, mode: int = 0o666, unless_changed: str | None = None, follow: bool = True
) -> bool:
    """Replace a file durably, keeping its permissions. A new file gets `mode`.

    With `unless_changed`, nothing is written if the file's signature is no longer that one.
    Without `follow`, a link at the path is replaced itself.
    """
    target = Path(os.path.realpath(path)) if follow else path
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(new_id(".stellwerk-") + ".tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            with suppress(FileNotFoundError):
                if stat.S_ISREG(present := target.lstat().st_mode):
                    os.chmod(file.fileno() if os.chmod in os.supports_fd else draft, stat.S_IMODE(present))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if unless_changed is not None and signature(target) != unless_changed:
            return False
        _replace(draft, target)
    except OSError as error:
        error.filename, error.filename2 = str(target), None  # not the draft's name, nor none at all
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(target.parent)
    return True


def sync_folder(path: Path) -> None:
    """Put a change of the names in a folder on the disk."""
    if os.name == "posix":
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def remove_tree(path: Path) -> None:
    """Whatever a program has left: a file, a link, or folders that are locked or nested deeper than Python follows.

    No link is followed.
    """
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    try:
        shutil.rmtree(path)
    except (OSError, RecursionError) as error:
        for command in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]) if os.name == "posix" else ():
            subprocess.run([*command, path.absolute()], capture_output=True, check=False)
        if os.path.lexists(path):
            raise OSError(errno.ENOTEMPTY, f"{path} cannot be removed") from error
