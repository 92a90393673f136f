"""The models on this machine. Each has a folder that appears whole or not at all, and that needs no network."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.events import Notice
from stellwerk.engine.local.progress import Reporter
from stellwerk.engine.local.source import Source, parse, parts

LOCK_POLL_SECONDS = 0.2


def models_folder() -> Path:
    return user_cache_path("stellwerk", appauthor=False) / "models"


def fetch(name: str, reporter: Reporter) -> Path:
    source = parse(name)
    if isinstance(source, Path):
        return _checked(source)
    folder = models_folder() / source.key
    try:
        if not _first_file(folder):
            folder.parent.mkdir(parents=True, exist_ok=True)
            with _alone(folder, name, reporter):
                if not _first_file(folder):
                    _build(source, folder, reporter)
    except OSError as error:
        remedy = "Make room there" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Check that folder"
        raise StellwerkError(
            f"{name} cannot be saved in {folder.parent}: {error.strerror or error}. "
            f"{remedy}, or set XDG_CACHE_HOME to another one."
        ) from error
    return _checked(_first_file(folder) or folder)


def remedy_for_damage(path: Path) -> str:
    if path.parent.parent == models_folder():
        return f"Delete {path.parent}, and it is fetched again."
    return "Download it again, or name another model in stellwerk.toml."


def _first_file(folder: Path) -> Path | None:
    return min(folder.glob("*.[gG][gG][uU][fF]"), default=None)


def _checked(path: Path) -> Path:
    files = [path.parent / name for name in parts(path.name)]
    for file in files:
        try:
            with file.open("rb") as opened:
                magic = opened.read(4)
        except OSError as error:
            remedy = remedy_for_damage(file) if len(files) > 1 else "Name a GGUF file in stellwerk.toml."
            raise UsageError(f"The model file {file} cannot be read: {error.strerror}. {remedy}") from None
        if magic != b"GGUF":
            raise UsageError(f"{file} is not a GGUF file, or is damaged. {remedy_for_damage(file)}")
    return files[0]


@contextmanager
def _alone(folder: Path, name: str, reporter: Reporter) -> Iterator[None]:
    lock, told = FileLock(f"{folder}.lock"), False
    while not lock.is_locked:
        try:
            lock.acquire(timeout=LOCK_POLL_SECONDS)
        except Timeout:
            if not told:
                reporter.events.emit(Notice(f"Another process is fetching {name}. Waiting for it."))
            told = True
            reporter.check()
    try:
        yield
    finally:
        lock.release()


def _build(source: Source, folder: Path, reporter: Reporter) -> None:
    from stellwerk.engine.local import convert
    from stellwerk.engine.local.hub import Repository

    work = Path(f"{folder}.partial")
    shutil.rmtree(work, ignore_errors=True)  # left by a process that was killed
    made = work / "made"
    made.mkdir(parents=True)
    try:
        repository = Repository(source, work / "downloads", reporter)
        if chosen := source.pick(repository.files):
            for name, file in repository.get(chosen).items():
                _adopt(file, made / PurePosixPath(name).name)
        else:
            convert.convert(repository, made / "model-Q8_0.gguf", reporter)
        for file in made.iterdir():
            with file.open("rb+") as opened:
                os.fsync(opened.fileno())
        shutil.rmtree(folder, ignore_errors=True)
        made.rename(folder)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _adopt(file: Path, target: Path) -> None:
    try:
        target.hardlink_to(file.resolve())
    except OSError:  # another disk, or one without hard links
        shutil.copyfile(file, target)
