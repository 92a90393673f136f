"""One issue on the tracker, and what people and other instances have claimed there."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from stellwerk.base.text import shorten
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.tools import Call, OutcomeUnknown, ToolError
from stellwerk.features import forge
from stellwerk.features.bugs import leases, wording
from stellwerk.store.identity import instance_id_in

if TYPE_CHECKING:
    from stellwerk.features.forge import Comment, Forge, Issue

LONGEST_LEASE = timedelta(days=1)
_CLOCKS_DIFFER = timedelta(hours=1)
NOT_SET_UP = 'no bug tracker is set up. The owner adds [forge] with its kind, url, token and issues = "OWNER/NAME"'


class Announced(NamedTuple):
    comment: int
    instance: str
    until: datetime


def tracker_of(instance: Instance) -> forge.Tracker:
    if (tracker := forge.tracker(instance)) is None:
        raise ToolError(f"Nothing was done, because {NOT_SET_UP}.")
    return tracker


@dataclass(frozen=True)
class Bug:
    instance: Instance
    instance_id: str
    api: "Forge"
    tracker: forge.Tracker
    number: int

    @classmethod
    async def at(cls, instance: Instance, number: int) -> "Bug":
        tracker = tracker_of(instance)
        return cls(instance, await instance.db.write(instance_id_in), forge.forge_of(instance), tracker, number)

    @property
    def url(self) -> str:
        return f"{self.tracker.url}/issues/{self.number}"

    async def fetch(self, call: Call) -> "Issue":
        """Its title is noted in a fenced write, so a run taken for dead gets no further."""
        issue = await self.api.issue(self.tracker.name, self.number)
        title = shorten(self.instance.scrubber.text(issue.title), 300)
        note = partial(leases.note_title, tracker=self.tracker.url, number=self.number, title=title)
        await call.caller.write(self.instance.db, note)
        return issue

    async def comments(self) -> list["Comment"]:
        return await self.api.comments(self.tracker.name, self.number)

    async def say(self, body: str) -> bool:
        """False if these very words are there already. A lost answer is settled by looking for them."""
        if await self._has(body):
            return False
        try:
            await self.api.comment(self.tracker.name, self.number, body)
        except OutcomeUnknown as unknown:
            try:
                if not await self._has(body):
                    raise unknown
            except ToolError:
                raise unknown from None
        return True

    async def _has(self, body: str) -> bool:
        return any((each.body or "").replace("\r\n", "\n").strip() == body for each in await self.comments())

    async def announced(self, comments: list["Comment"] | None = None) -> list[Announced]:
        """The claims in force, earliest first. Only an account with write access can make one."""
        now, found, writes = self.instance.clock(), [], {}
        for each in await self.comments() if comments is None else comments:
            claim = wording.read_claim(each.body or "")
            if claim and each.user and now < claim[1] <= now + LONGEST_LEASE + _CLOCKS_DIFFER:
                if (login := each.user.login) not in writes:
                    writes[login] = await self.api.may_write(self.tracker.name, login)
                found += [Announced(each.id, *claim)] * writes[login]
        return sorted(found)

    async def require_free(self, issue: "Issue") -> None:
        """Raises if it is assigned to another account than the token's, or claimed by another instance."""
        if names := [each.login for each in issue.assignees or ()]:
            own = await self.api.account()
            if own not in names:
                hint = " If that is this instance's account, the owner gives its token read:user." * (own is None)
                raise ToolError(f"Issue {self.number} is assigned to someone.{hint} Take another.", ", ".join(names))
        self._require_first(await self.announced())

    async def announce(self, agent: str, until: datetime) -> None:
        """Of instances that do so at the same moment, the one whose comment came first wins."""
        body, claims = wording.claim(self.instance_id, agent, until), await self.announced()
        if own := [each for each in claims if each.instance == self.instance_id]:
            await self.api.rewrite_comment(self.tracker.name, own[0].comment, body)
        else:
            await self.api.comment(self.tracker.name, self.number, body)
            self._require_first(await self.announced())

    async def withdraw(self) -> None:
        for each in await self.announced():
            if each.instance == self.instance_id:
                await self.api.delete_comment(self.tracker.name, each.comment)

    def _require_first(self, claims: list[Announced]) -> None:
        if claims and claims[0].instance != self.instance_id:
            until = wording.moment(claims[0].until)
            raise ToolError(f"Issue {self.number} is claimed by another instance until {until}. Take another one.")
