"""A full-text index on PostgreSQL that finds and ranks as FTS5 does.

PostgreSQL's own text search stems differently, keeps accents, limits a text's size, and does not weigh rare terms more.
So a row is an array of the stems that SQLite's tokenizer gives, under a GIN index, and BM25 is spelled out.
"""

import math
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from itertools import chain
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Double,
    Select,
    Text,
    cast,
    column,
    func,
    select,
    table,
    true,
)
from sqlalchemy.dialects.postgresql import ARRAY, array

from stellwerk.store.prepared import Prepared

_K1, _B, _LEAST_WEIGHT = 1.2, 0.75, 1e-6  # as in FTS5
_MOST_SIGNS = 500  # of a stem, since an entry of the index must fit in a third of a page
_stemming = threading.Lock()


@cache
def _scratch(tokenizer: str) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:", check_same_thread=False)
    db.execute(f"CREATE VIRTUAL TABLE words USING fts5(word, content='', columnsize=0, tokenize='{tokenizer}')")
    db.execute("CREATE VIRTUAL TABLE pieces USING fts5vocab(words, instance)")
    return db


def _stems(tokenizer: str, words: Iterable[str]) -> dict[str, str]:
    """FTS5 cuts a word at its vowel signs and seeks the pieces in a row. Here they stay one stem."""
    distinct, pieces = list(set(words)), defaultdict(list)
    with _stemming:
        db = _scratch(tokenizer)
        try:
            db.executemany("INSERT INTO words (rowid, word) VALUES (?, ?)", enumerate(distinct))
            for number, piece in db.execute("SELECT doc, CAST(term AS BLOB) FROM pieces ORDER BY doc, offset"):
                pieces[distinct[number]].append(piece.decode(errors="ignore"))  # it may have been cut within a sign
        finally:
            db.rollback()
    return {word: " ".join(parts)[:_MOST_SIGNS] for word, parts in pieces.items()}


class ArrayIndex:
    """Each term is looked up by a subquery of its own, in which the planner cannot prefer to read the whole table."""

    def __init__(self, name: str, *, stemmed: bool) -> None:
        self._tokenizer = "porter unicode61 remove_diacritics 2" if stemmed else "unicode61"
        self._table = table(name, column("rowid"), column("words", ARRAY(Text)), column("length"))
        totals = table(f"{name}_totals", column("texts"), column("length"))
        self._totals = Prepared(select(func.sum(totals.c.texts), func.sum(totals.c.length)))
        self._add = f"INSERT INTO {name} (rowid, words) VALUES (%s, string_to_array(%s, E'\\n'))"

    def add(self, tx: Connection, rows: Mapping[int, Collection[str]]) -> None:
        """Empty entries make each piece of a stem count towards the length."""
        stems = _stems(self._tokenizer, chain(*rows.values()))
        entries = {word: stem + "\n" * stem.count(" ") for word, stem in stems.items()}
        values = [(id, "\n".join(filter(None, map(entries.get, words)))) for id, words in rows.items()]
        tx.exec_driver_sql(self._add, values)

    def counts(self, connection: Connection, terms: Collection[str], most: int | None) -> dict[str, int]:
        stems = _stems(self._tokenizer, terms)
        asked = func.unnest(cast(list(stems.values()), ARRAY(Text))).table_valued("stem").render_derived()
        some = select(1).where(self._has(asked.c.stem)).correlate(asked).limit(most).subquery()
        count = select(func.count()).select_from(some).scalar_subquery()
        found = dict(connection.execute(select(asked.c.stem, count)).all())
        return {term: found[stems[term]] if term in stems else 0 for term in terms}

    def scored(self, connection: Connection, counts: Mapping[str, int], *, exact: bool) -> Select[Any, Any]:
        counts = counts if exact else self.counts(connection, counts, None)
        stems, (texts, length) = _stems(self._tokenizer, counts), self._totals(connection).fetchone()
        weights = [max(math.log((texts - count + 0.5) / (count + 0.5)), _LEAST_WEIGHT) for count in counts.values()]
        columns = cast([stems[term] for term in counts], ARRAY(Text)), cast(weights, ARRAY(Double))
        asked = func.unnest(*columns).table_valued("stem", column("weight", Double)).render_derived()
        own = self._table.c
        times = func.cardinality(func.array_positions(own.words, asked.c.stem)).label("times")
        each = select(own.rowid, own.length, times).where(self._has(asked.c.stem)).correlate(asked).offset(0).lateral()
        damping = each.c.length * cast(_K1 * _B * texts / length, Double) + _K1 * (1 - _B)
        score = func.sum(asked.c.weight * (_K1 + 1) * each.c.times / (damping + each.c.times)).label("score")
        return select(each.c.rowid, score).select_from(asked.join(each, true())).group_by(each.c.rowid)

    def having(self, term: str) -> Select[Any]:
        return select(self._table.c.rowid).where(self._has(_stems(self._tokenizer, [term]).get(term, " ")))

    def _has(self, stem: Any) -> ColumnElement[bool]:
        return self._table.c.words.bool_op("@>")(array([stem]))
