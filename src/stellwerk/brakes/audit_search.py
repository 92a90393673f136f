"""Filtering and exporting the audit log. It has no index for filters, since each would slow every step of a run."""

import codecs
import csv
import io
import json
import math
import time
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from stellwerk.base.text import printable
from stellwerk.brakes.audit import SHOWN, in_chain_of, public
from stellwerk.brakes.scrub import Scrubber
from stellwerk.store.database import contains
from stellwerk.store.tables import audit_log

_WINDOW = 5000
CSV_COLUMNS = (*SHOWN, "args", "detail", "erased", "hash")


@dataclass(frozen=True)
class Filter:
    kind: str = ""  # a whole kind, or its start, such as "tool"
    actor: str = ""
    tool: str = ""
    status: str = ""
    run: str = ""
    text: str = ""
    since: datetime | None = None
    until: datetime | None = None
    root: str = ""

    def conditions(self) -> list[ColumnElement[bool]]:
        log = audit_log.c
        found = [log[name] == value for name in ("tool", "status", "run") if (value := getattr(self, name).lower())]
        if self.root:
            found.append(in_chain_of(self.root))
        if self.kind:
            found.append(log.kind.startswith(self.kind.lower(), autoescape=True))
        if self.actor:
            found.append(log.actor.contains(self.actor, autoescape=True))
        if self.text:
            found.append(contains(log.payload, json.dumps(self.text, ensure_ascii=False)[1:-1]))
        return found

    def span(self, connection: Connection) -> range:
        """The numbers of the entries between the two times."""

        def at(seq: int) -> datetime:
            query = select(audit_log.c.at).where(audit_log.c.seq >= seq).order_by(audit_log.c.seq).limit(1)
            return datetime.fromisoformat(connection.execute(query).scalar_one())

        every = range(1, head(connection) + 1)
        first = bisect_left(every, self.since, key=at) if self.since else 0
        return every[first : bisect_left(every, self.until, key=at) if self.until else None]


class Found(NamedTuple):
    entries: list[dict[str, Any]]
    before: int | None  # where to go on, unless the log's start was reached


def head(connection: Connection) -> int:
    return connection.scalar(select(func.max(audit_log.c.seq))) or 0


def search(connection: Connection, wanted: Filter, limit: int, before: int | None, seconds: float = math.inf) -> Found:
    """Newest first. After `seconds` it gives what it has found so far."""
    span, deadline, found = wanted.span(connection), time.monotonic() + seconds, list[dict[str, Any]]()
    end = min(before or span.stop, span.stop)
    query = select(audit_log).where(*wanted.conditions()).order_by(audit_log.c.seq.desc())
    while end > span.start and len(found) < limit and time.monotonic() < deadline:
        start = span.start if wanted.run or wanted.root else max(span.start, end - _WINDOW)
        window = query.where(audit_log.c.seq.between(start, end - 1)).limit(limit - len(found))
        found += map(public, connection.execute(window).mappings())
        end = found[-1]["seq"] if len(found) == limit else start
    return Found(found, end if end > span.start else None)


def after(connection: Connection, wanted: Filter, seq: int, limit: int) -> list[dict[str, Any]]:
    """In the order of the chain."""
    span = wanted.span(connection)
    query = select(audit_log).where(audit_log.c.seq.between(max(seq + 1, span.start), span.stop - 1))
    rows = connection.execute(query.where(*wanted.conditions()).order_by(audit_log.c.seq).limit(limit))
    return list(map(public, rows.mappings()))


def csv_lines(entries: Iterable[dict[str, Any]], scrubber: Scrubber) -> Iterator[bytes]:
    """CSV that a spreadsheet opens as UTF-8, and in which it takes no cell for a formula."""

    def line(values: Iterable[object]) -> bytes:
        texts = (value if isinstance(value, str) else "" if value is None else json.dumps(value) for value in values)
        cells = (
            f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text for text in map(printable, texts)
        )
        csv.writer(written := io.StringIO(), quoting=csv.QUOTE_ALL).writerow(cells)
        return written.getvalue().encode()

    yield codecs.BOM_UTF8 + line(CSV_COLUMNS)
    yield from (line(scrubber.data([entry[name] for name in CSV_COLUMNS])) for entry in entries)
