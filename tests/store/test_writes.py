"""Writes that wait together share a commit."""

import asyncio
import threading
from contextlib import closing
from unittest.mock import Mock

import pytest

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.brakes.claims import Caller
from stellwerk.store import state
from stellwerk.store.faults import StoreError


@pytest.fixture
def db(home):
    with closing(App(Home(home.root))) as app:
        yield app.db


def together(db, *works, canceled=None, caller=None):
    """Their outcomes, and the keys that were stored. All wait behind a write that holds the thread."""
    reached, released = threading.Event(), threading.Event()

    async def write():
        first = asyncio.create_task(db.write(lambda tx: reached.set() or released.wait(60)))
        await asyncio.to_thread(reached.wait, 60)
        writes = [asyncio.create_task(caller.write(db, work) if caller else db.write(work)) for work in works]
        await asyncio.sleep(0)
        if canceled is not None:
            writes[canceled].cancel()
            await asyncio.wait([writes[canceled]])
        released.set()
        await first
        return await asyncio.gather(*writes, return_exceptions=True)

    outcomes = asyncio.run(write())
    with db.reading() as connection:
        return outcomes, [key for key in "abcde" if state.get(connection, key)]


def storing(key, then=lambda tx: tx):
    def work(tx):
        state.put(tx, key, "stored")
        return then(tx)

    return work


def test_a_write_that_fails_or_is_canceled_leaves_nothing_and_takes_no_other_with_it(db):
    refused = storing("c", lambda tx: tx.exec_driver_sql("INSERT INTO runs (id) VALUES ('incomplete')"))
    works = storing("a"), storing("b", lambda tx: 1 / 0), refused, storing("d"), storing("e")
    (first, *failed, last), stored = together(db, *works, canceled=3)
    assert [type(each) for each in failed] == [ZeroDivisionError, StoreError, asyncio.CancelledError]
    assert stored == ["a", "e"] and first is last


def test_no_write_counts_as_done_when_another_has_lost_the_transaction(db):
    outcomes, stored = together(db, storing("a"), storing("b", lambda tx: tx.exec_driver_sql("ROLLBACK")), storing("c"))
    assert [type(each) for each in outcomes] == [StoreError] * 3 and stored == []


def test_what_a_failed_write_carried_goes_with_the_runs_next_in_the_same_commit(db):
    caller = Caller(Mock(), "run", Mock(), Mock(), None, None, 0)
    caller.carry(storing("a"))
    assert together(db, storing("b", lambda tx: 1 / 0), storing("c"), caller=caller)[1] == ["a", "c"]
