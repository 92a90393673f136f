"""All skills of a home: who has which, and telling a person of those that are broken."""

import asyncio
import time
from collections.abc import Iterable, Sequence

from sqlalchemy import select

from stellwerk.base.errors import StellwerkError
from stellwerk.brakes.instance import Instance
from stellwerk.features.skills.shelf import DEBOUNCE_SECONDS, Shelf, Skill
from stellwerk.store.tables import alerts

ALERT = "bad_skill"


class Library:
    """Get it with `instance.shared`."""

    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._shelves: dict[str | None, Shelf] = {}
        self._reported: dict[str | None, dict[str, str]] = {}

    def shelf(self, agent: str | None) -> Shelf:
        """An agent's own skills, or with None those of all agents."""
        return self._shelves.setdefault(agent, Shelf(self._instance.home, agent))

    def look(self, *agents: str | None) -> list[Skill]:
        """What is on these shelves now, broken or not. It may raise an alert, so no transaction may be open."""
        found = []
        for shelf in map(self.shelf, agents):
            found += (skills := shelf.look())
            self._report(shelf, {skill.path: skill.error for skill in skills if skill.error})
        return found

    def everything(self) -> list[Skill]:
        return self.look(None, *self._instance.agents.names())

    def of(self, agent: str, *, recent_will_do: bool = False) -> list[Skill]:
        """The skills that an agent can load."""
        own, shared = self.shelf(agent), self.shelf(None)
        if recent_will_do and own.looked_at and time.monotonic() - own.looked_at < DEBOUNCE_SECONDS:
            return in_force([*own.skills, *shared.skills])
        return in_force(self.look(None, agent))

    def _report(self, shelf: Shelf, errors: dict[str, str]) -> None:
        if self._reported.get(shelf.agent) == errors:
            return
        instance = self._instance
        prefix = f"{ALERT}:{shelf.root.relative_to(instance.home.root).as_posix()}"
        with instance.db.reading() as connection:
            keys = connection.scalars(select(alerts.c.key).where(alerts.c.key.startswith(prefix, autoescape=True)))
            mended = {key.partition(":")[2] for key in keys} - errors.keys()
        if errors or mended:
            with instance.db.transaction() as tx:
                for path in mended:
                    instance.alerts.resolve(tx, ALERT, path)
                for path, error in errors.items():
                    instance.alerts.report(tx, ALERT, path, error, lasting=True)
        self._reported[shelf.agent] = errors


def in_force(skills: Iterable[Skill]) -> list[Skill]:
    """Of one agent's and the shared skills, by name. Its own shadows a shared one, unless it is broken."""
    usable = sorted((skill for skill in skills if skill.usable), key=lambda skill: skill.agent is not None)
    return [skill for _, skill in sorted({skill.name.casefold(): skill for skill in usable}.items())]


def find(skills: Sequence[Skill], written: str) -> Skill | None:
    """By its path, its name or its folder's name. A usable one comes first, and then an agent's own."""
    ranked, wanted = sorted(skills, key=lambda each: (not each.usable, each.agent is None)), written.strip().casefold()
    fits = [skill for skill in ranked if wanted in (skill.path.casefold(), skill.name.casefold())]
    return next(iter(fits or (skill for skill in ranked if skill.folder.name.casefold() == wanted)), None)


async def check(instance: Instance) -> str:
    """For `doctor`."""
    skills = await asyncio.to_thread(instance.shared(Library).everything)
    if errors := [skill.error for skill in skills if skill.error]:
        raise StellwerkError(errors[0] + f" For {len(errors) - 1} more, see: stellwerk skill list" * (len(errors) > 1))
    return f"{len(skills):,} installed, {sum(bool(skill.content.warnings) for skill in skills):,} with warnings."
