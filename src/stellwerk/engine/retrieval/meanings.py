"""Embeddings: made after their rows, stored beside them, and searched in memory. Any trouble leaves search to words."""

import math
import threading
import time
from collections.abc import Callable, Collection, Sequence
from typing import Any

import numpy as np
from sqlalchemy import func, select

from stellwerk.base.errors import describe
from stellwerk.base.events import Progress
from stellwerk.base.text import shorten
from stellwerk.brakes.instance import Instance
from stellwerk.engine.retrieval import Corpus
from stellwerk.engine.retrieval.embedder import Embedder
from stellwerk.store.tables import vectors

BATCH = 256
RETRY_SECONDS = 600


class _Matrix:
    """A corpus's vectors in the order of their ids. It doubles as it fills, so adding one is cheap."""

    def __init__(self) -> None:
        self.size = 0
        self.ids, self.scopes, self.data = np.zeros(0, np.int64), np.zeros(0, np.int32), np.zeros((0, 0), np.float32)
        self.codes: dict[str, int] = {}

    def extend(self, rows: Sequence[Any], total: int) -> None:
        new = np.frombuffer(b"".join(row.data for row in rows), "<f2").reshape(len(rows), -1)
        start, self.size = self.size, self.size + len(rows)
        if self.size > len(self.ids):
            room, old = max(total + BATCH, self.size * 2), self.data
            self.ids, self.scopes = np.resize(self.ids, room), np.resize(self.scopes, room)
            self.data = np.empty((room, new.shape[1]), np.float32)
            if start:
                self.data[:start] = old[:start]
        self.ids[start : self.size], self.data[start : self.size] = [row.ref for row in rows], new
        self.scopes[start : self.size] = [self.codes.setdefault(row.scope, len(self.codes)) for row in rows]


class Meanings:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._lock = threading.RLock()
        self._model = ""
        self._embedder: Embedder | None = None
        self._retry_at = 0.0
        self._matrices: dict[str, _Matrix] = {}

    def nearest(
        self,
        corpus: Corpus,
        query: str,
        scopes: Collection[str] | None,
        limit: int,
        also: Callable[[], Collection[int]],
    ) -> dict[int, float]:
        """The cosine similarity of the nearest rows, those from `also`, and their neighbours. Some may be gone."""
        with self._lock:
            self.catch_up(corpus, seconds=1)
            if (embed := self._open()) is None or not (matrix := self._matrix(corpus)).size:
                return {}
            # Not through BLAS, whose threads would fight the embedder's for the cores.
            ids, values = matrix.ids[: matrix.size], np.einsum("ij,j->i", matrix.data[: matrix.size], embed([query])[0])
            if scopes is not None:
                values[~np.isin(matrix.scopes[: matrix.size], [matrix.codes.get(scope, -1) for scope in scopes])] = -1
            best = np.argpartition(-values, min(limit, matrix.size - 1))[:limit]
            chosen = np.union1d(best, np.flatnonzero(np.isin(ids, list(also()))))
            chosen = np.unique(np.clip([chosen - 1, chosen, chosen + 1], 0, matrix.size - 1))
            return dict(zip(ids[chosen].tolist(), values[chosen].tolist(), strict=True))

    def catch_up(self, corpus: Corpus, seconds: float = math.inf) -> None:
        """Embed the rows that have come since the last one that was, and stop after about so many seconds."""
        table, db, done, total = corpus.table, self._instance.db, 0, 0
        deadline, label = time.monotonic() + seconds, f"Indexing {table.name}"
        with self._lock:
            self._follow_settings()
            own = {"corpus": table.name, "model": self._model}
            newer = (
                table.c.id > select(func.coalesce(func.max(vectors.c.ref), 0)).filter_by(**own).scalar_subquery(),
                corpus.live,
            )
            while time.monotonic() < deadline:
                with db.reading() as connection:
                    rows = connection.execute(select(table).where(*newer).order_by(table.c.id).limit(BATCH)).all()
                    if len(rows) == BATCH and not total and seconds == math.inf:
                        total = connection.execute(select(func.count()).select_from(table).where(*newer)).scalar_one()
                if not rows or (embed := self._open()) is None:
                    break
                made = embed([row.text for row in rows]).astype("<f2")
                with db.transaction() as tx:
                    missing = set(tx.scalars(select(table.c.id).where(*newer, table.c.id <= rows[-1].id)))
                    for row, vector in zip(rows, made, strict=True):
                        if row.id in missing:  # another process may have been quicker
                            tx.execute(
                                vectors.insert(), own | {"ref": row.id, "scope": row.scope, "data": vector.tobytes()}
                            )
                if (done := done + len(rows)) < total:
                    self._instance.events.emit(Progress(label, done, total))
        if total and done:
            self._instance.events.emit(Progress(label, total, total))

    def _follow_settings(self) -> None:
        settings = self._instance.settings.search
        if (model := f"{settings.model} {settings.pooling}") != self._model:
            self._model, self._embedder, self._retry_at, self._matrices = model, None, 0, {}

    def _open(self) -> Embedder | None:
        instance = self._instance
        if self._embedder is None and time.monotonic() >= self._retry_at:
            try:
                self._embedder, fault = Embedder(instance.settings.search, instance.events, instance.home.root), None
            except Exception as error:  # noqa: BLE001 - the hub and the model runtime raise many kinds; it becomes an alert
                self._retry_at, fault = time.monotonic() + RETRY_SECONDS, shorten(describe(error), 300)
            with instance.db.transaction() as tx:
                if fault:
                    text = f"Search goes by words alone: {instance.settings.search.model} cannot be loaded. {fault}"
                    instance.alerts.report(tx, "search", "model", text)
                else:
                    instance.alerts.resolve(tx, "search", "model")
        return self._embedder

    def _matrix(self, corpus: Corpus) -> _Matrix:
        matrix = self._matrices.setdefault(corpus.table.name, _Matrix())
        last = int(matrix.ids[matrix.size - 1]) if matrix.size else 0
        newer = (vectors.c.corpus == corpus.table.name, vectors.c.model == self._model, vectors.c.ref > last)
        with self._instance.db.reading() as connection:
            total = (
                matrix.size + connection.execute(select(func.count()).select_from(vectors).where(*newer)).scalar_one()
            )
            found = select(vectors.c.ref, vectors.c.scope, vectors.c.data).where(*newer).order_by(vectors.c.ref)
            for rows in connection.execute(found.execution_options(yield_per=4096)).partitions():
                matrix.extend(rows, total)
        return matrix
