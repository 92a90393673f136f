"""The tools of the `bugs` toolset."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from stellwerk.base.errors import StellwerkError
from stellwerk.base.schema import Word
from stellwerk.brakes.tools import Call, Effect, OutcomeUnknown, Produces, Sourced, ToolError, Toolset
from stellwerk.features import forge
from stellwerk.features.bugs import claiming, leases, wording
from stellwerk.features.bugs.issue import LONGEST_LEASE, NOT_SET_UP, Bug, tracker_of

if TYPE_CHECKING:
    from stellwerk.features.forge import Issue

bugs = Toolset("bugs", "List, read, claim, comment on and close the issues of the bug tracker.")

Number = Annotated[
    int,
    Field(gt=0, lt=2**31),
    BeforeValidator(lambda given: given.strip().removeprefix("#") if isinstance(given, str) else given),
]
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=10_000)]
_CLOSING_SECONDS = 300


def _not_set_up(call: Call, args: Any) -> str | None:
    return None if forge.tracker(call.instance) else NOT_SET_UP


async def _held(call: Call) -> dict[int, str]:
    instance, own = call.instance, await claiming.holder_of(call)
    found = await instance.db.read(lambda each: leases.in_force(each, tracker_of(instance).url, instance.clock()))
    return {number: f"{'you' if each.holder == own else 'another run'}: {each}" for number, each in found.items()}


def _brief(issue: "Issue", held: Mapping[int, str]) -> dict[str, Any]:
    facts = {
        "number": issue.number,
        "title": issue.title,
        "state": issue.state,
        "author": issue.user and issue.user.login,
        "labels": [each.name for each in issue.labels or ()],
        "assignees": [each.login for each in issue.assignees or ()],
        "held_by": held.get(issue.number),
        "comments": issue.comments,
        "updated_at": issue.updated_at,
    }
    return {name: value for name, value in facts.items() if value}


@bugs.tool(effect=Effect.READ, paged=True, denies=_not_set_up)
async def bug_list(
    call: Call,
    state: Annotated[Literal["open", "closed", "all"], Word] = "open",
    label: Annotated[str, Field(max_length=100)] = "",
    count: Annotated[int, Field(ge=1, le=1000)] = 30,
) -> Sourced:
    """List the tracker's issues, newest first. One with `held_by` or `assignees` is being worked on."""
    tracker = tracker_of(call.instance)
    found = await forge.forge_of(call.instance).issues(tracker.name, state, count + 1, label.strip())
    held = await _held(call)
    listed = {"issues": [_brief(each, held) for each in found[:count]], "has_more": len(found) > count}
    return Sourced(f"{tracker.url}/issues", call.instance.clock(), listed)


@bugs.tool(effect=Effect.READ, paged=True, denies=_not_set_up)
async def bug_read(call: Call, number: Number) -> Sourced:
    """Read an issue with its comments."""
    bug = await Bug.at(call.instance, number)
    issue, comments, held = await bug.api.issue(bug.tracker.name, number), await bug.comments(), await _held(call)
    if (claims := await bug.announced(comments)) and claims[0].instance != bug.instance_id:
        held.setdefault(number, f"another instance until {wording.moment(claims[0].until)}")
    said = [{"author": each.user and each.user.login, "at": each.created_at, "text": each.body} for each in comments]
    return Sourced(bug.url, call.instance.clock(), _brief(issue, held) | {"text": issue.body, "comments": said})


@bugs.tool(effect=Effect.REVERSIBLE, own_words=True, denies=_not_set_up, produces=None)
async def bug_claim(
    call: Call, number: Number, minutes: Annotated[int, Field(ge=1, le=LONGEST_LEASE // timedelta(minutes=1))] = 60
) -> str:
    """Take an issue before you work on it, so that nobody else does. The lease expires; claim again to renew it."""
    bug, holder = await Bug.at(call.instance, number), await claiming.holder_of(call)
    if (issue := await bug.fetch(call)).state == "closed":
        raise ToolError(f"Issue {number} is closed. Take an open one.")
    await bug.require_free(issue)
    until = call.instance.clock() + timedelta(minutes=minutes)
    before = await claiming.change(call, bug, holder, until)
    return f"Issue {number} is {'still ' * bool(before)}yours until {wording.moment(until)}."


@bugs.tool(effect=Effect.REVERSIBLE, own_words=True, denies=_not_set_up, produces=None)
async def bug_release(call: Call, number: Number) -> str:
    """Give up an issue that you have claimed, so that others can take it."""
    bug, holder = await Bug.at(call.instance, number), await claiming.holder_of(call)
    if not await claiming.own_lease(bug, holder):
        return f"You have no lease on issue {number}."
    await claiming.change(call, bug, holder, None)
    return f"Released issue {number}."


def _at_this_tracker(call: Call, args: Mapping[str, Any]) -> dict[str, str]:
    return {leases.TRACKER: tracker_of(call.instance).url}


def _body(call: Call, bug: Bug, text: str, *, closing: bool) -> str:
    by_hand = call.caller.stamp.model is None
    return wording.comment(bug.instance_id, call.caller.agent.name, text, by_hand=by_hand, closing=closing)


async def _is_an_issue(call: Call, args: Any) -> dict[str, Any]:
    """So that nobody is asked to approve what cannot work."""
    await (await Bug.at(call.instance, args.number)).fetch(call)
    return {}


_PUBLISHES = {
    "effect": Effect.IRREVERSIBLE,
    "own_words": True,
    "aims": ["number"],
    "denies": _not_set_up,
    "rests_on": _at_this_tracker,
}


@bugs.tool(**_PUBLISHES, resolves=_is_an_issue, produces=Produces("comment", "On issue {number}: {text}"))
async def bug_comment(call: Call, number: Number, text: Text) -> str:
    """Comment on an issue, which may be public. It appears as plain text under your name, and mentions nobody."""
    bug = await Bug.at(call.instance, number)
    await bug.fetch(call)
    if await bug.say(_body(call, bug, text, closing=False)):
        return f"Commented on {bug.url}"
    call.made_nothing()
    return f"This comment is on {bug.url} already, so it was not repeated."


async def _may_close(call: Call, bug: Bug) -> bool:
    """False if it is closed. Raises unless it is the caller's or free."""
    if (issue := await bug.fetch(call)).state == "closed":
        return False
    if not await claiming.own_lease(bug, await claiming.holder_of(call)):
        await bug.require_free(issue)
    return True


async def _is_closable(call: Call, args: Any) -> dict[str, Any]:
    if not await _may_close(call, await Bug.at(call.instance, args.number)):
        raise ToolError(f"Issue {args.number} is closed already.")
    return {}


@bugs.tool(
    **_PUBLISHES,
    resolves=_is_closable,
    produces=Produces("closed_issue", "Issue {number}: {text}", "{address}"),
    seconds=_CLOSING_SECONDS,
)
async def bug_close(call: Call, number: Number, text: Text) -> str:
    """Close an issue that is yours or free. `text` says why, and is posted as by bug_comment."""
    bug, holder = await Bug.at(call.instance, number), await claiming.holder_of(call)
    if not await _may_close(call, bug):
        call.made_nothing()
        await _let_go(bug, holder)
        return f"{bug.url} was closed already, so nothing was posted."
    before = await claiming.move(call, bug, holder, call.instance.clock() + timedelta(seconds=_CLOSING_SECONDS))
    try:
        await bug.say(_body(call, bug, text, closing=True))
        await _close(bug)
    except ToolError:
        await claiming.put_back(bug, holder, before)
        raise
    await _let_go(bug, holder)
    call.made(address=bug.url)
    return f"Closed {bug.url}"


async def _close(bug: Bug) -> None:
    try:
        await bug.api.close_issue(bug.tracker.name, bug.number)
    except ToolError as error:
        if isinstance(error, OutcomeUnknown):
            with suppress(ToolError):
                if (await bug.api.issue(bug.tracker.name, bug.number)).state == "closed":
                    return
        raise type(error)(f"The note is posted, and is not repeated. At closing: {error}", error.outside) from error


async def _let_go(bug: Bug, holder: leases.Holder) -> None:
    with suppress(StellwerkError):  # the issue is closed, and a lease that stays runs out
        await claiming.put_back(bug, holder, None)
        await claiming.show(bug, holder, None)
