"""Where GitHub differs from Forgejo and Gitea."""

from types import MappingProxyType
from urllib.parse import quote, urlsplit

from stellwerk.base.errors import StellwerkError
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.service import Service
from stellwerk.brakes.tools import ToolError
from stellwerk.features import git
from stellwerk.features.forge import repositories
from stellwerk.features.forge.api import Forge
from stellwerk.features.forge.settings import GITHUB, ForgeSettings
from stellwerk.features.forge.shapes import Account, Comment, Review

_WRITES = ("write", "admin", "owner")


class GitHub(Forge):
    page_size = MappingProxyType({"per_page": 100})
    only_issues = MappingProxyType({})

    async def may_write(self, repository: str, login: str) -> bool:
        path = f"repos/{repository}/collaborators/{quote(login, safe='')}/permission"
        fetched = await self.service.request("GET", path, expect=[404])
        return fetched.status == 200 and self.service.json(fetched).get("permission") in _WRITES

    def _pulls_from(self, repository: str, branch: str) -> dict[str, str]:
        return {"head": f"{repository.partition('/')[0]}:{branch}"}

    async def _line_comments(self, repository: str, number: int, reviews: list[Review]) -> list[Comment]:
        return [each async for each in self._each(Comment, f"repos/{repository}/pulls/{number}/comments")]

    def _line_of(self, comment: Comment) -> int | None:
        return comment.line or comment.original_line


class Gitea(Forge):
    """And Forgejo."""

    page_size = MappingProxyType({"limit": 50})
    only_issues = MappingProxyType({"type": "issues"})

    async def may_write(self, repository: str, login: str) -> bool:
        """Only an admin may ask for another's rights. Anyone may ask who can be assigned, which is who writes."""
        path = f"repos/{repository}/collaborators/{quote(login, safe='')}/permission"
        fetched = await self.service.request("GET", path, expect=[403, 404])
        if fetched.status == 403:
            writers = await self._get(list[Account], f"repos/{repository}/assignees")
            return any(each.login == login for each in writers)
        return fetched.status == 200 and self.service.json(fetched).get("permission") in _WRITES

    def _pulls_from(self, repository: str, branch: str) -> dict[str, str]:
        return {"sort": "recentupdate"}

    async def _line_comments(self, repository: str, number: int, reviews: list[Review]) -> list[Comment]:
        paths = (f"repos/{repository}/pulls/{number}/reviews/{r.id}/comments" for r in reviews if r.comments_count)
        return [comment for path in paths for comment in await self._get(list[Comment], path)]

    def _line_of(self, comment: Comment) -> int | None:
        return comment.position or comment.original_position


def settings_of(instance: Instance) -> ForgeSettings:
    if (settings := instance.settings.section(ForgeSettings)).kind is None:
        raise ToolError("No forge is set up. The owner adds [forge] with its kind, url and token.")
    return settings


def github_api(address: str) -> str:
    host = urlsplit(address).hostname or ""
    return f"https://api.{host}" if address == GITHUB or host.endswith(".ghe.com") else f"{address}/api/v3"


def forge_of(instance: Instance) -> Forge:
    settings = settings_of(instance)
    token = instance.config.reveal(settings.token) if settings.token else None
    if settings.kind == "github":
        headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        return GitHub(Service(instance, "GitHub", github_api(settings.address), headers))
    headers = {"Accept": "application/json"} | ({"Authorization": f"token {token}"} if token else {})
    return Gitea(Service(instance, str(settings.kind).title(), f"{settings.address}/api/v1", headers))


async def check(instance: Instance) -> str:
    """For `doctor`. It only reads."""
    settings, forge, known = settings_of(instance), forge_of(instance), repositories(instance)
    if not known:
        return f"{forge.service.name} at {settings.address} is set up, with no repository."
    await git.version()
    if settings.token is None:
        raise StellwerkError('[forge] has no token, so nothing can be pushed. Add token = "secret:forge".')
    for key, each in known.items():
        try:
            project = await forge.project(each.name)
        except ToolError as error:
            raise StellwerkError(f"{each.name} of [repositories.{key}] cannot be read. {error}") from None
        if project.permissions and not project.permissions.push:
            raise StellwerkError(f"The token may not push to {each.name}. Give its account write access.")
        if not await forge.has_branch(each.name, each.base):
            raise StellwerkError(f'{each.name} has no branch "{each.base}". Set base in [repositories.{key}].')
    names = ", ".join(each.name for each in known.values())
    late = (
        "" if settings.webhook_secret else " With no webhook_secret, merges and reviews are noticed some minutes late."
    )
    return f"{forge.service.name} at {settings.address} gives write access to {names}.{late}"
