"""Which instance a command is for: a home on this machine, or a server that is named by its URL."""

import inspect
import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from stellwerk.base.errors import UsageError

Url = Annotated[str | None, typer.Option("--url", metavar="URL", help="A remote instance. Default: STELLWERK_URL.")]
Token = Annotated[str | None, typer.Option("--token", metavar="TOKEN", help="For --url. Default: STELLWERK_TOKEN.")]


@dataclass
class Target:
    """What the options say."""

    home: Path | None = None
    url: str | None = None
    token: str | None = field(default=None, repr=False)

    def server(self) -> str | None:
        """The URL, or None for a home. An option beats a variable."""
        if self.home is not None and self.url is not None:
            raise UsageError("--home and --url name two instances. Give one of them.")
        url = self.url if self.home is not None or self.url is not None else os.environ.get("STELLWERK_URL") or None
        if url is None and self.token is not None:
            raise UsageError("--token is for a remote instance. Name one with --url, or leave the token out.")
        return url

    def credential(self) -> str:
        token = (os.environ.get("STELLWERK_TOKEN", "") if self.token is None else self.token).strip()
        if not token:
            raise UsageError(
                "A remote instance needs --token or STELLWERK_TOKEN. Make one there with: stellwerk token create"
            )
        return token


def target_of(context: typer.Context) -> Target:
    return context.ensure_object(Target)


def anywhere(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take --url and --token after its name too."""

    @wraps(command)
    def aimed(context: typer.Context, url: str | None, token: str | None, **given: Any) -> None:
        target = target_of(context)
        target.url, target.token = target.url if url is None else url, target.token if token is None else token
        command(context, **given)

    own, more = inspect.signature(command), {"url": Url, "token": Token}
    added = (
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=more[name]) for name in more
    )
    aimed.__signature__ = own.replace(parameters=[*own.parameters.values(), *added])  # type: ignore[attr-defined]
    aimed.__annotations__ = command.__annotations__ | more
    return aimed
