"""The same statements give the same answers on both databases."""

import json
from contextlib import closing

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from sqlalchemy import Boolean, Column, Double, Integer, MetaData, Table, Text, cast, func, literal_column, select

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.store import state
from stellwerk.store.columns import Json, Serial, needed
from stellwerk.store.database import contains

things = Table(
    "things",
    MetaData(),
    Column("id", Serial, primary_key=True),
    needed("name", Text),
    *(Column(name, kind) for name, kind in {"count": Integer, "share": Double, "flag": Boolean, "data": Json}.items()),
)
id, name, count, share, flag, data = things.c
twin = things.alias()
ROWS = [
    ("b", 2**40, 0.5, True, {"kind": "a\\u0000", "on": True, "other": "\0"}),
    ("B", None, 0.25, False, {"kind": None, "on": False}),
    ("Ä", 1, None, None, None),
    ("a\\_", 1, 0.25, True, {"kind": "Ä"}),
]
TEXTS = st.lists(st.sampled_from(["\0", "\ufdd0", "\ufdd1", "\\", "u0000", '"', "0", "%", "ä", "🙂"])).map("".join)


@pytest.fixture(scope="module")
def db(homes, tmp_path_factory):
    with closing(App(Home(homes(tmp_path_factory.mktemp("dialect"), "http://127.0.0.1:9/v1").root))) as app:
        with app.db.transaction() as tx:
            things.create(tx)
            tx.execute(things.insert(), [dict(zip(things.c.keys()[1:], row, strict=True)) for row in ROWS])
            tx.execute(things.update().filter_by(id=1).values(name="b"))  # which moves the row, in PostgreSQL
        yield app.db


def ids(*where):
    return select(id).where(*where)


ANSWERS = {
    "rows keep their place": (ids(), [1, 2, 3, 4]),
    "also among equals": (ids().order_by(flag).offset(2), [1, 4]),
    "groups come in order": (select(share).group_by(share), [None, 0.25, 0.5]),
    "also by a function": (select(key := func.coalesce(count, 0)).group_by(key), [0, 1, 2**40]),
    "code points": (select(name).order_by(name), ["B", "a\\_", "b", "Ä"]),
    "null first": (ids().order_by(count, id), [2, 3, 4, 1]),
    "null last": (ids().order_by(share.desc(), id), [1, 2, 4, 3]),
    "null by a label": (select(key := count.label("key")).order_by(key.desc()), [2**40, 1, 1, None]),
    "null by a name": (select(count).order_by("count"), [None, 1, 1, 2**40]),
    "null from a join": (ids().outerjoin(twin, twin.c.id == id + 1).order_by(twin.c.id), [4, 1, 2, 3]),
    "like": (ids(name.startswith("B")), [1, 2]),
    "like knows only ASCII": (ids(name.contains("ä") | data["kind"].as_string().contains("ä")), []),
    "a backslash is no escape": (ids(name.like("a\\_")), [4]),
    "unless one is named": (ids(~name.contains("_", autoescape=True)), [1, 2, 3]),
    "lower": (ids(func.lower(name) == func.lower("Ä")), [3]),
    "any case": (ids(contains(name, "ä")), [3]),
    "a whole sum": (select(func.sum(count)), [2**40 + 2]),
    "a mean": (select(func.avg(count)).where(id > 2), [1.0]),
    "text in JSON": (ids(data["kind"].as_string() == "a\\u0000"), [1]),
    "null in JSON": (ids(data["kind"].as_string().is_(None)), [2, 3]),
    "truth in JSON": (ids(data["on"].as_boolean()), [1]),
    "a part of JSON": (select(data["kind"]).where(id == 4), ["Ä"]),
    "equal JSON": (ids(data == {"kind": "Ä"}), [4]),
    "JSON as text": (select(cast(data, Text)).where(id == 4), ['{"kind":"Ä"}']),
}


@pytest.mark.parametrize("case", ANSWERS)
def test_a_query_has_one_answer(db, case):
    query, answer = ANSWERS[case]
    with db.reading() as connection:
        assert repr(connection.scalars(query).all()) == repr(answer)


def test_rows_that_are_asked_for_in_portions_are_not_all_loaded(db):
    numbers = select(literal_column("1", Integer).label("n")).cte(recursive=True)
    numbers = numbers.union_all(select(numbers.c.n + 1).where(numbers.c.n < 1000))
    with db.reading() as connection, connection.execute(select(numbers).execution_options(yield_per=10)) as rows:
        assert next(rows) == (1,)
        assert not db.shared or connection.exec_driver_sql("SELECT 1 FROM pg_cursors WHERE name != ''").all()


@given(TEXTS, st.floats())
@example("\ufdd0\0\ufdd1\\\0", float("nan"))
def test_any_text_and_number_come_back_from_columns_and_from_json(db, text, number):
    value = {"kind": text.replace("\0", ""), text: [text, number]}
    with db.transaction() as tx, tx.begin_nested() as trial:
        tx.execute(things.insert().values(name=text, data=value))
        state.put(tx, text, value)
        ((kept, stored),) = tx.execute(select(name, data).where(name == text, id > len(ROWS)))
        assert kept == text and json.dumps(stored) == json.dumps(state.get(tx, text)) == json.dumps(value)
        tx.execute(things.update().where(name == text).values(data=value | {text: text}))
        assert tx.scalar(select(data["kind"].as_string()).where(name == text)) == value["kind"]
        trial.rollback()
