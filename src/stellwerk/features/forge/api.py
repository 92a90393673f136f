"""The one interface to a forge. What GitHub, Forgejo and Gitea do alike is here."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Mapping
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import TypeAdapter, ValidationError

from stellwerk.base.http import Fetched
from stellwerk.base.text import shorten
from stellwerk.brakes.service import Service
from stellwerk.brakes.tools import OutcomeUnknown, ToolError
from stellwerk.features.forge.shapes import Account, Comment, Issue, Project, Pull, Remark, Review

T = TypeVar("T")

_MOST_PAGES = 40
_ASKS_FOR_CHANGES = ("CHANGES_REQUESTED", "REQUEST_CHANGES")
_ONLY_COMMENTS = ("COMMENTED", "COMMENT")


class Forge(ABC):
    """A repository is named as OWNER/NAME. Every method raises ToolError, and one that writes also OutcomeUnknown."""

    page_size: Mapping[str, int]
    only_issues: Mapping[str, str]  # the query that leaves pull requests out, where there is one

    def __init__(self, service: Service) -> None:
        self.service = service

    async def project(self, repository: str) -> Project:
        return await self._get(Project, f"repos/{repository}")

    async def has_branch(self, repository: str, branch: str) -> bool:
        path = f"repos/{repository}/branches/{quote(branch)}"
        return (await self.service.request("GET", path, expect=[301, 303, 404])).status == 200

    async def pull(self, repository: str, number: int) -> Pull:
        return await self._get(Pull, f"repos/{repository}/pulls/{number}")

    async def pull_of(self, repository: str, branch: str, commit: str) -> Pull | None:
        """From a branch of the repository itself: the open pull request, else a recent one that ended at `commit`."""
        path, query = f"repos/{repository}/pulls", self._pulls_from(repository, branch)
        async for pull in self._each(Pull, path, query | {"state": "open"}):
            if pull.branch == branch and pull.is_within(repository):
                return pull
        fetched = await self.service.request("GET", path, params={**query, **self.page_size, "state": "closed"})
        ended = (each for each in self._read(list[Pull], fetched) if (each.branch, each.head.sha) == (branch, commit))
        return next((each for each in ended if each.is_within(repository)), None)

    async def create_pull(self, repository: str, branch: str, base: str, title: str, body: str) -> Pull:
        data = {"head": branch, "base": base, "title": title, "body": body}
        fetched = await self.service.request("POST", f"repos/{repository}/pulls", data=data, irreversible=True)
        return self._read(Pull, fetched, OutcomeUnknown)

    async def rewrite_pull(self, repository: str, number: int, body: str) -> None:
        await self.service.request("PATCH", f"repos/{repository}/pulls/{number}", data={"body": body})

    async def account(self) -> str | None:
        """Whose the token is. None if it may not ask."""
        fetched = await self.service.request("GET", "user", expect=[403])
        return self._read(Account, fetched).login if fetched.status == 200 else None

    async def issue(self, repository: str, number: int) -> Issue:
        """Refuses a pull request."""
        fetched = await self.service.request("GET", f"repos/{repository}/issues/{number}", expect=[404, 410])
        if fetched.status != 200:
            raise ToolError(f"{repository} has no issue {number}, or the token may not read it.")
        if (issue := self._read(Issue, fetched)).pull_request is not None:
            raise ToolError(f"Number {number} of {repository} is a pull request, not an issue.")
        return issue

    async def issues(self, repository: str, state: str, most: int, label: str = "") -> list[Issue]:
        """Newest first. Gitea ignores a label that it does not know, so labels are compared here too."""
        query, found = {**self.only_issues, "state": state} | ({"labels": label} if label else {}), []
        async for each in self._each(Issue, f"repos/{repository}/issues", query):
            has_label = not label or any(own.name.lower() == label.lower() for own in each.labels or ())
            if each.pull_request is None and has_label:
                found.append(each)
            if len(found) == most:
                break
        return found

    async def create_issue(self, repository: str, title: str, body: str) -> Issue:
        data = {"title": title, "body": body}
        fetched = await self.service.request("POST", f"repos/{repository}/issues", data=data, irreversible=True)
        return self._read(Issue, fetched, OutcomeUnknown)

    async def close_issue(self, repository: str, number: int) -> None:
        path = f"repos/{repository}/issues/{number}"
        fetched = await self.service.request("PATCH", path, data={"state": "closed"}, irreversible=True)
        if self._read(Issue, fetched, OutcomeUnknown).state != "closed":
            raise ToolError(f"{self.service.name} has left it open. The token's account may lack write access.")

    async def comments(self, repository: str, number: int) -> list[Comment]:
        """Oldest first."""
        return [each async for each in self._each(Comment, f"repos/{repository}/issues/{number}/comments")]

    async def rewrite_comment(self, repository: str, id: int, body: str) -> None:
        await self.service.request("PATCH", f"repos/{repository}/issues/comments/{id}", data={"body": body})

    async def delete_comment(self, repository: str, id: int) -> None:
        await self.service.request("DELETE", f"repos/{repository}/issues/comments/{id}", expect=[404])

    async def comment(self, repository: str, number: int, body: str) -> None:
        """On an issue or a pull request."""
        path = f"repos/{repository}/issues/{number}/comments"
        await self.service.request("POST", path, data={"body": body}, irreversible=True)

    async def conversation(self, repository: str, number: int) -> list[Remark]:
        comments = await self.comments(repository, number)
        return [Remark(f"comment:{each.id}", by, each.body or "") for each in comments if (by := _person(each))]

    async def reviews(self, repository: str, number: int) -> list[Remark]:
        """With their line comments. Left out: one that approves, is dismissed, is still a draft or is a bot's."""
        wanted = (*_ASKS_FOR_CHANGES, *_ONLY_COMMENTS)
        every = self._each(Review, f"repos/{repository}/pulls/{number}/reviews")
        reviews = [each async for each in every if each.state in wanted and not each.dismissed and _person(each)]
        lines = await self._line_comments(repository, number, reviews) if reviews else []
        remarks = []
        for review in reviews:
            key, by = f"review:{review.id}", _person(review)
            if review.body or review.state in _ASKS_FOR_CHANGES:
                remarks.append(Remark(key, by, review.body or ""))
            for each in lines:
                if each.pull_request_review_id == review.id and (by := _person(each)):
                    place = f"{each.path}, line {line}" if (line := self._line_of(each)) else each.path
                    remarks.append(Remark(f"line:{each.id}", by, each.body or "", place))
        return remarks

    @abstractmethod
    async def may_write(self, repository: str, login: str) -> bool: ...

    @abstractmethod
    def _pulls_from(self, repository: str, branch: str) -> dict[str, str]:
        """The query for a list that holds the pull requests from a branch, the latest first."""

    @abstractmethod
    async def _line_comments(self, repository: str, number: int, reviews: list[Review]) -> list[Comment]: ...

    @abstractmethod
    def _line_of(self, comment: Comment) -> int | None: ...

    async def _get(self, shape: type[T], path: str) -> T:
        return self._read(shape, await self.service.request("GET", path))

    async def _each(self, shape: type[T], path: str, params: Mapping[str, Any] = {}) -> AsyncIterator[T]:
        """The links to further pages are not followed: behind a proxy they name another server."""
        count = 0
        for page in range(1, _MOST_PAGES + 1):
            fetched = await self.service.request("GET", path, params={**params, **self.page_size, "page": page})
            items = self._read(list[shape], fetched)  # type: ignore[valid-type]
            for item in items:
                yield item
            count, total = count + len(items), fetched.headers.get("x-total-count", "")
            has_more = 'rel="next"' in fetched.headers.get("link", "") or (total.isdecimal() and count < int(total))
            if not (items and has_more):
                return
        raise ToolError(
            f"{self.service.name} has more than {count:,} entries at {path}, which is the most that is read."
        )

    def _read(self, shape: type[T], fetched: Fetched, error: type[ToolError] = ToolError) -> T:
        try:
            return TypeAdapter(shape).validate_json(fetched.body)
        except ValidationError:
            said = shorten(self.service.instance.scrubber.text(fetched.text), 300)
            raise error(f"{self.service.name} gave an answer of another form. Check url in [forge].", said) from None


def _person(comment: Comment) -> str:
    return comment.user.login if comment.user and comment.user.type != "Bot" else ""
