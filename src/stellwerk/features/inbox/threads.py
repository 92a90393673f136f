"""Which thread a letter belongs to."""

import re
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, bindparam, select

from stellwerk.features.inbox.letter import Letter
from stellwerk.features.inbox.states import WHOLE
from stellwerk.features.inbox.tables import letter_links, letters, threads
from stellwerk.store.prepared import Prepared
from stellwerk.store.tables import messages

_REPLY = re.compile(
    r"(?:\s*(?:re|aw|antw|sv|vs|odp|res|rif|r|ref|回复|答复)\s*(?:\[\d+\]|\(\d+\))?\s*[:\uff1a])+", re.IGNORECASE
)
_PAUSE = timedelta(days=30)  # after which only a header ties a message to a thread
_MOST_LINKS, _MOST_TOLD = 20, 10
_LINKED = Prepared(select(letter_links.c.thread).where(letter_links.c.message_id == bindparam("id")))
_LINK = Prepared.insert(letter_links, "message_id thread")
_OPEN = Prepared.insert(threads, "assignee", giving_id=True)


def is_reply(subject: str) -> bool:
    return _REPLY.match(subject) is not None


def topic_of(subject: str) -> str:
    start = found.end() if (found := _REPLY.match(subject)) else 0
    return " ".join(subject[start:].casefold().split())[:200]


def thread_for(tx: Connection, letter: Letter, party: str, written_at: datetime) -> int:
    """By the ids that a mail names. Without any, a "Re:" or a text message goes on in its party's last thread."""
    ids = dict.fromkeys(filter(None, (*letter.references[::-1][:_MOST_LINKS], letter.message_id)))
    linked = {id: row[0] for id in ids if (row := _LINKED(tx, {"id": id}).fetchone())}
    thread = next(iter(linked.values()), None)
    if thread is None and party and not letter.references and (letter.channel != "mail" or is_reply(letter.subject)):
        thread = tx.scalar(
            select(letters.c.thread)
            .join(messages, messages.c.id == letters.c.id)
            .where(letters.c.party == party, letters.c.topic == topic_of(letter.subject))
            .where(messages.c.channel == letter.channel, letters.c.written_at > written_at - _PAUSE)
            .order_by(letters.c.id.desc())
            .limit(1)
        )
    thread = thread or _OPEN(tx).fetchone()[0]
    for id in ids.keys() - linked.keys():
        _LINK(tx, {"message_id": id, "thread": thread})
    return thread


def about(connection: Connection, thread: int) -> dict[str, Any] | None:
    latest = select(letters.c.id, letters.c.party, messages.c.subject).filter_by(thread=thread).join(messages)
    found = connection.execute(latest.order_by(letters.c.id.desc()).limit(1)).first()
    return found._asdict() if found else None


def as_text(connection: Connection, thread: int, room: int) -> str:
    latest = WHOLE.where(letters.c.thread == thread).order_by(letters.c.written_at.desc(), letters.c.id.desc())
    told = list[str]()
    for each in connection.execute(latest.limit(_MOST_TOLD)).all():
        head = f"{'We' if each.outgoing else each.party} wrote on {each.written_at:%Y-%m-%d}: {each.subject or ''}"
        if (left := min(room - sum(map(len, told)), room // 2)) > len(head):
            told.insert(0, f"{head}\n{each.text}"[:left])
    return "\n\n".join(told)
