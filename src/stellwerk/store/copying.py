"""Copying all rows from either database to either, as a stream, and proving that they arrived."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import islice
from typing import Any

from sqlalchemy import Connection

from stellwerk.base.errors import StellwerkError
from stellwerk.base.text import shorten
from stellwerk.store import changes, rebuilding, state, tables, words
from stellwerk.store.shapes import Refused, Shape, Stored, counters, quoted, shapes

OnProgress = Callable[[int, int], object]  # how much is done, and of how much. It may raise, to stop

_TYPES: dict[str, tuple[type, ...]] = {"BLOB": (bytes,), "JSON": (str, int, float), "DOUBLE": (float,)}
_TYPES |= {"FLOAT": (float,), "INTEGER": (int,), "BIGINT": (int,), "BOOLEAN": (int,)}
_BETWEEN_REPORTS = 500  # rows


class Unfit(StellwerkError):
    """SQLite stores whatever it is given, and PostgreSQL does not."""

    def __init__(self, shape: Shape, row: Stored | None, fault: str) -> None:
        key = ", ".join(f"{name} = {shorten(repr(row[name]), 60)}" for name in shape.key) if row else ""
        super().__init__(
            f"{f'The row with {key}' if key else 'A row'} of the table {shape.name} cannot be copied: {fault}. "
            "Correct or delete it with the program sqlite3, and try again."
        )


@dataclass
class _Digest:
    """Of rows in any order."""

    rows: int = 0
    sum: int = 0

    def add(self, shape: Shape, row: Stored) -> None:
        self.rows += 1
        self.sum += int.from_bytes(hashlib.sha256(repr([row[name] for name in shape.columns]).encode()).digest())


def copy(source: Connection, target: Connection, on_progress: OnProgress) -> dict[str, int]:
    """Into empty tables of the same schema version. Gives the number of rows by table, as they were read back.

    The full-text indexes are left for `App.recover` to fill.
    """
    theirs, ours = shapes(source), shapes(target)
    if missing := ours.keys() - theirs.keys():
        raise StellwerkError(f"The database has lost its table {min(missing)}. Restore a backup.")
    total = 2 * sum(source.exec_driver_sql(f"SELECT count(*) FROM {quoted(name)}").scalar_one() for name in ours) + 1
    done, counts = 0, dict[str, int]()

    def counted(shape: Shape, rows: Iterable[Stored], digest: _Digest) -> Iterator[Stored]:
        nonlocal done
        for row in rows:
            digest.add(shape, row)
            if not (done := done + 1) % _BETWEEN_REPORTS:
                on_progress(done, total)
            yield row

    on_progress(0, total)
    for shape in _in_order(ours):
        sent, arrived = _Digest(), _Digest()
        try:
            with theirs[shape.name].rows(source) as rows:
                shape.insert(target, counted(shape, _fitting(shape, rows), sent))
        except Refused as refused:
            with theirs[shape.name].rows(source) as rows:
                row = None if refused.index is None else next(islice(rows, refused.index, None))
            raise Unfit(shape, row, shorten(str(refused), 200)) from None
        with shape.rows(target) as rows:
            counts[shape.name] = sum(1 for _ in counted(shape, rows, arrived))
        if arrived != sent:
            raise StellwerkError(
                f"The copy of the table {shape.name} differs from it: {sent.rows:,} rows were sent, and "
                f"{arrived.rows:,} arrived{', with other content' * (sent.rows == arrived.rows)}. It was taken back."
            )
    rebuilding.set_counters(target, counters(source))
    target.execute(tables.state.delete().where(tables.state.c.key.in_(("history:indexed", "words:unpurged"))))
    state.put(target, words.UNFILLED, True)
    if "mirror_outbox" in ours and changes.head(target):
        changes.follow(target)
    on_progress(total, total)
    return counts


def _in_order(by_name: dict[str, Shape]) -> list[Shape]:
    """Parents go first, and before all the audit log, whose entries the triggers of other tables ask for."""
    parents = {name: {"audit_log", *(each.parent for each in by_name[name].references)} - {name} for name in by_name}
    return [by_name[name] for name in TopologicalSorter(parents).static_order()]


def _fitting(shape: Shape, rows: Iterator[Stored]) -> Iterator[Stored]:
    """PostgreSQL would turn some values of another type into its own without a word."""
    allowed: dict[str, Any] = {name: (*_TYPES.get(kind, (str,)), type(None)) for name, kind in shape.columns.items()}
    try:
        for row in rows:
            for name, kinds in allowed.items():
                if not isinstance(row[name], kinds):
                    fault = f"{name} is {shorten(repr(row[name]), 60)}, which is no {shape.columns[name]}"
                    raise Unfit(shape, row, fault)
            yield row
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", None):
            raise
        raise Unfit(shape, None, shorten(str(error), 120)) from None  # Python's own, about text that is not UTF-8
