"""What a proposal would publish on the tracker, word for word."""

from typing import Any

from sqlalchemy import select

from stellwerk.brakes.instance import Instance
from stellwerk.brakes.previews import IssuePreview
from stellwerk.brakes.proposals import run_of
from stellwerk.features.bugs import CLOSE, leases, tables, wording
from stellwerk.store.identity import instance_id

_PUBLIC = "Whoever can read that repository will see this."


def comment(instance: Instance, proposal: dict[str, Any]) -> IssuePreview | None:
    if not (tracker := next((each["sha256"] for each in proposal["files"] if each["path"] == leases.TRACKER), None)):
        return None
    number, text, closing = proposal["args"]["number"], proposal["args"]["text"], proposal["tool"] == CLOSE
    with instance.db.reading() as connection:
        title = connection.scalar(select(tables.leases.c.title).filter_by(tracker=tracker, number=number))
        by_hand = run_of(connection, proposal["run"]).model is None
    body = wording.comment(instance_id(instance.db), proposal["agent"], text, by_hand=by_hand, closing=closing)
    action = f"{'Close' if closing else 'Comment on'} issue {number}"
    note = _PUBLIC + " If someone else has taken the issue by then, nothing is done." * closing
    return IssuePreview(action, f"{tracker}/issues/{number}", title or "", body, note)


def report(instance: Instance, proposal: dict[str, Any]) -> IssuePreview:
    args = proposal["args"]
    return IssuePreview("Report a problem", args["tracker"], args["title"], args["body"], _PUBLIC)
