"""Contacts as a table that an import reads back: a row for each contact and topic."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from datetime import tzinfo
from functools import cache

from sqlalchemy import Connection

from stellwerk.base.guarding import guard
from stellwerk.base.text import printable
from stellwerk.features.inbox.contacts import matching, parse_topic
from stellwerk.features.inbox.lists import cells
from stellwerk.features.inbox.tables import contacts, subscriptions

HEADER = ["Address", "Name", "Topic", "Consent", "Agreed on", "Source", "Unsubscribed on", "Entered by"]


def rows(
    connection: Connection, search: str, topic: str, zone: tzinfo, scrub: Callable[[str], str]
) -> Iterator[list[str]]:
    """Oldest first. With `topic`, only its rows, so that the file can be used as the list of that topic."""
    query = matching(search, "").outerjoin(subscriptions).add_columns(*subscriptions.c)
    if topic.strip():
        query = query.where(subscriptions.c.topic == parse_topic(topic), subscriptions.c.unsubscribed_at.is_(None))

    @cache
    def text(value: str | None) -> str:
        return " ".join(printable(scrub(value or "")).split())

    yield HEADER
    query = query.order_by(contacts.c.id, subscriptions.c.topic)
    for row in connection.execute(query.execution_options(yield_per=1000)):
        who = [text(row.address), text(row.name)]
        if row.topic is None:
            yield who + [""] * (len(HEADER) - len(who))
            continue
        since, left = (at.astimezone(zone).isoformat() if at else "" for at in (row.subscribed_at, row.unsubscribed_at))
        consent = "unsubscribed" if left else "yes"
        yield [*who, cells.as_topic(text(row.topic)), consent, since, text(row.source), left, text(row.entered_by)]


def as_csv(table: Iterable[list[str]], separator: str) -> bytes:
    """With the mark by which Excel knows UTF-8. A line `sep=` would make it pass over that mark."""
    guarded = cache(guard)
    csv.writer(written := io.StringIO(), delimiter=separator).writerows([*map(guarded, row)] for row in table)
    return written.getvalue().encode("utf-8-sig")
