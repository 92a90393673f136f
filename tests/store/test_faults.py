"""Damage to the database's files, as a process finds it that has them open or opens them after a crash."""

import asyncio
import errno
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from stellwerk.app import App
from stellwerk.base.clock import system_clock
from stellwerk.base.home import Home
from stellwerk.board import scanner
from stellwerk.board.pulse import Pulse
from stellwerk.brakes.audit import Audit, Stamp
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features.faults.recovery import ways_back
from stellwerk.store import sqlite, state
from stellwerk.store.faults import Fault, StoreError, lack_of_room, of_system
from stellwerk.store.sqlite import SqliteDatabase
from stellwerk.store.witness import Witness
from tests.support.disk import page_of, scribble


def opened(path):
    return closing(SqliteDatabase(path, Witness(path)))


def record(db, entries=1):
    for _ in range(entries):
        with db.transaction() as tx:
            Audit(system_clock, Scrubber()).append(tx, "secret.set", Stamp("user:olga"), name="key")


def contents(path):
    return [each.read_bytes() if each.exists() else None for each in (path, log_of(path))]


def log_of(path):
    return path.with_name(f"{path.name}-wal")


@pytest.fixture
def path(tmp_path, empty_database):
    (made := tmp_path / "a home? #1 100%/stellwerk.db").parent.mkdir()
    made.write_bytes(empty_database)
    return made


@pytest.fixture
def crashed(path, tmp_path):
    """Ten entries that are only in the write-ahead log."""
    with opened(path) as db:
        record(db, 10)
        shutil.copytree(path.parent, tmp_path / "then")
    for each in (tmp_path / "then").iterdir():
        (path.parent / each.name).write_bytes(each.read_bytes())
    return path


def test_a_crash_is_no_fault(crashed):
    with opened(crashed) as db:
        record(db)
    assert not log_of(crashed).exists()


DAMAGE = {
    "header": (lambda path: scribble(path, 0, 100) or scribble(log_of(path), 0, 32), "not a database"),
    "empty": (lambda path: path.write_bytes(b""), "is empty"),
    "missing": (lambda path: path.unlink(), "(?s)is missing.*start afresh"),
    "truncated": (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "malformed"),
    "log's header": (lambda path: scribble(log_of(path), 0, 32), "ends at entry 0, and had 10"),
    "log's middle": (lambda path: scribble(log_of(path), log_of(path).stat().st_size // 2, 8), "and had 10"),
    "log's end": (lambda path: scribble(log_of(path), log_of(path).stat().st_size - 8, 8), "entry 9, and had 10"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damaged_files_are_left_exactly_as_they_are_however_often_it_starts(crashed, kind):
    harm, words = DAMAGE[kind]
    harm(crashed)
    before = contents(crashed)
    for _ in range(3):
        with pytest.raises(Fault, match=words) as caught, opened(crashed) as db:
            record(db)
        assert caught.value.cause == "damaged" and contents(crashed) == before


def test_a_deleted_log_is_noticed_and_a_person_can_accept_the_loss(crashed):
    log_of(crashed).unlink()
    with opened(crashed) as db:
        assert f"delete {crashed.with_suffix('.mark')}" in str(db.fault)
    crashed.with_suffix(".mark").unlink()
    with opened(crashed) as db:
        record(db)


def test_an_older_copy_is_noticed_however_it_is_put_back_but_not_after_a_rollback(path, empty_database):
    with opened(path) as db:
        record(db, 3)
    (older := path.with_name("older.db")).write_bytes(empty_database)
    older.replace(path)
    with opened(path) as db:
        assert "ends at entry 0, and had 3" in str(db.fault)
    Witness(path).forget()
    with opened(path) as db:
        record(db)


def test_a_mark_that_is_torn_or_copied_proves_nothing(path, tmp_path, empty_database):
    with opened(path) as db:
        record(db, 3)
        with pytest.raises(ZeroDivisionError), db.transaction() as tx:
            Audit(system_clock, Scrubber()).append(tx, "secret.set", Stamp("user:olga"), name="key")
            raise ZeroDivisionError
    whole = (mark := path.with_suffix(".mark")).read_bytes()
    copy = shutil.copytree(path.parent, tmp_path / "copy") / path.name
    copy.write_bytes(empty_database)  # as if it had been copied before the entries, and the mark after them
    with opened(copy) as db:
        assert db.fault is None
    for left in (whole, b"", bytes(len(whole)), whole[:20], whole.replace(b" 3\n", b"93\n")):
        mark.write_bytes(left)
        with opened(path) as db:
            assert db.fault is None


def test_what_others_add_to_a_full_text_index_is_no_damage(path):
    """Only SQLite 3.44 and later check such an index."""
    with opened(path) as db, opened(path) as other:
        for _ in range(3):
            for number in range(20):
                with other.transaction() as tx:
                    tx.exec_driver_sql("INSERT INTO words_memories VALUES (?)", (f"word{number}",))
            assert db.damage() is None
            with db.reading() as connection:
                assert connection.exec_driver_sql("SELECT * FROM words_memories('word1')").all()


def test_a_file_system_that_counts_no_free_inodes_is_not_full(tmp_path, monkeypatch):
    ceph = os.statvfs_result((4096, 4096, 10**9, 10**8, 10**8, 5000, -1, -1, 0, 255))
    monkeypatch.setattr(os, "statvfs", lambda _: ceph)
    assert lack_of_room(tmp_path) is None


def test_damage_that_one_process_finds_stops_the_others_until_the_file_is_sound(path):
    page, sound = page_of(path, "alerts"), path.read_bytes()
    scribble(path, page)
    with opened(path) as finder, opened(path) as other:
        record(other)
        before = contents(path)
        with pytest.raises(Fault, match="malformed"), finder.transaction() as tx:
            state.put(tx, "half", "done")
            with pytest.raises(Exception, match="malformed"):  # as a worker's edge would catch it
                tx.exec_driver_sql("SELECT * FROM alerts").all()
        with pytest.raises(Fault, match="by another process"):
            record(other)
    with opened(path) as db, db.reading() as connection:
        assert db.fault.cause == "damaged" and state.get(connection, "half") is None
    assert contents(path) == before

    path.write_bytes(sound)
    with opened(path) as db:
        record(db)


def test_the_check_looks_at_the_file_and_not_at_what_is_cached(path):
    page = page_of(path, "alerts")
    with opened(path) as db:
        with db.reading() as connection:
            connection.exec_driver_sql("SELECT * FROM alerts").all()
        assert db.damage() is None
        with pytest.raises(StoreError, match="interrupted"):
            db.damage(give_up=lambda: True)
        assert db.fault is None
        scribble(path, page)
        assert db.damage() and db.fault.cause == "damaged"


def test_a_file_that_is_deleted_while_in_use_is_not_made_anew(path):
    with opened(path) as db:
        path.unlink()
        with pytest.raises(Fault, match="deleted while it was in use"):
            record(db)
    assert not path.exists()


def test_a_lock_and_a_constraint_pass(path, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0)
    with opened(path) as db:
        with closing(sqlite3.connect(path)) as other, pytest.raises(StoreError, match="stayed locked"):
            other.execute("BEGIN IMMEDIATE")
            record(db)
        record(db)
        with pytest.raises(StoreError, match=r"refused a change.*append-only"), db.transaction() as tx:
            tx.exec_driver_sql("DELETE FROM audit_log")
        record(db)


@pytest.mark.sqlite
def test_a_scan_that_fails_for_a_while_is_tried_again_and_its_alert_ends(home, monkeypatch):
    monkeypatch.setattr(scanner, "RETRY_SECONDS", 0)
    home.sql("CREATE TRIGGER stuck BEFORE INSERT ON state BEGIN SELECT RAISE(ABORT, 'not now'); END")

    async def serve(app):
        pulse, serving = app.instance.shared(Pulse), asyncio.create_task(app.scanner.serve())
        while pulse.failures < 3:
            await app.scanner.scanned()
        assert home.sql("SELECT kind FROM alerts WHERE closed_at IS NULL") == [("scan",)]
        home.sql("DROP TRIGGER stuck")
        while pulse.failures:
            await app.scanner.scanned()
        app.scanner.stop()
        await serving

    with closing(App(Home(home.root))) as app:
        asyncio.run(asyncio.wait_for(serve(app), 60))
    assert not home.sql("SELECT kind FROM alerts WHERE kind = 'scan' AND closed_at IS NULL")


def test_chown_is_advised_only_for_a_home(home, tmp_path):
    assert of_system(PermissionError(errno.EACCES, "No", str(tmp_path / "export.csv"))) is None
    assert of_system(PermissionError(errno.EACCES, "No", str(home.root / "data/x"))).cause == "read_only"


def test_the_ways_back_are_those_that_the_home_has(home, tmp_path):
    assert "There is no backup" in (ways := ways_back(Home(home.root))) and "\n" not in ways
    home.write("data/backups/before-migration-0025.db", "")
    backup = home.write(tmp_path / "my backups/stellwerk-1.zip", "")
    settings = f'\ufeff[Backup]\r\nfolder = "{backup.parent}"\r\n[mirror]\r\nurl = "secret:mirror"\r\n'
    home.write("stellwerk.toml", settings)
    restore, mirror, copy = ways_back(Home(home.root)).splitlines()
    assert f"backup restore '{backup}' --overwrite" in restore and "mirror restore" in mirror and "0025.db" in copy
    home.write("stellwerk.toml", "[[[")
    assert "0025.db" in ways_back(Home(home.root))
