"""Claimed work as text, from which another process makes the same work again."""

import json
from collections.abc import Callable
from dataclasses import asdict, fields
from datetime import timedelta
from functools import partial
from pkgutil import resolve_name
from typing import Any

from stellwerk.base.agents import Agent, AgentSettings
from stellwerk.board.dispatch import Work
from stellwerk.brakes.audit import Stamp
from stellwerk.brakes.claims import Caller, Claim
from stellwerk.brakes.scrub import Scrubber
from stellwerk.engine.runner import Errand
from stellwerk.engine.runs import Aside, Run, Used


def pack(work: Work, scrubber: Scrubber) -> str:
    """All fields go along, so one that cannot is an error, and not a limit lost on the way.

    An errand's arguments come from the database, and stay unscrubbed, since the gate has to see them as they are.
    """
    run, errand, agent = work.run, work.errand, work.run.caller.agent
    told = {"identity": scrubber.text(agent.identity), "soul": scrubber.text(agent.soul)}
    caller = _fields(run.caller, but=("claim", "_carried")) | {
        "stamp": asdict(run.caller.stamp),
        "agent": _fields(agent) | told | {"settings": agent.settings.model_dump(mode="json")},
    }
    aside = run.aside and run.aside._asdict() | {
        "material": scrubber.text(run.aside.material),
        "time_limit": run.aside.time_limit.total_seconds(),
    }
    return json.dumps(
        {
            "run": _fields(run) | {"caller": caller, "aside": aside},
            "errand": errand and errand._asdict() | {"ending": _named(errand.ending)},
            "judge": work.judge and _named(work.judge),
        }
    )


def unpack(text: str, claim: Claim) -> Work:
    parcel = json.loads(text)
    run, errand, judge = parcel["run"], parcel["errand"], parcel["judge"]
    caller, agent, aside = _with_tuples(run["caller"]), _with_tuples(run["caller"]["agent"]), run["aside"]
    agent["settings"] = AgentSettings(**agent["settings"])
    caller.update(claim=claim, stamp=Stamp(**caller["stamp"]), agent=Agent(**agent))
    run |= {
        "caller": Caller(**caller),
        "aside": aside and Aside(**aside | {"time_limit": timedelta(seconds=aside["time_limit"])}),
        "used": Used(*run["used"]),
    }
    return Work(Run(**run), errand and Errand(**errand | {"ending": _found(errand["ending"])}), judge and _found(judge))


def _fields(value: Any, but: tuple[str, ...] = ()) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value) if each.name not in but}


def _with_tuples(values: dict[str, Any]) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in values.items()}


def _named(function: Callable[..., object]) -> dict[str, Any]:
    """A module's function, or a `partial` of one with plain values."""
    bound = partial(function)
    return {"name": f"{bound.func.__module__}:{bound.func.__qualname__}", "args": bound.args, "more": bound.keywords}


def _found(named: dict[str, Any]) -> Callable[..., Any]:
    if not named["name"].startswith("stellwerk."):
        raise ValueError(f"{named['name']} is no part of Stellwerk")
    return partial(resolve_name(named["name"]), *named["args"], **named["more"])
