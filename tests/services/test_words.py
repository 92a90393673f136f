"""Text search on PostgreSQL, with SQLite's FTS5 as the oracle."""

import random
from contextlib import closing

import pytest
from sqlalchemy import BigInteger, Column, MetaData, Table, Text

from stellwerk.store import words
from stellwerk.store.sqlite import SqliteDatabase
from tests.support import postgres

TEXT = """the we run runs running generously university universe skies dying Müller Muller Mueller café cafe İstanbul
    Straße ΣΊΣΥΦΟΣ Ёлка Việt 東京都の天気 京都 天 서울특별시 किताब 3.14 a@b.example it's
    NULL OR NEAR( "quoted" a:* !b&c {x,y} \\ %s \0"""
WORDS, LONG = TEXT.split(), ["x" * 9000, "é" * 5000, "語" * 3000]


@pytest.mark.parametrize(("name", "stemmed"), [("memories", True), ("headlines", False)])
def test_both_databases_find_the_same_rows_with_the_same_scores(tmp_path, postgres_url, monkeypatch, name, stemmed):
    monkeypatch.setattr(words, "_MOST_POSTINGS", 80)  # so that terms are left out, and some are too common to count
    dice = random.Random(1)
    rows = Table(name, MetaData(), Column("id", BigInteger, primary_key=True), Column("text", Text))
    index = words.Words(rows, stemmed=stemmed)
    texts = [" ".join(dice.choices(WORDS, range(len(WORDS), 0, -1), k=dice.randrange(12))) for _ in range(300)]
    texts += [*LONG, "y" * 40_000, " ".join(f"w{number}" for number in range(20_000))]
    queries = [*WORDS, *LONG, "w9999", "unknown", "", *(" ".join(dice.sample(WORDS, 4)) for _ in range(12))]
    filters = [([], False), ([rows.c.id % 7 == 0], False), ([rows.c.id < 40], True)]
    results = []
    for db in SqliteDatabase(tmp_path / "stellwerk.db"), postgres.opened(postgres_url):
        with closing(db), db.transaction() as tx:
            tx.exec_driver_sql(f"CREATE TEMPORARY TABLE {name} (id bigint PRIMARY KEY, text text)")
            tx.execute(rows.insert(), [{"id": id, "text": text} for id, text in enumerate(texts, 1)])
            index.add(tx, 1, "running, before the index is filled anew")
            index.refill(tx, lambda row: row.text)
            index.remove(tx, range(100, 130))
            index.purge(tx)
            found = {(term, "having"): set(index.having(tx, term, range(400))) for term in ("run", "cafe", *LONG[:2])}
            for query in queries:
                for number, (where, narrow) in enumerate(filters):
                    found[query, number] = index.search(tx, query, where, 10, narrow=narrow)
            results.append(found)
    expected, found = results
    assert all(expected[query, 0] for query in ["running", "Muller", "京都", "किताब", "w9999", LONG[1]])
    for key, scores in expected.items():
        assert found[key] == (scores if key[1] == "having" else pytest.approx(scores)), (key[0][:80], key[1])
