"""All toolsets by name: the built-in ones, those of installed packages, and those that the settings define."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial

from stellwerk.base.agents import Agent
from stellwerk.base.errors import UsageError, describe
from stellwerk.base.schema import plain_word
from stellwerk.brakes.tools import Tool, Toolset

Loaders = Mapping[str, Callable[[], Toolset]]
ENTRY_POINTS = "stellwerk.toolsets"
# Their tools are called by the engine alone, in an agent's name.
ENGINES_OWN = AUTONOMY, REPLIES, CAMPAIGNS, CODING, DEPLOYMENTS, REPORTS = (
    "_autonomy",
    "_replies",
    "_campaigns",
    "_coding",
    "_deployments",
    "_reports",
)
IN_PLACE = RESEARCH, ASK = "_research", "_ask"  # what an agent has in a study or a question, in place of its own


@cache
def installed() -> Loaders:
    from importlib.metadata import EntryPoint, entry_points

    @cache
    def load(point: EntryPoint) -> Toolset:
        try:
            found = point.load()
        except Exception as error:
            raise UsageError(f'The toolset "{point.name}" cannot be loaded: {describe(error)}') from error
        found = getattr(found, "_declared", None)  # inside a stellwerk.toolkit.Toolset
        if not isinstance(found, Toolset):
            raise UsageError(
                f'The toolset "{point.name}" cannot be loaded: {point.value} is no stellwerk.toolkit.Toolset.'
            )
        return found

    return {point.name: partial(load, point) for point in entry_points(group=ENTRY_POINTS) if point.name[0] != "_"}


class Registry:
    """A toolset is imported when an agent first needs it. A loader gives one object until its tools change."""

    def __init__(self, built_in: Loaders, sources: Sequence[Callable[[], Loaders]] = ()) -> None:
        self._built_in = {name: cache(load) for name, load in built_in.items()}
        self._sources = sources
        self._merged: dict[tuple[str, ...], tuple[list[Toolset], dict[str, Tool]]] = {}

    def _loaders(self) -> Loaders:
        return {
            **self._built_in,
            **{n: load for source in self._sources for n, load in source().items()},
            **self._built_in,
        }

    @property
    def public_names(self) -> tuple[str, ...]:
        """The toolsets that an agent's definition may name."""
        return tuple(name for name in self._loaders() if not name.startswith("_"))

    def resolve(self, written: str) -> str | None:
        """The public name for any spelling of it."""
        word = plain_word(written)
        if word in self._built_in and not word.startswith("_"):
            return word
        return next((name for name in self.public_names if plain_word(name) == word), None)

    def toolset(self, name: str) -> Toolset:
        """One that has left the settings since is empty."""
        load = self._built_in.get(name) or self._loaders().get(name)
        return load() if load else _GONE

    def tools(self, names: tuple[str, ...]) -> Mapping[str, Tool]:
        """The same object for as long as the tools are the same."""
        toolsets = [self.toolset(name) for name in names]
        known, tools = self._merged.get(names, (None, {}))
        if known is None or any(old is not new for old, new in zip(known, toolsets, strict=True)):
            tools = {}
            for name, toolset in zip(names, toolsets, strict=True):
                for tool in toolset.tools.values():
                    if tools.setdefault(tool.name, tool) is not tool:
                        raise UsageError(f'Two toolsets have a tool "{tool.name}". Remove "{name}" or the other one.')
            self._merged[names] = toolsets, tools
        return tools

    def usable(self) -> dict[str, Toolset]:
        """Every public toolset but those that cannot be loaded, which only the agents that name them have to mind."""
        found = {}
        for name in self.public_names:
            with suppress(UsageError):
                found[name] = self.toolset(name)
        return found

    def within_reach(self, agent: Agent) -> Mapping[str, Tool]:
        """With those on demand, as far as they can be loaded."""
        usable = self.usable() if agent.on_demand else {}
        return self.tools((*agent.toolsets, *(name for name in agent.on_demand if name in usable)))

    def every_tool(self) -> Mapping[str, Tool]:
        toolsets = (*self.usable().values(), *map(self.toolset, IN_PLACE))
        return {name: tool for toolset in reversed(toolsets) for name, tool in toolset.tools.items()}

    async def prepare(self, names: Iterable[str]) -> None:
        for name in names:
            if prepare := self.toolset(name).prepare:
                await prepare()


_GONE = Toolset("gone")
