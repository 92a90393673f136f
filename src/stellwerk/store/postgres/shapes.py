"""The tables of a PostgreSQL database, with types and values as SQLite would give them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import psycopg
from sqlalchemy import Connection

from stellwerk.base.ids import new_id
from stellwerk.store.postgres.database import driver
from stellwerk.store.shapes import Reference, Refused, Shape, Stored, listed, quoted

_TYPES = {"BYTEA": "BLOB", "DOUBLE PRECISION": "DOUBLE", "JSON_TEXT": "JSON"}
_PART_BYTES = 4_000_000
_NUMBER = re.compile(r"-?\d+(\.\d+)?([eE][-+]?\d+)?")
_NAMES = (
    "ARRAY(SELECT attname::text FROM unnest({}) WITH ORDINALITY k(n, i), pg_attribute "
    "WHERE attrelid = {} AND attnum = n ORDER BY i)"
)
# Only the tables that SQLite has too are declared with `columns.metadata`, which gives their key's name this start.
_OWN = """
    t.relkind = 'r' AND t.relnamespace = to_regnamespace(quote_ident(current_schema()))
    AND EXISTS (SELECT FROM pg_constraint WHERE conrelid = t.oid AND starts_with(conname, 'pk_'))
"""
_TABLES = f"""
    SELECT t.relname::text,
        (SELECT json_object_agg(attname, upper(format_type(atttypid, atttypmod)) ORDER BY attnum) FROM pg_attribute
            WHERE attrelid = t.oid AND attnum > 0 AND NOT attisdropped),
        (SELECT {_NAMES.format("conkey", "t.oid")} FROM pg_constraint WHERE conrelid = t.oid AND contype = 'p'),
        ARRAY(SELECT attname::text FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY(indkey)
            WHERE indrelid = t.oid AND indisunique),
        (SELECT json_agg(json_build_array(
                {_NAMES.format("conkey", "t.oid")}, p.relname, {_NAMES.format("confkey", "p.oid")},
                confdeltype IN ('n', 'd')
            ) ORDER BY conname)
            FROM pg_constraint JOIN pg_class p ON p.oid = confrelid WHERE conrelid = t.oid AND contype = 'f')
    FROM pg_class t WHERE {_OWN} AND (%(only)s::text[] = '{{}}' OR t.relname::text = ANY(%(only)s::text[]))
    ORDER BY t.relname
"""
_SEQUENCES = f"""
    SELECT t.relname::text, attname::text, s.oid::regclass::text, pg_sequence_last_value(s.oid)
    FROM pg_class s JOIN pg_depend ON objid = s.oid AND classid = 'pg_class'::regclass
        JOIN pg_class t ON t.oid = refobjid JOIN pg_attribute ON attrelid = t.oid AND attnum = refobjsubid
    WHERE s.relkind = 'S' AND {_OWN}
"""


class _Shape(Shape):
    mark = "%s"

    def _ask(self, connection: Connection, query: str, values: Sequence[Any] = ()) -> list[Any]:
        return driver(connection).execute(query, values).fetchall()

    @contextmanager
    def _stream(self, connection: Connection, query: str, values: Sequence[Any]) -> Iterator[Iterable[Any]]:
        with driver(connection).cursor(new_id("rows_")) as cursor:
            cursor.itersize = 8 if "BLOB" in self.columns.values() else 200  # a blob may be a whole attachment
            yield cursor.execute(query, values)

    def insert(self, tx: Connection, rows: Iterable[Stored]) -> None:
        statement = f"COPY {quoted(self.name)} ({listed(self.columns)}) FROM STDIN"
        left, before = enumerate(rows), 0
        try:
            for before, first in left:  # in parts, since libpq piles up whatever the server has yet to take
                with driver(tx).cursor() as cursor, cursor.copy(statement) as copy:
                    room = _PART_BYTES
                    for _, row in chain([(before, first)], left):
                        copy.write_row(values := [row.get(name) for name in self.columns])
                        room -= sum(len(each) if isinstance(each, str | bytes) else 8 for each in values)
                        if room < 0:
                            break
        except (psycopg.DataError, psycopg.IntegrityError, psycopg.errors.ProgramLimitExceeded) as error:
            place = re.search(r"COPY \w+, \w+ (\d+)", error.diag.context or "")
            raise Refused(str(error).partition("\n")[0], before + int(place[1]) - 1 if place else None) from None

    @property
    def _select(self) -> str:
        casts = {"BOOLEAN": "::int"}
        columns = ", ".join(quoted(name) + casts.get(kind, "") for name, kind in self.columns.items())
        return f"SELECT {columns} FROM {quoted(self.name)}"

    def _named(self, row: Sequence[Any]) -> Stored:
        pairs = zip(self.columns.items(), row, strict=True)
        return {name: _stored_json(value) if value and kind == "JSON" else value for (name, kind), value in pairs}


def _stored_json(text: str) -> str | int | float:
    """In a column of the type JSON, SQLite keeps a bare number as a number, and a whole one as an integer."""
    if not (found := _NUMBER.fullmatch(text)):
        return text
    number = float(text) if found.lastindex else int(text)
    return int(number) if abs(number) < 2**63 and number == int(number) else float(number)


def described(connection: Connection, only: Sequence[str]) -> dict[str, Shape]:
    found: dict[str, Shape] = {}
    for name, columns, key, unique, links in driver(connection).execute(_TABLES, {"only": list(only)}):
        kinds = {each: _TYPES.get(kind, kind.replace("CHARACTER VARYING", "VARCHAR")) for each, kind in columns.items()}
        references = (Reference(tuple(own), parent, tuple(theirs), stays) for own, parent, theirs, stays in links or ())
        found[name] = _Shape(name, f"{kinds} {key}", kinds, tuple(key or ()), frozenset(unique), tuple(references))
    return found


def counters(connection: Connection) -> dict[str, int]:
    found = driver(connection).execute(_SEQUENCES)
    return {table: last for table, _, _, last in found if last}


def set_counters(tx: Connection, highest: Mapping[str, int]) -> None:
    """RESTART, unlike `setval`, is taken back with its transaction."""
    for table, column, sequence, _ in driver(tx).execute(_SEQUENCES).fetchall():
        ((present,),) = driver(tx).execute(f"SELECT max({quoted(column)}) FROM {quoted(table)}")
        driver(tx).execute(f"ALTER SEQUENCE {sequence} RESTART")
        if last := max(present or 0, highest.get(table, 0)):
            driver(tx).execute("SELECT setval(%s, %s)", [sequence, last])
