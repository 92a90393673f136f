"""Full-text indexes. Whatever a query holds is words to look for, never syntax."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, Protocol

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    Select,
    Table,
    Text,
    bindparam,
    column,
    func,
    literal_column,
    select,
    table,
)

from stellwerk.store import state
from stellwerk.store.prepared import Prepared

MOST_TERMS = 32
UNFILLED = "words:unfilled"  # in `state`, after a copy that has brought the rows alone
_UNPURGED = "words:unpurged"  # in `state`
_MOST_POSTINGS = 12_000  # ranking takes time for each row that has any of the terms
_CJK = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af"  # and Thai: no spaces between words
_TOKEN = re.compile(f"([{_CJK}]+)|((?:(?![{_CJK}])[^\\W_]|[\u0300-\u036f\u0900-\u0963\u0966-\u0dff])+)")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_COMMON = frozenset(
    """a about an and any are as at be been but by can could d did do does for from had has have he her him his how i
    if in is it its ll m me my of on or our re s she should so t that the their them there they this to us ve was we
    were what when where which who whom why will with would you your aber auch auf das dem den der des ein eine einen
    es für ich im ist mein meine mit nicht sie sind und von wann wer wie wir wo zu""".split()  # noqa: SIM905
)


def _tokens(text: str, *, single_signs: bool) -> Iterator[str]:
    """Scripts without spaces become pairs of signs. A word with an umlaut also gets its other spelling."""
    for signs, word in _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold()):
        if word and word.isascii():
            yield word
        elif word:
            yield from dict.fromkeys([word] if word in _COMMON else [word, word.translate(_UMLAUTS)])
        else:
            yield from (signs[at : at + 2] for at in range(len(signs) - 1))
            yield from signs if single_signs or len(signs) == 1 else ()


def terms(text: str, *, or_common: bool = True) -> list[str]:
    """The words that tell a text from others, each once. The commonest ones count only if there are no others."""
    found = list(dict.fromkeys(_tokens(text, single_signs=False)))
    return [term for term in found if term not in _COMMON] or (found if or_common else [])


def unpurged(connection: Connection) -> list[str]:
    """The indexes that rows were removed from. Until one is written anew, their words stay in the file."""
    return list(state.get(connection, _UNPURGED) or ())


def purge(tx: Connection, index: str) -> None:
    if tx.dialect.name == "sqlite":  # a PostgreSQL server removes them in its own time
        tx.execute(table(index, column(index)).insert().inline().values({index: "optimize"}))
    state.put(tx, _UNPURGED, [name for name in unpurged(tx) if name != index] or None)


class _Index(Protocol):
    """What differs between the databases."""

    def add(self, tx: Connection, rows: Mapping[int, Collection[str]]) -> None:
        """The words of each row, by its id."""

    def counts(self, connection: Connection, terms: Collection[str], most: int) -> dict[str, int]:
        """How many rows have each term, up to `most`."""

    def scored(self, connection: Connection, counts: Mapping[str, int], *, exact: bool) -> Select[Any, Any]:
        """The `rowid` and `score` of the rows with any of these terms. `exact` says that no count was cut off."""

    def having(self, term: str) -> Select[Any]:
        """The `rowid` of the rows with this term."""


class _Fts5:
    def __init__(self, name: str) -> None:
        index = table(name, column("rowid"), column("words"))
        self._id, self._itself = index.c.rowid, literal_column(name, Text)
        self._add = Prepared(index.insert().inline(), ["rowid", "words"])
        some = select(self._id).where(self._itself.match(bindparam("term"))).limit(bindparam("most"))
        self._counted = Prepared(select(func.count()).select_from(some.subquery()))

    def add(self, tx: Connection, rows: Mapping[int, Collection[str]]) -> None:
        for id, words in rows.items():
            self._add(tx, {"rowid": id, "words": " ".join(words)})

    def counts(self, connection: Connection, terms: Collection[str], most: int) -> dict[str, int]:
        return {term: self._counted(connection, {"term": f'"{term}"', "most": most}).fetchone()[0] for term in terms}

    def scored(self, connection: Connection, counts: Mapping[str, int], *, exact: bool) -> Select[Any, Any]:
        return select(self._id, (-func.bm25(self._itself)).label("score")).where(self._has(counts))

    def having(self, term: str) -> Select[Any]:
        return select(self._id).where(self._has([term]))

    def _has(self, any_of: Collection[str]) -> ColumnElement[bool]:
        return self._itself.match(" OR ".join(f'"{term}"' for term in any_of))


@cache
def _index(dialect: str, name: str, *, stemmed: bool) -> _Index:
    if dialect == "sqlite":
        return _Fts5(name)
    from stellwerk.store.postgres.words import ArrayIndex

    return ArrayIndex(name, stemmed=stemmed)


class Words:
    """The index over one table, whose rows have a number as their primary key."""

    def __init__(self, rows: Table, *, stemmed: bool = True) -> None:
        """`stemmed` must agree with the tokenizer that the index's migration names."""
        self._rows, (self._id,), self._stemmed = rows, rows.primary_key.columns, stemmed
        self._index = table(f"words_{rows.name}", column("rowid"))

    def _on(self, connection: Connection) -> _Index:
        return _index(connection.dialect.name, self._index.name, stemmed=self._stemmed)

    def add(self, tx: Connection, id: int, text: str) -> None:
        self._add(tx, {id: text})

    def _add(self, tx: Connection, texts: Mapping[int, str]) -> None:
        self._on(tx).add(tx, {id: list(_tokens(text, single_signs=True)) for id, text in texts.items()})

    def refill(self, tx: Connection, text: Callable[[Row[Any]], str], *where: ColumnElement[bool]) -> None:
        """From the table, for a database that was rebuilt without its indexes."""
        tx.execute(self._index.delete())
        for rows in tx.execute(select(self._rows).where(*where).execution_options(yield_per=500)).partitions():
            self._add(tx, {getattr(row, self._id.name): text(row) for row in rows})

    def remove(self, tx: Connection, ids: Sequence[int]) -> None:
        tx.execute(self._index.delete().where(self._index.c.rowid.in_(ids)))
        if ids and self._index.name not in (names := unpurged(tx)):
            state.put(tx, _UNPURGED, [*names, self._index.name])

    def purge(self, tx: Connection) -> None:
        purge(tx, self._index.name)

    def search(
        self,
        connection: Connection,
        query: str,
        where: Sequence[ColumnElement[bool]],
        limit: int,
        *,
        narrow: bool = False,
    ) -> dict[int, float]:
        """BM25 scores, best first. In a large table the commonest terms are left out, and they weigh least anyway.

        `narrow` says that few rows pass `where`, and that an index lists them.
        """
        index = self._on(connection)
        counts = index.counts(connection, terms(query[:10_000])[: 4 * MOST_TERMS], _MOST_POSTINGS + 1)
        rarest = sorted((term for term in counts if counts[term]), key=counts.__getitem__)[:MOST_TERMS]
        chosen = [
            term
            for term, total in zip(rarest, accumulate(map(counts.__getitem__, rarest)), strict=True)
            if total <= _MOST_POSTINGS
        ]
        if not rarest:
            return {}
        found = index.scored(connection, {term: counts[term] for term in chosen or rarest[:3]}, exact=bool(chosen))
        id, passing = found.selected_columns.rowid, select(self._id).where(*where)

        def best(of: Select[int, Any], most: int) -> dict[int, float]:
            # If even the rarest term is everywhere, the newest rows that have it are ranked.
            pool = of if chosen else select(of.order_by(id.desc()).limit(_MOST_POSTINGS // 2).subquery())
            row, score = pool.selected_columns
            return dict(
                connection.execute(pool.order_by(score.desc(), row if chosen else row.desc()).limit(most)).all()
            )

        if narrow:  # with `+ 0`, the full-text index is not asked once for each row
            return best(found.where((id + 0).in_(passing)), limit)
        # Looking up each match's row takes longer than ranking it, so at first only the best are looked up.
        ranked = best(found, 2 * limit)
        passed = set(connection.scalars(passing.where(self._id.in_(ranked))))
        if len(passed) >= limit or len(ranked) < 2 * limit:
            return dict([each for each in ranked.items() if each[0] in passed][:limit])
        return best(found.join_from(id.table, self._rows, self._id == id).where(*where), limit)

    def having(self, connection: Connection, term: str, ids: Collection[int]) -> list[int]:
        """Which of these rows have a term, in any of its forms."""
        found = self._on(connection).having(term)
        return list(connection.scalars(found.where(found.selected_columns.rowid.in_(ids))))
