"""Bringing the mirror up to date.

A round sends all that the outbox names, as one local snapshot shows it, in one transaction of the mirror. So the mirror
is always the database as it was at some moment. Only the first copy commits in between, since nothing can be restored
from the mirror until that is done.
"""

import secrets
import socket
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, func, select

from stellwerk.brakes.instance import Instance
from stellwerk.features.mirror import layout, progress, values
from stellwerk.features.mirror.marks import Mark, marks
from stellwerk.features.mirror.rows import Rows, batches
from stellwerk.features.mirror.server import MirrorError, Server
from stellwerk.features.mirror.withheld import Screen
from stellwerk.store import changes, migrations, shapes
from stellwerk.store.identity import instance_id
from stellwerk.store.shapes import Shape, Stored
from stellwerk.store.tables import audit_log, messages

FILL_ROWS = 5000  # in one commit of the first copy
OnProgress = Callable[[int, int], object]


class Diverged(MirrorError):
    """The instance's rows in the mirror may be another home's, so a person has to decide."""


@dataclass(frozen=True)
class Wish:
    full: bool = False  # compare and send every row, whatever the outbox says
    overwrite: bool = False  # even if the mirror has audit entries that the home lacks
    unasked: bool = False  # the job's sync, which takes the instance over from no other home


def require_same_chain(connection: Connection, server: Server, id: str, head: tuple[int, str] | None) -> None:
    if head and connection.scalar(select(audit_log.c.hash).filter_by(seq=head[0])) != head[1]:
        raise Diverged(
            f"The mirror {server.address} has audit entries of {id} that this home lacks, so nothing is sent. The home "
            "comes from an older backup, or is a copy of one that goes on elsewhere. To get the mirror's state, run "
            "`stellwerk mirror restore` in a new home. To keep both, run `stellwerk mirror sync --as-new`. To replace "
            "the mirror's state by this home's, run `stellwerk mirror sync --overwrite`."
        )


class Sync:
    """For one connection, which holds the instance's lock in the mirror."""

    def __init__(self, instance: Instance, server: Server, tables: dict[str, Shape], on_progress: OnProgress) -> None:
        self._instance, self._db, self._server, self._on_progress = instance, instance.db, server, on_progress
        self._id, self._sent = instance_id(instance.db), 0
        self._name = f"{socket.gethostname()}:{instance.home.root}".encode(errors="replace").decode()
        with self._db.reading() as connection:
            self._shapes, self._version = tables, str(migrations.version_of(connection))
        server.enter(create=True)
        server.lock(f"the rows of {self._id}")
        self._rows = Rows(server, layout.fit(server, self._shapes.values()), self._shapes, self._id)

    def run(self, wish: Wish) -> int:
        """Returns the number of rows that were sent or removed."""
        mark, head = marks(self._server).get(self._id), self._rows.audit_head()
        if mark:
            mark.require_known_format()
        with self._db.reading() as connection:
            if not wish.overwrite:
                require_same_chain(connection, self._server, self._id, head)
            if wish.unasked and mark and mark.name != self._name:
                self._require_not_restored(connection, mark, head[0] if head else 0)
            known, latest = progress.read(connection), changes.head(connection)
        in_step = mark is not None and mark.stamp in known["stamps"] and mark.watermark <= latest
        reached = mark.watermark if mark and in_step else known["sent"]
        if mark is None or (mark.synced_at is None and not (in_step and mark.schema_version == self._version)):
            mark, stale = self._begin(reached), self._rows.holding()
        elif wish.full or wish.overwrite or not in_step:
            mark, stale = replace(mark, watermark=reached, stamp=mark.stamp if in_step else ""), set(self._shapes)
        else:
            stale = set(mark.holding) - self._rows.holding()
            stale |= {"audit_log"} if mark.synced_at and head and head[0] != mark.audit_entries else set()
        if mark.synced_at is None:
            self._fill(mark, stale)
            stale = set()
        if self._round(mark, stale):
            self._round(mark, set())  # the messages now say that they are mirrored
        return self._sent

    def _require_not_restored(self, connection: Connection, mark: Mark, entries: int) -> None:
        """A restore may be a drill, while the original goes on."""
        if connection.scalar(select(audit_log.c.seq).where(audit_log.c.seq > entries).filter_by(kind="restored")):
            raise Diverged(
                f"This home was restored, and {mark.name} wrote {self._id} to the mirror last, so nothing is sent. If "
                "this home replaces that one, run `stellwerk mirror sync` once. If it is a drill, remove [mirror]."
            )

    def _begin(self, after: int) -> Mark:
        """The first copy stands for all notes so far, but for those about rows that are gone."""
        with self._db.reading() as connection:
            self._send_removals(connection, after)
            mark = Mark(self._id, self._name, self._version, changes.head(connection), "", filling=["", None])
        self._stamp(mark)
        return mark

    def _stamp(self, mark: Mark) -> None:
        """The home learns a stamp before the mirror does, so it knows its own commit even if no answer comes."""
        stamps = [mark.stamp, secrets.token_hex(16)]
        with self._db.transaction() as tx:
            progress.update(tx, stamps=stamps)
        mark.stamp = stamps[1]

    def _commit(self, mark: Mark) -> None:
        mark.save(self._server)
        self._server.ask("COMMIT")

    def _fill(self, mark: Mark, stale: set[str]) -> None:
        """Whatever changes meanwhile is in the outbox, beyond the watermark."""
        for name in sorted(stale & self._shapes.keys()):
            with self._db.reading() as connection:
                self._delete_missing(connection, self._shapes[name])
        reached, after = mark.filling or ("", None)
        for number, shape in enumerate(self._shapes.values()):
            self._on_progress(number, len(self._shapes))
            if shape.name >= reached:
                self._fill_table(mark, shape, after if shape.name == reached else None)

    def _fill_table(self, mark: Mark, shape: Shape, after: list[object] | None) -> None:
        def noted(rows: Iterable[Stored]) -> Iterator[Stored]:
            for row in rows:
                mark.filling = [shape.name, shape.key_of(row)]
                yield row

        while True:
            before = mark.filling
            with self._db.reading() as connection, shape.rows(connection, after) as rows:
                self._put(shape, noted(islice(rows, FILL_ROWS)))
            if mark.filling is before or mark.filling is None:
                return
            self._commit(mark)
            after = mark.filling[1]

    def _round(self, mark: Mark, stale: set[str]) -> bool:
        now = self._instance.clock()
        with self._db.reading() as connection:
            if not (latest := changes.head(connection)) or migrations.version_of(connection) != self._version:
                raise MirrorError("The mirror was switched off, or the database migrated, during the sync. Try again.")
            last_message = connection.scalar(select(func.max(messages.c.id))) or 0
            if is_news := bool(stale) or latest != mark.watermark or mark.synced_at is None:
                self._send(connection, mark.watermark, stale | changes.wholes(connection, mark.watermark))
                mark.audit_entries = connection.scalar(select(func.max(audit_log.c.seq))) or 0
                mark.counters, mark.holding = shapes.counters(connection), sorted(self._rows.holding())
        if is_news:
            self._stamp(mark)
        mark.name, mark.schema_version = self._name, self._version
        mark.watermark, mark.synced_at, mark.filling = latest, now, None
        self._commit(mark)
        return progress.confirm(self._instance, mark.stamp, latest, last_message)

    def _send(self, connection: Connection, after: int, whole: set[str]) -> None:
        self._send_removals(connection, after)
        for number, shape in enumerate(shape for name, shape in self._shapes.items() if name in whole):
            self._on_progress(number, len(whole))
            self._delete_missing(connection, shape)
            with shape.rows(connection) as rows:
                self._put(shape, rows)
        with changes.written(connection, after) as written:
            for name, puts in groupby(written, itemgetter(0)):
                if name not in whole and name in self._shapes:
                    shape = self._shapes[name]
                    self._put(shape, filter(None, (shape.row(connection, key) for _, key in puts)))

    def _send_removals(self, connection: Connection, after: int) -> None:
        """They go before the rows and in their order, since a key may have been used again."""
        with changes.removals(connection, after) as removals:
            for (kind, name), notes in groupby(removals, itemgetter(0, 1)):
                if (shape := self._shapes.get(name)) is None:
                    continue
                if kind == changes.CARRY:
                    for _, _, row in notes:  # a migration may have changed the columns since
                        self._put(shape, [fitted := {column: row.get(column) for column in shape.columns}])
                        self._rows.expire(shape, [shape.key_of(fitted)], self._instance.clock())
                else:
                    for keys in batches(map(itemgetter(2), notes)):
                        self._remove(kind, shape, keys)

    def _remove(self, kind: str, shape: Shape, keys: list[Any]) -> None:
        self._sent += len(keys)
        if kind == changes.ERASE:
            for among in keys:
                self._rows.erase(shape, among)
        elif kind == changes.EXPIRE:
            self._rows.expire(shape, keys, self._instance.clock())
        elif fitting := [key for key in keys if len(key) == len(shape.key)]:  # a migration may have changed the key
            self._rows.delete(shape, fitting)

    def _delete_missing(self, connection: Connection, shape: Shape) -> None:
        for found in self._rows.keys(shape):
            if odd := [mine for mine, key in found if mine != values.row_key(key)]:
                self._rows.drop(shape.name, odd)
            if gone := [key for _, key in found if not shape.has(connection, key)]:
                self._remove(changes.DELETE, shape, gone)

    def _put(self, shape: Shape, rows: Iterable[Stored]) -> None:
        screen = Screen(self._instance.scrubber, shape)

        def passed() -> Iterator[Stored]:
            for row in rows:
                self._server.go_on()
                if shape.name == "state" and row["key"].startswith(changes.LOCAL_STATE):
                    continue
                if screened := screen(row):
                    yield screened
                else:
                    self._rows.drop(shape.name, [values.row_key(shape.key_of(row))])

        self._sent += self._rows.put(shape, passed())
