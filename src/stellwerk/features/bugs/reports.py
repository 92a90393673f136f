"""Reports of problems. A preview is stored, and only a stored one can be filed."""

import hashlib
import json
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from stellwerk.base.errors import NotFound, UsageError
from stellwerk.base.markdown import fenced
from stellwerk.base.text import printable, shorten
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features import forge
from stellwerk.features.bugs import redacting, wording
from stellwerk.features.bugs.tables import reports
from stellwerk.store.tables import calls, runs

MOST_TITLE_CHARS, MOST_TEXT_CHARS = 200, 20_000
_MOST_BODY_CHARS = 65_000  # GitHub takes 65,536
_KEPT = timedelta(days=7)
# By the status of the call. With any other, nothing has reached the tracker.
_STATUS = {
    "started": "filing",
    "executing": "filing",
    "staged": "pending",
    "pending": "pending",
    "unknown": "unknown",
    "executed": "filed",
}


class Words(NamedTuple):
    title: str
    body: str


def check(title: str, text: str) -> None:
    for name, given, most in (("title", title, MOST_TITLE_CHARS), ("description", text, MOST_TEXT_CHARS)):
        if len(given) > most:
            raise UsageError(f"The {name} has {len(given):,} characters, and the limit is {most:,}. Shorten it.")


def compose(title: str, text: str, diagnostic: list[str], scrubber: Scrubber, home: Path) -> Words:
    title, text = (redacting.of_a_person(each, scrubber, home) for each in (title, text))
    said = ["### What happened", fenced(text)] if text else []
    body = "\n\n".join([*said, "### Diagnostic", fenced(scrubber.text("\n".join(diagnostic)))])
    if len(body) > _MOST_BODY_CHARS:
        raise UsageError(f"The report would have more than {_MOST_BODY_CHARS:,} characters. Shorten the description.")
    return Words(wording.line(title or text.partition("\n")[0], MOST_TITLE_CHARS) or "A problem with Stellwerk", body)


def keep(instance: Instance, tx: Connection, words: Words) -> str:
    now, tracker = instance.clock(), forge.tracker(instance)
    url = tracker.url if tracker else None
    id = "b-" + hashlib.sha256(json.dumps([url, *words]).encode()).hexdigest()[:16]
    tx.execute(reports.delete().where(reports.c.run.is_(None), reports.c.previewed_at < now - _KEPT))
    if not tx.execute(reports.update().filter_by(id=id).values(previewed_at=now)).rowcount:
        tx.execute(reports.insert().values(id=id, tracker=url, previewed_at=now, **words._asdict()))
    return id


def find(connection: Connection, id: str) -> Row[Any]:
    if (row := connection.execute(select(reports).filter_by(id=printable(id).strip().lower())).first()) is None:
        fault = f'There is no report "{shorten(printable(id), 40)}". A preview is kept for {_KEPT.days} days.'
        raise NotFound(f"{fault} Make a new one with: stellwerk report")
    return row


def attempt(connection: Connection, report: Row[Any]) -> dict[str, Any]:
    """What became of the latest attempt to file it, as its receipt says."""
    if report.run is None:
        return {"status": "draft", "proposal": None, "error": None}
    run = connection.execute(select(runs).filter_by(id=report.run)).one()
    call = connection.execute(select(calls).filter_by(run=run.id).order_by(calls.c.entry.desc()).limit(1)).first()
    status = _STATUS.get(call.status, "failed") if call else "filing" if run.status == "running" else "failed"
    status = "filed" if report.number else status
    error = (run.detail or "It was not filed.") if status == "failed" else None
    if call and call.proposal and status == "failed":
        error = f"Its proposal {call.proposal} ended as {call.status}."
    return {"status": status, "proposal": call.proposal if call else None, "error": error}


def show(connection: Connection, id: str) -> dict[str, Any]:
    row = find(connection, id)
    url = f"{row.tracker}/issues/{row.number}" if row.number else None
    own = {name: getattr(row, name) for name in ("id", "title", "body", "tracker", "run")}
    return own | {"url": url} | attempt(connection, row)


def unstored(words: Words) -> dict[str, Any]:
    """What `show` gives, for a home that cannot keep or file it."""
    return dict.fromkeys(("id", "tracker", "run", "url", "proposal", "error")) | words._asdict() | {"status": "draft"}
