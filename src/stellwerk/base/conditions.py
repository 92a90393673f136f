"""Conditions in CEL. The library is imported only when there is one."""

import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from stellwerk.base.errors import suggest

_EXTRA_FUNCTIONS: dict[str, Any] = {"lowerAscii": str.lower, "upperAscii": str.upper, "trim": str.strip}
_TYPES = {"bool", "bytes", "double", "int", "list", "map", "string", "uint"}
_BUILT_IN = {"contains", "startsWith", "endsWith", "matches", "size", "type", "dyn", "duration", "timestamp"}
_FUNCTIONS = {*_EXTRA_FUNCTIONS, *_TYPES, *_BUILT_IN}
_BOUND = re.compile(r"\.\s*(?:all|exists|exists_one|existsOne|map|filter)\s*\(\s*(\w+)")
_LONGEST = 10_000


@lru_cache(maxsize=4096)
def _compile(source: str) -> Any:
    import cel

    return cel.compile(source)


def check(source: str, variables: Collection[str]) -> str:
    """Raises ValueError unless the condition parses and names only what exists."""
    if len(source) > _LONGEST:
        raise ValueError(f"the condition is longer than the limit of {_LONGEST:,} characters.")
    try:
        program = _compile(source)
    except ValueError as error:
        place = f" at character {found[1]}" if (found := re.search(r"<input>:\d+:(\d+)", str(error))) else ""
        raise ValueError(f'the condition is not valid CEL{place}. Write it like: args.path.startsWith("a/")') from None
    for name in sorted(set(program.variables()) - {*variables, *_TYPES, *_BOUND.findall(source)}):
        raise ValueError(f'the condition uses "{name}", which is not a variable. {suggest(name, variables)}')
    for name in program.functions():
        if name.isalnum() and name not in _FUNCTIONS:
            raise ValueError(f'the condition calls "{name}", which is not a function. {suggest(name, _FUNCTIONS)}')
    return source


class Scope:
    """Values against which any number of conditions are evaluated."""

    def __init__(self, variables: Mapping[str, Any]) -> None:
        self._variables = dict(variables)
        self._context: Any = None

    def holds(self, source: str) -> bool | None:
        """None if the condition cannot be evaluated, or gives anything but true or false."""
        try:
            if self._context is None:
                import cel

                self._context = cel.Context(self._variables, _EXTRA_FUNCTIONS)
            value = _compile(source).execute(self._context)
        except Exception:  # noqa: BLE001 - the library raises many kinds, and the caller records this one
            return None
        return value if isinstance(value, bool) else None
