"""The tables as the database itself describes them, and their rows as they are stored.

The values are SQLite's on both databases: JSON as text, and truth as 0 or 1. postgres/shapes.py has what differs.
"""

import base64
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, ClassVar, NamedTuple

from sqlalchemy import Connection

Stored = dict[str, Any]  # a row by column, with no conversion


class Refused(ValueError):
    """PostgreSQL does not take a row. `index` is its place among those that were given, if that is known."""

    def __init__(self, fault: str, index: int | None) -> None:
        super().__init__(fault)
        self.index = index


class Reference(NamedTuple):
    columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]
    outlives: bool  # whether the row stays when its parent is deleted


@dataclass(frozen=True)
class Shape:
    name: str
    definition: str
    columns: Mapping[str, str]  # with their declared types
    key: tuple[str, ...]
    unique: frozenset[str]  # the columns of all unique indexes
    references: tuple[Reference, ...]
    mark: ClassVar[str] = "?"  # of a parameter

    def key_of(self, row: Stored) -> list[Any]:
        return [row[name] for name in self.key]

    def row(self, connection: Connection, key: Sequence[Any]) -> Stored | None:
        found = self._ask(connection, self._by_key, key)
        return self._named(found[0]) if found else None

    @contextmanager
    def rows(self, connection: Connection, after: Sequence[Any] | None = None) -> Iterator[Iterator[Stored]]:
        """A stream, in the order of the key."""
        where = f"WHERE {self._compared('>')}" if after else ""
        query = f"{self._select} {where} ORDER BY {listed(self.key)}"
        with self._stream(connection, query, after or ()) as cursor:
            yield map(self._named, cursor)

    def has(self, connection: Connection, key: Sequence[Any]) -> bool:
        query = f"SELECT 1 FROM {quoted(self.name)} WHERE {self._compared('=')}"
        return bool(self._ask(connection, query, key))

    def is_empty(self, connection: Connection) -> bool:
        return not self._ask(connection, f"SELECT 1 FROM {quoted(self.name)} LIMIT 1")

    def insert(self, tx: Connection, rows: Iterable[Stored]) -> None:
        marks = ", ".join("?" * len(self.columns))
        statement = f"INSERT INTO {quoted(self.name)} ({listed(self.columns)}) VALUES ({marks})"
        driver(tx).executemany(statement, ([row.get(name) for name in self.columns] for row in rows))

    def _ask(self, connection: Connection, query: str, values: Sequence[Any] = ()) -> list[Any]:
        return driver(connection).execute(query, values).fetchall()

    def _stream(
        self, connection: Connection, query: str, values: Sequence[Any]
    ) -> AbstractContextManager[Iterable[Any]]:
        return closing(driver(connection).execute(query, values))

    def _compared(self, sign: str) -> str:
        return f"({listed(self.key)}) {sign} ({', '.join([self.mark] * len(self.key))})"

    @property
    def _select(self) -> str:
        return f"SELECT {listed(self.columns)} FROM {quoted(self.name)}"

    @cached_property
    def _by_key(self) -> str:
        return f"{self._select} WHERE {self._compared('=')}"

    def _named(self, row: Sequence[Any]) -> Stored:
        return dict(zip(self.columns, row, strict=True))


def packed(row: Stored) -> str:
    """A JSON object, where bytes are a list of one base64 text."""
    return json.dumps({name: [base64.b64encode(v).decode()] if isinstance(v, bytes) else v for name, v in row.items()})


def unpacked(text: str) -> Stored:
    return {name: base64.b64decode(v[0]) if isinstance(v, list) else v for name, v in json.loads(text).items()}


def on_postgres(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def driver(connection: Connection) -> sqlite3.Connection:
    found = connection.connection.driver_connection
    assert isinstance(found, sqlite3.Connection)
    return found


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def listed(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))


def shapes(connection: Connection, *only: str) -> dict[str, Shape]:
    """By name, and in that order. Full-text indexes are not among them, nor tables that only one database has."""

    def is_wanted(name: str) -> bool:
        return name in only if only else not name.startswith(("sqlite_", "words_", "alembic_"))

    if on_postgres(connection):
        from stellwerk.store.postgres.shapes import described

        return {name: shape for name, shape in described(connection, only).items() if is_wanted(name)}
    found = driver(connection).execute("SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return {name: _shape(driver(connection), name, sql) for name, sql in found.fetchall() if is_wanted(name)}


def _shape(db: sqlite3.Connection, name: str, definition: str) -> Shape:
    columns = db.execute("SELECT name, upper(type), pk FROM pragma_table_info(?)", [name]).fetchall()
    unique = 'SELECT c.name FROM pragma_index_list(?) i, pragma_index_info(i.name) c WHERE i."unique"'
    links = 'SELECT id, "table", on_delete, "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id, seq'
    references = []
    for (_, parent, on_delete), parts in groupby(db.execute(links, [name]), lambda part: part[:3]):
        own, theirs = zip(*(part[3:] for part in parts), strict=True)
        references.append(Reference(own, parent, theirs, on_delete.startswith("SET")))
    return Shape(
        name,
        definition,
        {column: kind for column, kind, _ in columns},
        tuple(column for column, _, place in sorted(columns, key=lambda each: each[2]) if place),
        frozenset(column for (column,) in db.execute(unique, [name])),
        tuple(references),
    )


def counters(connection: Connection) -> dict[str, int]:
    """The highest id ever given out, for each table that gives none out twice."""
    if on_postgres(connection):
        from stellwerk.store.postgres import shapes as postgres

        return postgres.counters(connection)
    return dict(driver(connection).execute("SELECT name, seq FROM sqlite_sequence"))
