"""The one forge, GitHub or Forgejo or Gitea, and the owner's repositories on it."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, urlencode

from stellwerk.base.errors import StellwerkError, suggest
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.tools import Call, spelling
from stellwerk.features import Feature

if TYPE_CHECKING:
    from stellwerk.features.forge.api import Forge as Forge
    from stellwerk.features.forge.hooks import Delivery as Delivery
    from stellwerk.features.forge.settings import Repository as Repository
    from stellwerk.features.forge.shapes import Comment as Comment
    from stellwerk.features.forge.shapes import Issue as Issue
    from stellwerk.features.forge.shapes import Pull as Pull
    from stellwerk.features.forge.shapes import Remark as Remark

_LONGEST_URL = 7000  # servers refuse a request line of 8 KB


class Tracker(NamedTuple):
    """The repository that takes issues."""

    name: str  # OWNER/NAME
    url: str  # of its page


def repositories(instance: Instance) -> dict[str, "Repository"]:
    """By their names in the settings."""
    return dict(instance.settings.entries("repositories"))


def repository(instance: Instance, name: str | None) -> tuple[str, "Repository"]:
    """By its name in the settings or on the forge. None is the only one."""
    if not (known := repositories(instance)):
        raise StellwerkError('No repository is set up. Add [repositories.NAME] with name = "OWNER/NAME".')
    if name is None:
        if len(known) > 1:
            raise StellwerkError(f"There are several repositories. Name one of: {', '.join(known)}.")
        return next(iter(known.items()))
    on_the_forge = (key for key, each in known.items() if each.name.lower() == name.strip().lower())
    if found := spelling(name, known) or next(on_the_forge, None):
        return found, known[found]
    raise StellwerkError(f'"{name}" is not among [repositories]. {suggest(name, known)}')


def forge_of(instance: Instance) -> "Forge":
    """Raises ToolError if none is set up."""
    from stellwerk.features.forge import kinds

    return kinds.forge_of(instance)


async def fetch(instance: Instance, repository: "Repository", ref: str, into: Path, depth: int | None = 1) -> str:
    """Fetch a branch, tag or whole commit id into a bare repository of the engine's, which is made if it is not there.

    Returns the commit, which is kept under refs/fetched/. The token is not written anywhere. Raises ToolError.
    """
    from stellwerk.features.forge import commits

    return await commits.fetch(instance, repository, ref, into, depth)


async def push(call: Call, repository: "Repository", pack: bytes, onto: str, commit: str, branch: str) -> None:
    """Push a commit from a pack that lacks only what the forge has under `onto`. Never forced, never to the base."""
    from stellwerk.features.forge import commits

    await commits.push(call, repository, pack, onto, commit, branch)


def address_of(instance: Instance, repository: "Repository") -> str:
    from stellwerk.features.forge import kinds

    return f"{kinds.settings_of(instance).address}/{repository.name}"


def read_webhook(instance: Instance, route: str, headers: Mapping[str, str], body: bytes) -> "Delivery":
    """Raises NotSigned, or UsageError for what is signed but no event."""
    from stellwerk.features.forge import hooks

    return hooks.read(instance, route, headers, body)


def tracker(instance: Instance) -> Tracker | None:
    """At `issues`, else at the first repository. None without either."""
    if not instance.settings.entries("forge"):
        return None
    from stellwerk.features.forge.settings import ForgeSettings

    settings = instance.settings.section(ForgeSettings)
    name = settings.issues or next((each.name for each in repositories(instance).values()), None)
    return Tracker(name, f"{settings.address}/{name}") if name else None


def new_issue_url(instance: Instance, title: str, body: str) -> str | None:
    """The tracker's form for a new issue, filled in."""
    if (found := tracker(instance)) is None:
        return None
    title, body = instance.scrubber.text(title)[:250], instance.scrubber.text(body)[:_LONGEST_URL]
    while len(query := urlencode({"title": title, "body": body}, quote_via=quote)) > _LONGEST_URL:
        body = body[: len(body) * 9 // 10]
    return f"{found.url}/issues/new?{query}"


feature = Feature(
    settings={"forge": f"{__name__}.settings:ForgeSettings", "repositories": f"{__name__}.settings:Repositories"},
    needs="forge",
    checks={"forge": f"{__name__}.kinds:check"},
)
