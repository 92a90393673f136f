"""One instance's rows in the mirror.

A row that has expired at home stays, with `expired_at` set and under a new key, so that a later row with the same id
does not replace it. A row too large for one statement has the start of its long values in their columns, and all of
them in `mirror_pieces`.
"""

import secrets
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any, TypeVar

from stellwerk.features.mirror import MARK, values, withheld
from stellwerk.features.mirror.layout import Layout
from stellwerk.features.mirror.server import Server, quoted
from stellwerk.store.shapes import Shape, Stored, packed, unpacked

T = TypeVar("T")

BATCH = 500
BATCH_BYTES = 1_000_000
_IN_PIECES = "pieces"  # in `mirror_exact`


def batches(items: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    stream = iter(items)
    while batch := list(islice(stream, size)):
        yield batch


class Rows:
    def __init__(self, server: Server, layout: Layout, shapes: Mapping[str, Shape], instance_id: str) -> None:
        self._server, self._layout, self._shapes = server, layout, shapes
        self._id = server.literal(instance_id)
        self._own = f"instance_id = {self._id}"
        self._pieced = {name for (name,) in server.ask(f"SELECT DISTINCT source FROM mirror_pieces WHERE {self._own}")}

    def put(self, shape: Shape, rows: Iterable[Stored]) -> int:
        """Returns how many they were."""
        names, count = withheld.columns(shape), 0
        listed = ", ".join(map(quoted, ["instance_id", MARK, "mirror_exact", *names]))
        start = f"REPLACE INTO {quoted(shape.name)} ({listed}) VALUES ".encode()
        room = self._server.room - len(start)
        waiting: dict[bytes, bytes] = {}
        size = 0

        def send() -> None:
            if waiting:
                self._drop_pieces(shape.name, list(waiting))
                self._server.ask(start + b",".join(waiting.values()))
                waiting.clear()

        for row in rows:
            key = values.row_key(shape.key_of(row))
            written, rest = self._written(shape, key, {name: row[name] for name in names}, room)
            if size + len(written) >= min(room, BATCH_BYTES) or len(waiting) >= BATCH:
                send()
                size = 0
            waiting[key], size, count = written, size + len(written) + 1, count + 1
            if rest:
                send()
                self._put_pieces(shape.name, key, rest)
        send()
        return count

    def _written(self, shape: Shape, key: bytes, row: Stored, room: int) -> tuple[bytes, str | None]:
        """The row as SQL, and what has to go in pieces."""
        kinds, literal = self._layout[shape.name], self._server.literal
        shown = {name: values.outward(kinds[name], value) for name, value in row.items()}

        def exact() -> str | None:
            unfit = {k: v for k, v in row.items() if shown[k] is not v and values.inward(shown[k]) != v}
            return packed(unfit) if unfit else None

        def sql(rest: str | None) -> bytes:
            return f"({self._id},{','.join(map(literal, (key, rest, *shown.values())))})".encode()

        if len(whole := sql(exact())) < room:
            return whole, None
        most = room // (5 * len(row))  # a character takes up to four bytes
        shown = {name: value[:most] if isinstance(value, str | bytes) else value for name, value in shown.items()}
        return sql(_IN_PIECES), exact()

    def _put_pieces(self, table: str, key: bytes, text: str) -> None:
        self._pieced.add(table)
        size = min(BATCH_BYTES, self._server.room // 2 - 200)
        for number, start in enumerate(range(0, len(text), size)):
            rest = ",".join(map(self._server.literal, (table, key, number, text[start : start + size])))
            self._server.ask(f"INSERT INTO mirror_pieces VALUES ({self._id},{rest})")

    def _drop_pieces(self, table: str, keys: Sequence[bytes]) -> None:
        if table in self._pieced:
            self._server.ask(f"DELETE FROM mirror_pieces WHERE source = '{table}' AND {self._among(keys)}")

    def _among(self, keys: Sequence[bytes]) -> str:
        return f"{self._own} AND {MARK} IN {self._server.literal(list(keys))}"

    def drop(self, table: str, keys: Sequence[bytes]) -> None:
        self._drop_pieces(table, keys)
        self._server.ask(f"DELETE FROM {quoted(table)} WHERE {self._among(keys)}")

    def delete(self, shape: Shape, keys: Sequence[Sequence[Any]]) -> None:
        """With the expired rows that refer to them."""
        self.drop(shape.name, [values.row_key(key) for key in keys])
        self._erase_children(shape, keys)

    def _erase_children(self, shape: Shape, keys: Sequence[Sequence[Any]]) -> None:
        for child in self._shapes.values():
            for link in child.references:
                if (link.parent, link.parent_columns, link.outlives) == (shape.name, shape.key, False):
                    columns = ", ".join(map(quoted, link.columns))
                    self._erase(child, f"({columns}) IN {self._server.literal([list(key) for key in keys])}")

    def erase(self, shape: Shape, among: Mapping[str, Sequence[Any]]) -> None:
        """The expired rows with one of these values in each column."""
        literal = self._server.literal
        self._erase(shape, " AND ".join(f"{quoted(name)} IN {literal(some)}" for name, some in among.items()))

    def _erase(self, shape: Shape, condition: str) -> None:
        """A row whose key starts with another's is a part of that, as a letter is of its message. Both go."""
        expired = f"FROM {quoted(shape.name)} WHERE {self._own} AND expired_at IS NOT NULL AND {condition}"
        while found := self._server.ask(f"SELECT {MARK}, {', '.join(map(quoted, shape.key))} {expired} LIMIT {BATCH}"):
            self.drop(shape.name, [row[0] for row in found])
            self._erase_children(shape, [row[1:] for row in found])
            for link in shape.references:
                if link.columns == shape.key[:1] and link.parent in self._shapes:
                    self.erase(self._shapes[link.parent], {link.parent_columns[0]: [row[1] for row in found]})

    def expire(self, shape: Shape, keys: Sequence[Sequence[Any]], now: datetime) -> None:
        literal, among = self._server.literal, self._among([values.row_key(key) for key in keys])
        renamed = f"{MARK} = CONCAT({MARK}, {literal(secrets.token_bytes(8))})"
        time = literal(now.astimezone(UTC).replace(tzinfo=None))
        self._server.ask(f"UPDATE {quoted(shape.name)} SET {renamed}, expired_at = {time} WHERE {among}")
        if shape.name in self._pieced:
            self._server.ask(f"UPDATE mirror_pieces SET {renamed} WHERE source = '{shape.name}' AND {among}")

    def _live(self, table: str, what: str) -> Iterator[list[tuple[Any, ...]]]:
        """In batches. Each row starts with its key in the mirror."""
        start = f"SELECT {MARK}, {what} FROM {quoted(table)} FORCE INDEX (PRIMARY) WHERE {self._own}"
        last = b""
        while found := self._server.ask(
            f"{start} AND {MARK} > {self._server.literal(last)} AND expired_at IS NULL ORDER BY {MARK} LIMIT {BATCH}"
        ):
            last = found[-1][0]
            yield found

    def keys(self, shape: Shape) -> Iterator[list[tuple[bytes, list[Any]]]]:
        """Of the rows that have not expired, in batches: the key in the mirror, and the one at home."""
        for found in self._live(shape.name, ", ".join(map(quoted, shape.key))):
            yield [(row[0], [values.inward(each) for each in row[1:]]) for row in found]

    def read(self, shape: Shape) -> Iterator[Stored]:
        """The rows that have not expired. Their sizes are asked first, so that few large ones are held at a time."""
        kinds = self._layout[shape.name]
        names = [name for name in withheld.columns(shape) if name in kinds]
        long = [quoted(name) for name in (*names, "mirror_exact") if kinds[name] in (values.TEXT, values.BYTES)]
        query = f"SELECT {MARK}, mirror_exact, {', '.join(map(quoted, names))} FROM {quoted(shape.name)} WHERE"
        for sizes in self._live(shape.name, " + ".join(f"COALESCE(LENGTH({name}), 0)" for name in long)):
            for keys in _by_size(sizes):
                for key, exact, *shown in self._server.ask(f"{query} {self._among(keys)} ORDER BY {MARK}"):
                    row = dict(zip(names, map(values.inward, shown), strict=True))
                    exact = self._pieces(shape.name, key) if exact == _IN_PIECES else exact
                    yield row | unpacked(exact) if exact else row

    def _pieces(self, table: str, key: bytes) -> str:
        query = f"SELECT piece FROM mirror_pieces WHERE source = '{table}' AND {self._among([key])} ORDER BY number"
        return "".join(piece for (piece,) in self._server.ask(query)) or "missing"

    def holding(self) -> set[str]:
        """The tables with any row of this instance."""
        asked = (
            f"SELECT '{name}' FROM DUAL WHERE EXISTS (SELECT 1 FROM {quoted(name)} WHERE {self._own})"
            for name in self._shapes
            if name in self._layout
        )
        return {name for (name,) in self._server.ask(" UNION ALL ".join(asked))}

    def audit_head(self) -> tuple[int, str] | None:
        found = self._server.ask(f"SELECT seq, hash FROM audit_log WHERE {self._own} ORDER BY {MARK} DESC LIMIT 1")
        return (found[0][0], found[0][1]) if found else None


def _by_size(sizes: Iterable[tuple[Any, ...]]) -> Iterator[list[bytes]]:
    keys, total = [], 0
    for key, size in sizes:
        keys.append(key)
        if (total := total + size) > BATCH_BYTES:
            yield keys
            keys, total = [], 0
    if keys:
        yield keys
