"""The one message table: what agents and people say to each other, by whatever route.

A party is `agent:NAME`, `user:NAME`, `token:NAME`, `inbox:ACCOUNT`, someone outside such as `mail:ADDRESS` or
`sms:NUMBER`, a conversation `talk:ID`, or `human` for a person who is not known.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, false, func, or_, select

from stellwerk.brakes.audit import ENGINE, Stamp
from stellwerk.brakes.instance import Instance
from stellwerk.store import changes
from stellwerk.store.prepared import Prepared
from stellwerk.store.tables import messages
from stellwerk.store.words import Words

HUMAN = "human"
TALK = "talk"
# Only the team chat knows who may read its messages. A reader that is not tied to other rows needs this.
FOR_ALL = messages.c.channel != TALK
_PEOPLE = ("user:", "token:")
WORDS = Words(messages)
_ADD = Prepared.insert(
    messages, "at channel kind sender recipient subject text taint task run root_run", giving_id=True
)
_SHOWN = ("id", "at", "channel", "kind", "sender", "recipient", "subject", "text", "task", "run", "root_run")
_BATCH = 500

Expired = Callable[[Instance, Connection, Sequence[int]], None]


@dataclass(frozen=True)
class Message:
    channel: str  # run, chat, task, ask, approval, mail, sms, whatsapp, webhook or talk
    # request, update, answer, failure, question, reply, correction, comment, decision, mail, inbound or outbound;
    # in the team chat also remark or notice
    kind: str
    sender: str
    recipient: str
    text: str
    subject: str | None = None
    taint: str | None = None
    task: str | None = None


def party(actor: str | None) -> str:
    """Whoever wrote a file or called a webhook counts as an unknown person."""
    return actor if actor and ":" in actor else HUMAN


def record(instance: Instance, tx: Connection, stamp: Stamp, message: Message) -> None:
    """`stamp` ties the message to its run and chain."""
    if message.text.strip() or message.subject:
        add(instance, tx, stamp, message)


def add(instance: Instance, tx: Connection, stamp: Stamp, message: Message) -> int:
    """Also one that says nothing."""
    values = instance.scrubber.data(vars(message))
    values |= {"sender": party(values["sender"]), "recipient": party(values["recipient"])}
    (id,) = _ADD(tx, values | {"at": instance.clock(), "run": stamp.run, "root_run": stamp.root_run}).fetchone()
    WORDS.add(tx, id, f"{values['subject'] or ''}\n{values['text']}")
    return id


def reindex(tx: Connection) -> None:
    WORDS.refill(tx, lambda row: f"{row.subject or ''}\n{row.text}")


def _is(column: ColumnElement[Any], name: str) -> ColumnElement[bool]:
    """`human` stands for every person, and a bare name for an agent."""
    name = name.strip().removeprefix("@")
    if name.lower() == HUMAN:
        return or_(column == HUMAN, *(column.between(kind, f"{kind[:-1]};") for kind in _PEOPLE))
    return column == (name if ":" in name else f"agent:{name}")


def find(
    instance: Instance,
    connection: Connection,
    limit: int,
    *,
    parties: Sequence[str] = (),
    search: str = "",
    root: str = "",
    before: int = 0,
) -> list[dict[str, Any]]:
    """Of one party, or between two. Newest first, and with `search` best first."""
    known = {name.lower(): name for name in instance.agents.names()}
    named = [known.get(name.strip().removeprefix("@").lower(), name) for name in parties if name.strip()]
    where = [FOR_ALL, messages.c.root_run == root] if root else [FOR_ALL]
    where += [messages.c.id < before] if before else []
    if named:
        ways = ((messages.c.sender, messages.c.recipient), (messages.c.recipient, messages.c.sender))
        where.append(or_(*(_is(one, named[0]) & (_is(other, named[1]) if named[1:] else True) for one, other in ways)))
    if search.strip():
        scores = WORDS.search(connection, search, where, limit)
        found = connection.execute(select(messages).where(messages.c.id.in_(scores))).all()
        rows: Sequence[Any] = sorted(found, key=lambda row: (-scores[row.id], -row.id))
    else:
        rows = connection.execute(select(messages).where(*where).order_by(messages.c.id.desc()).limit(limit)).all()
    return [{name: getattr(row, name) for name in _SHOWN} | {"tainted": row.taint is not None} for row in rows]


def pairs(connection: Connection, limit: int) -> list[tuple[str, str]]:
    """Who has talked with whom, latest first. All people count as one, and the inbox's messages not at all."""
    latest = select(messages.c.sender, messages.c.recipient).where(messages.c.kind.not_in(("inbound", "outbound")))
    latest = latest.where(FOR_ALL).group_by(messages.c.sender, messages.c.recipient)
    found: dict[tuple[str, str], None] = {}
    for row in connection.execute(latest.order_by(func.max(messages.c.id).desc()).limit(4 * limit)):
        one, other = sorted(HUMAN if name.startswith(_PEOPLE) else name for name in row)
        found[one, other] = None
    return list(found)[:limit]


def delete(tx: Connection, ids: Sequence[int]) -> int:
    WORDS.remove(tx, ids)
    return tx.execute(messages.delete().where(messages.c.id.in_(ids))).rowcount


def expire_messages(instance: Instance, unfinished: Sequence[Select[Any]], listeners: Sequence[Expired]) -> None:
    settings, now = instance.settings.messages, instance.clock()

    def older(age: timedelta | None) -> ColumnElement[bool]:
        return false() if age is None else messages.c.at < now - age

    old = older(settings.keep) | (older(settings.keep_mirrored) & messages.c.mirrored_at.is_not(None))
    with instance.db.reading() as connection:
        ids = connection.scalars(select(messages.c.id).where(old, *map(messages.c.id.not_in, unfinished))).all()
    for start in range(0, len(ids), _BATCH):
        with instance.db.transaction() as tx:
            batch = ids[start : start + _BATCH]
            for listener in listeners:
                listener(instance, tx, batch)
            with changes.expiring(tx):
                instance.audit.append(tx, "messages.expired", ENGINE, count=delete(tx, batch))
