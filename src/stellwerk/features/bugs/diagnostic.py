"""What a report says about this installation. It is built from what is known to be harmless, not cleaned afterwards."""

import json
import platform
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from importlib import metadata
from typing import Any, get_args

from packaging.requirements import Requirement
from pydantic import BaseModel
from sqlalchemy import Connection, Row, func, select

from stellwerk.base.clock import spell_duration
from stellwerk.base.crashes import located
from stellwerk.base.errors import NotFound
from stellwerk.base.schema import Credential
from stellwerk.base.settings import ModelSettings, Settings
from stellwerk.base.text import printable
from stellwerk.brakes.halt import is_halted
from stellwerk.brakes.proposals import run_of
from stellwerk.features.bugs import FILE
from stellwerk.features.bugs.redacting import of_a_fault, of_a_tool
from stellwerk.store import migrations
from stellwerk.store.tables import alerts, audit_log, calls, runs

RECENT = timedelta(days=7)
_MOST_FAULTS, _MOST_CALLS, _MOST_ENTRIES = 10, 30, 5
_WENT_WRONG = ("failed", "unknown", "invalid")
_WITH_NUMBERS = ("limits", "board", "approvals", "autonomy", "models")  # elsewhere one may be an account or a sum
_USUAL_NAMES = ("default", "cheap")
_NO_FAULTS = ("question", "review", "recovered", "autonomy", "autonomy_offer", "breaker_closed", "findings")


def system() -> list[str]:
    """Not the kernel's full release, which may name an employer or a machine."""
    release = platform.release().partition("-")[0]
    return [
        f"Stellwerk {metadata.version('stellwerk')}, schema {migrations.known_versions()[-1]}",
        f"{platform.python_implementation()} {platform.python_version()}, SQLite {sqlite3.sqlite_version}",
        f"{platform.system()} {release} on {platform.machine()}",
        f"Extras: {', '.join(_extras()) or 'none'}",
    ]


def _extras() -> Iterator[str]:
    needs = [each for each in map(Requirement, metadata.requires("stellwerk") or ()) if each.marker]
    for extra in metadata.metadata("stellwerk").get_all("Provides-Extra") or ():
        own = (each for each in needs if each.marker and each.marker.evaluate({"extra": extra}))
        if all(any(metadata.distributions(name=each.name)) for each in own):
            yield extra


def settings(given: Settings) -> list[str]:
    """Which keys are set. Of their values only switches, choices, durations and limits. No name of the owner's."""
    shapes = (f"{key}: {_field(given, key, key in _WITH_NUMBERS)}" for key in sorted(given.model_fields_set))
    return ["Settings:", *(f"  {each[:600]}" for each in shapes)]


def _field(section: BaseModel, key: str, numbers: bool) -> str:
    value = getattr(section, key)
    if isinstance(section, ModelSettings) and key == "model":
        return f"{section.provider}:…"
    if isinstance(value, str) and value in _choices(type(section).model_fields[key].annotation):
        return value
    return _shape(value, numbers)


def _choices(annotation: Any) -> list[str]:
    """The words of a Literal, however it is wrapped."""
    return [word for each in get_args(annotation) for word in ([each] if isinstance(each, str) else _choices(each))]


def _shape(value: object, numbers: bool) -> str:
    match value:
        case Credential():
            return next((f"{way}:…" for way in ("secret", "env") if value.written.startswith(f"{way}:")), "…")
        case BaseModel():
            keys = sorted(value.model_fields_set & type(value).model_fields.keys())
            return f"{{{', '.join(f'{key}={_field(value, key, numbers)}' for key in keys)}}}"
        case dict() if value and all(isinstance(each, BaseModel) for each in value.values()):
            return _few([f"{k if k in _USUAL_NAMES else '…'}={_shape(v, numbers)}" for k, v in value.items()])
        case tuple() | list() if value and all(isinstance(each, BaseModel) for each in value):
            return _few([_shape(each, numbers) for each in value])
        case dict() | tuple() | list():
            return f"[{len(value)}]"
        case timedelta():
            return spell_duration(value)
        case bool():
            return str(value).lower()
    return str(value) if numbers and isinstance(value, int | float) else "…"


def _few(shapes: list[str]) -> str:
    more = [f"and {len(shapes) - _MOST_ENTRIES} more"] * (len(shapes) > _MOST_ENTRIES)
    return f"[{', '.join([*shapes[:_MOST_ENTRIES], *more])}]"


def fault(heading: str, error: BaseException | str) -> list[str]:
    text = error if isinstance(error, str) else f"{located(error)}: {error}"
    return [f"{heading}: {of_a_fault(text)}"]


def recent_faults(connection: Connection, now: datetime) -> list[str]:
    """Attempts to file a report are left out, so that a second try is the same report."""
    told = select(alerts).where(alerts.c.last_at > now - RECENT, alerts.c.kind.not_in(_NO_FAULTS))
    told = told.where(~alerts.c.text.contains(FILE)).order_by(alerts.c.last_at.desc()).limit(_MOST_FAULTS)
    failed = select(func.max(runs.c.seq).label("last"), func.count().label("times")).group_by(runs.c.reason)
    failed = failed.where(runs.c.started_at > now - RECENT, runs.c.status.in_(("failed", "interrupted")))
    failed = failed.where(runs.c.purpose.is_distinct_from(FILE))
    lines = [_alert(each) for each in connection.execute(told)]
    for last, times in connection.execute(failed.order_by(func.max(runs.c.seq).desc()).limit(_MOST_FAULTS)).all():
        run = connection.execute(select(runs).filter_by(seq=last)).one()
        lines.append(
            f"{_day(run.started_at)} run {run.status}, {run.reason} ({times}x): {of_a_fault(run.detail or '')}"
        )
    heading = f"Faults of the last {RECENT.days} days:{' none' * (not lines)}"
    return [*["Halted: yes"] * is_halted(connection), heading, *(f"  {each}" for each in lines)]


def about_alert(connection: Connection, id: int) -> list[str]:
    if (row := connection.execute(select(alerts).filter_by(id=id)).first()) is None:
        raise NotFound(f"There is no alert {id}. See: stellwerk alerts list --all")
    return ["The alert in question:", f"  {_alert(row)}"]


def about_run(connection: Connection, id: str) -> list[str]:
    run = run_of(connection, printable(id))
    ended = calls.outerjoin(audit_log, audit_log.c.seq == calls.c.outcome_entry)
    own = select(calls.c.tool, calls.c.status, audit_log.c.payload).select_from(ended).where(calls.c.run == run.id)
    made = connection.execute(own.order_by(calls.c.entry.desc()).limit(_MOST_CALLS)).all()[::-1]
    steps = [f"{of_a_tool(call.tool)} {call.status}" for call in made]
    facts = [run.status, run.reason, run.purpose, run.task and "of a task", run.taint and "tainted"]
    lines = [f"{_day(run.started_at)} {', '.join(filter(None, facts))}"]
    if run.model:
        tokens = f"{run.input_tokens} tokens in, {run.output_tokens} out"
        lines.append(f"Model: {run.model.partition(':')[0]}:…, {run.steps} steps, {tokens}")
    lines += fault("Fault", run.detail) if run.detail else []
    for call in [each for each in made if each.status in _WENT_WRONG][-_MOST_ENTRIES:]:
        lines += fault(f"Call of {of_a_tool(call.tool)}", json.loads(call.payload or "{}").get("summary") or "")
    return ["The run in question:", *(f"  {each}" for each in [*lines, f"Last calls: {', '.join(steps) or 'none'}"])]


def _alert(row: Row[Any]) -> str:
    return f"{_day(row.last_at)} alert {row.kind} ({row._mapping['count']}x): {of_a_fault(row.text)}"


def _day(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%d}"
