"""Finding skills' folders, and reading inside one without leaving it."""

import os
from collections.abc import Iterator
from pathlib import Path

from stellwerk.base.errors import FileError, NotFound, StellwerkError, suggest
from stellwerk.base.files import read_edited
from stellwerk.base.text import shorten
from stellwerk.features.skills.format import SKILL_FILE

CLUTTER = frozenset({".git", ".venv", "node_modules", "__pycache__", "__MACOSX", ".DS_Store"})
MAX_DEPTH = 6


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def is_inside(path: Path, folder: Path) -> bool:
    """Links included. realpath gives up at a loop of links, and may then leave a later link unresolved."""
    found = real(path)
    return found.is_relative_to(real(folder)) and real(found) == found


def discover(root: Path, *, foreign: bool = False) -> Iterator[str]:
    """The path of each SKILL.md. Nothing below a skill is another skill.

    In a `foreign` folder, links are not followed, hidden folders count, and the folder itself may be the skill.
    A folder that cannot be listed counts as a skill, so that its fault is reported.
    """
    followed = {os.path.realpath(root)}

    def walk(folder: str, depth: int) -> Iterator[str]:
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: (entry.name.startswith("."), entry.name))
        except OSError:
            yield from [os.path.join(folder, SKILL_FILE)] if os.path.lexists(folder) else []
            return
        if (depth or foreign) and (found := [each for each in entries if each.name.lower() == SKILL_FILE.lower()]):
            yield found[0].path
            return
        for entry in entries if depth < MAX_DEPTH else ():
            if entry.name in CLUTTER or (entry.name.startswith(".") and not foreign):
                continue
            if entry.is_symlink():
                if foreign or os.path.isfile(entry) or (target := os.path.realpath(entry)) in followed:
                    continue
                followed.add(target)
            elif not entry.is_dir():
                continue
            yield from walk(entry.path, depth + 1)

    return walk(str(root), 0)


def read_text(file: Path, folder: Path, shown: str) -> str:
    if not is_inside(file, folder):
        raise FileError(shown, None, "it is a link that leads out of the skill's folder. Put the file itself there.")
    text = read_edited(file, shown).text
    if "\0" in text:
        raise FileError(shown, None, "it is not a text file. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def bundled(folder: Path) -> dict[str, int]:
    """The sizes of the files that can be read, by their paths. Hidden ones, such as .env, are not among them."""
    found = {}
    for above, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if name not in CLUTTER and not name.startswith("."))
        for file in (Path(above, name) for name in sorted(names)):
            if _is_readable(file, folder):
                found[file.relative_to(folder).as_posix()] = file.stat().st_size
    return {path: size for path, size in found.items() if path.lower() != SKILL_FILE.lower()}


def read_bundled(folder: Path, written: str) -> str:
    path, shown = written.strip().replace("\\", "/"), shorten(written, 200)
    if not (path.isprintable() and _is_readable(folder / path, folder)):
        raise NotFound(f'The skill has no file "{shown}". {suggest(shown, [SKILL_FILE, *bundled(folder)])}')
    try:
        return read_text(folder / path, folder, shown)
    except FileError as error:
        raise StellwerkError(str(error)) from error


def _is_readable(file: Path, folder: Path) -> bool:
    if not (os.path.isfile(file) and is_inside(file, folder)):
        return False
    return not any(part.startswith(".") for part in real(file).relative_to(real(folder)).parts)
