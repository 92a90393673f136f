"""Putting skills' folders on a shelf, and taking them off. No reader sees half of one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stellwerk.base.errors import StellwerkError
from stellwerk.base.ids import new_id
from stellwerk.base.text import spell_size
from stellwerk.features.skills import folders
from stellwerk.features.skills.shelf import Shelf

MAX_BYTES, MAX_FILES = 20_000_000, 2000  # of one skill


@contextmanager
def draft(shelf: Shelf) -> Iterator[Path]:
    """A path that nothing reads as a skill, from which a folder can be renamed into place."""
    hidden = shelf.root / new_id(".stellwerk-")
    try:
        hidden.mkdir(parents=True)
        yield hidden / "new"
    except OSError as error:
        raise StellwerkError(f"{error.filename or shelf.root} cannot be used: {error.strerror}.") from error
    finally:
        shutil.rmtree(hidden, ignore_errors=True)


def copy(source: Path, target: Path) -> None:
    """Files, and links that stay inside. Anything else, or too much, is refused."""
    source, size, count = folders.real(source), 0, 0
    if folders.is_inside(target, source):
        raise StellwerkError(f"{source} holds the home's skills. Move the skill into a folder of its own.")

    def fail(error: OSError) -> None:
        raise error

    for above, inner, names in os.walk(source, onerror=fail):
        inner[:] = [name for name in inner if name not in folders.CLUTTER]
        (target / Path(above).relative_to(source)).mkdir()
        for path in (Path(above, name) for name in (*inner, *names) if name not in folders.CLUTTER):
            name, size, count = path.relative_to(source), size + path.lstat().st_size, count + 1
            if size > MAX_BYTES or count > MAX_FILES:
                limit = f"{spell_size(MAX_BYTES)} and {MAX_FILES:,} files"
                raise StellwerkError(f"{source.name} is over the limit of {limit} for a skill. Take some out.")
            if path.is_symlink():
                if not folders.is_inside(path, source):
                    raise StellwerkError(
                        f"{name} is a link that leads out of {source.name}. Put the file itself there."
                    )
                (target / name).symlink_to(os.path.relpath(folders.real(path), above))
            elif path.is_file():
                shutil.copyfile(path, target / name)
            elif not path.is_dir():
                raise StellwerkError(f"{name} in {source.name} is not a regular file. Remove it.")


def swap(shelf: Shelf, folder: Path, new: Path | None) -> None:
    """Replace a skill's folder, or remove it. If it is a link, only the link goes."""
    if not folders.is_inside(folder.parent, shelf.root):
        link = f"a link to {folders.real(folder.parent)}"
        raise StellwerkError(f"{folder.relative_to(shelf.home.root)} is reached through {link}. Change it there.")
    with draft(shelf) as old:
        if os.path.lexists(folder):
            folder.rename(old)
        try:
            if new is not None:
                new.rename(folder)
        except OSError:
            if os.path.lexists(old):
                old.rename(folder)
            raise
