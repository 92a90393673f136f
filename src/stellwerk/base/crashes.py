"""Where a worker's edge says that it has caught an exception which nobody expected."""

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from stellwerk.base.errors import StellwerkError

_TOLD = "_stellwerk_told"


@dataclass(frozen=True)
class Crash:
    where: str  # the kind of worker
    error: BaseException
    about: Mapping[str, str]  # ids and names, never content
    fatal: bool  # the process ends next


listeners: list[Callable[[Crash], None]] = []  # called at once, on any thread, and perhaps inside a transaction


def crashed(where: str, error: BaseException, *, fatal: bool = False, **about: str | None) -> None:
    """An error for people is no crash, unless it is fatal. One that passes several edges counts at the first."""
    if listeners and (fatal or not isinstance(error, StellwerkError)) and _TOLD not in vars(error):
        vars(error)[_TOLD] = True
        crash = Crash(where, error, {name: value for name, value in about.items() if value}, fatal)
        for listener in tuple(listeners):
            listener(crash)


def located(error: BaseException) -> str:
    """Its type and the last line of Stellwerk's own that it passed, which is what a bug report needs."""
    passed = [(frame.f_globals.get("__name__", ""), line) for frame, line in traceback.walk_tb(error.__traceback__)]
    own = [f" at {module}:{line}" for module, line in passed if module.startswith("stellwerk.")]
    return type(error).__name__ + "".join(own[-1:])
