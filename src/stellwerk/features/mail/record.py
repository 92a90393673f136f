"""The record from which delivery rates are counted, and by which a bounce is matched to its mail."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from email.parser import BytesHeaderParser
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from stellwerk.features.mail.tables import mailings
from stellwerk.store import changes

KEEP = timedelta(days=90)


class Delivery(NamedTuple):
    """A bounce counts where its mail does, and that mail also counts as sent."""

    key: str
    sent: int
    failed: int  # refused by our own server, or not known to have left
    bounced: int


def add(tx: Connection, to: Sequence[str], content: bytes, status: str, now: datetime) -> None:
    own = {"message_id": BytesHeaderParser().parsebytes(content)["Message-ID"].strip(), "status": status, "at": now}
    rows = [own | {"address": each.lower(), "domain": each.rpartition("@")[2].lower()} for each in to]
    tx.execute(mailings.insert(), rows)
    with changes.expiring(tx):
        tx.execute(mailings.delete().where(mailings.c.at < now - KEEP))


def bounce(tx: Connection, message_id: str, named: Collection[str], now: datetime) -> list[str]:
    """A mail with one recipient has bounced whatever address is `named`, since it may have been forwarded.

    One that was not known to have left now is.
    """
    left = (mailings.c.message_id == message_id, mailings.c.status.in_(("sent", "unknown")))
    to = set(tx.scalars(select(mailings.c.address).where(*left)))
    failed = mailings.c.address.in_(to if len(to) == 1 else to.intersection(named))
    marking = mailings.update().where(*left, failed, mailings.c.bounced_at.is_(None))
    return list(tx.scalars(marking.values(status="sent", bounced_at=now).returning(mailings.c.address)))


def _counts(connection: Connection, since: datetime, until: datetime, by_domain: bool) -> list[Delivery]:
    sent = func.count().filter(mailings.c.status == "sent")
    query = select(sent, func.count() - sent, func.count(mailings.c.bounced_at))
    query = query.where(mailings.c.at >= since, mailings.c.at < until)
    if not by_domain:
        return [Delivery("", *connection.execute(query).one())]
    rows = connection.execute(query.add_columns(mailings.c.domain).group_by(mailings.c.domain))
    return [Delivery(domain, *counts) for *counts, domain in rows]


def between(connection: Connection, since: datetime, until: datetime) -> Delivery:
    return _counts(connection, since, until, by_domain=False)[0]


def by_domain(connection: Connection, since: datetime, until: datetime) -> list[Delivery]:
    return _counts(connection, since, until, by_domain=True)


def repeats(connection: Connection, since: datetime, until: datetime) -> dict[str, int]:
    """By domain, how many of the failed attempts were not the first to their address."""
    again = select(mailings.c.domain, func.count() - func.count(mailings.c.address.distinct()))
    again = again.where(mailings.c.at >= since, mailings.c.at < until, mailings.c.status != "sent")
    return dict(connection.execute(again.group_by(mailings.c.domain)).all())
