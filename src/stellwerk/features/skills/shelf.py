"""One skills folder, which is read again where it has changed. Nothing watches or polls: each look compares."""

import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from stellwerk.base.errors import FileError
from stellwerk.base.files import signature
from stellwerk.base.home import Home
from stellwerk.features.skills import folders
from stellwerk.features.skills.format import Content, parse
from stellwerk.store.words import terms

DEBOUNCE_SECONDS = 0.5


@dataclass(frozen=True)
class Skill:
    file: Path
    path: str  # of its folder, as a person is told it
    agent: str | None
    content: Content
    error: str | None = None  # of the file as it is now

    @classmethod
    def read(cls, file: Path, top: Path, agent: str | None) -> "Skill":
        """Paths are told from `top`."""
        folder, shown = file.parent, file.relative_to(top)
        try:
            content = parse(folders.read_text(file, folder, shown.as_posix()), shown.as_posix(), folder.name)
        except FileError as error:
            return cls(file, shown.parent.as_posix(), agent, Content(folder.name), str(error))
        return cls(file, shown.parent.as_posix(), agent, content)

    @property
    def name(self) -> str:
        return self.content.name

    @property
    def folder(self) -> Path:
        return self.file.parent

    @property
    def usable(self) -> bool:
        """Also with an error, while its last good version is known."""
        return bool(self.content.description)

    @cached_property
    def words(self) -> tuple[str, str]:
        """Of its name and of its description, each between spaces."""
        return f" {' '.join(terms(self.name))} ", f" {' '.join(terms(self.content.description))} "

    def broken(self, fault: str) -> "Skill":
        return replace(self, content=Content(self.name), error=f"{self.path}: {fault}")


class Shelf:
    def __init__(self, home: Home, agent: str | None) -> None:
        self.home, self.agent = home, agent
        self.root = (home.agents / agent if agent else home.root) / "skills"
        self.skills: list[Skill] = []
        self.looked_at: float | None = None
        self._known: dict[str, tuple[str, Skill]] = {}
        self._lock = threading.Lock()

    def look(self) -> list[Skill]:
        """A change counts once its file has been quiet for the debounce time, for which this waits at most once.

        A process's first look takes the files as they are.
        """
        with self._lock:
            found = settled = self._signatures()
            before = {file: stamp for file, (stamp, _) in self._known.items()}
            if changed := [file for file in found | before if found.get(file) != before.get(file)]:
                if self.looked_at is not None and (wait := _unrest(changed)):
                    time.sleep(wait)
                    settled = self._signatures()
                for file in (file for file in changed if settled.get(file) == found.get(file)):
                    self._take_in(file, found.get(file))
                self.skills = _one_per_name(skill for _, skill in self._known.values())
            self.looked_at = time.monotonic()
            return self.skills

    def forget(self, skill: Skill) -> None:
        """It was removed on purpose, so there is nothing to wait for."""
        with self._lock:
            self._known.pop(str(skill.file), None)
            self.skills = _one_per_name(each for _, each in self._known.values())

    def _signatures(self) -> dict[str, str]:
        return {file: signature(Path(file)) for file in folders.discover(self.root)}

    def _take_in(self, file: str, stamp: str | None) -> None:
        if stamp is None:
            del self._known[file]
            return
        skill = Skill.read(Path(file), self.home.root, self.agent)
        if self._agents_can_write(skill.folder):
            skill = skill.broken("it lies in a workspace, where agents could change it. Copy it: stellwerk skill add")
        elif file in self._known:
            if signature(skill.file) != stamp:  # it was written to while it was read
                return
            if skill.error:
                skill = replace(self._known[file][1], error=skill.error)
        self._known[file] = stamp, skill

    def _agents_can_write(self, folder: Path) -> bool:
        if (target := folders.real(folder)) == folder:
            return False
        workspaces = (self.home.common, *self.home.agents.glob("*/workspace"))
        return any(target.is_relative_to(each) or each.is_relative_to(target) for each in map(folders.real, workspaces))


def _unrest(files: Iterable[str]) -> float:
    """Seconds until all have been quiet for long enough. An editor may remove a file to save it: see its folder."""
    latest = 0.0
    for file in files:
        for path in (Path(file), *Path(file).parents):
            with suppress(OSError):
                info = path.stat()
                latest = max(latest, info.st_mtime, info.st_ctime)
                break
    return min(max(latest + DEBOUNCE_SECONDS - time.time(), 0), DEBOUNCE_SECONDS)


def _one_per_name(skills: Iterable[Skill]) -> list[Skill]:
    """Of two with one name, that whose folder has the name wins, else the first by path."""
    winners: dict[str, Skill] = {}
    result = []
    for skill in sorted(skills, key=lambda each: (each.name.casefold(), each.name != each.folder.name, each.path)):
        first = winners.setdefault(skill.name.casefold(), skill) if skill.usable else skill
        fault = f'{first.path} is named "{skill.name}" too, and is used instead. Rename one.'
        result.append(skill if first is skill else skill.broken(fault))
    return result
