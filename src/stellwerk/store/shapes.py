"""The tables as the database itself describes them, and their rows as they are stored. This is SQLite's way."""

import base64
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Connection

Stored = dict[str, Any]  # a row by column, with no conversion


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

    def key_of(self, row: Stored) -> list[Any]:
        return [row[name] for name in self.key]

    def row(self, connection: Connection, key: Sequence[Any]) -> Stored | None:
        found = driver(connection).execute(self._by_key, key).fetchall()
        return self._named(found[0]) if found else None

    @contextmanager
    def rows(self, connection: Connection, after: Sequence[Any] | None = None) -> Iterator[Iterator[Stored]]:
        """A stream, in the order of the key."""
        where = f"WHERE {self._compared('>')}" if after else ""
        query = f"{self._select} {where} ORDER BY {_listed(self.key)}"
        with closing(driver(connection).execute(query, after or ())) as cursor:
            yield map(self._named, cursor)

    def has(self, connection: Connection, key: Sequence[Any]) -> bool:
        query = f"SELECT 1 FROM {quoted(self.name)} WHERE {self._compared('=')}"
        return bool(driver(connection).execute(query, key).fetchall())

    def is_empty(self, connection: Connection) -> bool:
        return not driver(connection).execute(f"SELECT 1 FROM {quoted(self.name)} LIMIT 1").fetchall()

    def insert(self, tx: Connection, rows: Iterable[Stored]) -> None:
        marks = ", ".join("?" * len(self.columns))
        statement = f"INSERT INTO {quoted(self.name)} ({_listed(self.columns)}) VALUES ({marks})"
        driver(tx).executemany(statement, ([row.get(name) for name in self.columns] for row in rows))

    def _compared(self, sign: str) -> str:
        return f"({_listed(self.key)}) {sign} ({', '.join('?' * len(self.key))})"

    @property
    def _select(self) -> str:
        return f"SELECT {_listed(self.columns)} FROM {quoted(self.name)}"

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


def driver(connection: Connection) -> sqlite3.Connection:
    found = connection.connection.driver_connection
    assert isinstance(found, sqlite3.Connection)
    return found


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))


def shapes(connection: Connection, *only: str) -> dict[str, Shape]:
    """By name, and in that order. Full-text indexes are not among them, nor SQLite's and Alembic's own tables."""
    found = driver(connection).execute("SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return {
        name: _shape(driver(connection), name, definition)
        for name, definition in found.fetchall()
        if (name in only if only else not name.startswith(("sqlite_", "words_", "alembic_")))
    }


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
    return dict(driver(connection).execute("SELECT name, seq FROM sqlite_sequence"))
