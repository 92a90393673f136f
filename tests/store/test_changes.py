"""The mirror's outbox, and the decisions that a new table or column forces."""

import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from sqlalchemy import inspect

from stellwerk.app import indexes, schema
from stellwerk.base.errors import FileError
from stellwerk.base.settings import parse_settings
from stellwerk.features.mirror import withheld
from stellwerk.store import changes, migrations, shapes, state
from stellwerk.store.tables import blobs

SUSPECT = re.compile(r"token$|passw|secret|credential|session|cookie|claim|lease|lock|hold|process|salt|nonce|_key$")
HARMLESS = {
    "audit_log.salt",  # the chain cannot be verified without it
    "blockers.blocker",  # a task
    "calls.grant_key",  # which grant
    "campaign_recipients.token",  # a digest, from which no link can be made. Unsubscribing must go on working
    "autonomy_rules.threshold",
    "letters.processed_at",
    "study_links.claim",  # an assertion
    "study_statements.claim",
}


@pytest.fixture
def db(home):
    with closing(home.database()) as opened:
        yield opened


def notes(connection, after):
    return connection.exec_driver_sql(
        f"SELECT kind, source, key FROM mirror_outbox WHERE seq > {after} ORDER BY seq"
    ).all()


def test_each_table_can_be_mirrored_and_each_suspect_column_is_decided(db):
    """A new column that looks like a secret or a claim goes into withheld.COLUMNS, or into HARMLESS with a reason."""
    with db.reading() as connection:
        tables = [shape for name, shape in shapes.shapes(connection).items() if name not in changes.LOCAL_TABLES]
        words = {f"words_{shape.name}" for shape in tables} & set(inspect(connection).get_table_names())
        assert len(words) == len(indexes()) + 1  # each needs a Feature.reindex, but for the history's
    sent = {f"{shape.name}.{name}" for shape in tables for name in withheld.columns(shape) if SUSPECT.search(name)}
    assert sent == HARMLESS
    for shape in tables:
        assert shape.key and "BLOB" not in map(shape.columns.get, shape.key), shape.name
        assert not shape.columns.keys() & {"instance_id", "expired_at", "mirror_key", "mirror_exact"}, shape.name
        assert withheld.COLUMNS.get(shape.name, {}).keys() <= shape.columns.keys()


def test_a_change_and_its_note_commit_together_or_not_at_all(db):
    with db.transaction() as tx:
        state.put(tx, "before", 1)
        assert changes.head(tx) == 0
        changes.follow(tx)
        start = changes.head(tx)
    with pytest.raises(ZeroDivisionError), db.transaction() as tx:
        state.put(tx, "undone", 1)
        raise ZeroDivisionError
    with db.transaction() as tx:
        changes.follow(tx)
        state.put(tx, "job:turn", 1)
        tx.exec_driver_sql("UPDATE state SET key = 'after' WHERE key = 'before'")
        with changes.expiring(tx):
            state.put(tx, "after", None)
        expected = [("delete", '["before"]'), ("put", '["after"]'), ("expire", '["after"]')]
        assert notes(tx, start) == [(kind, "state", key) for kind, key in expected]
        assert changes.head(tx) == start + 3  # what is pending is counted by these numbers
        changes.switch_off(tx)
        state.put(tx, "unnoted", 1)
        assert changes.head(tx) == 0
        changes.follow(tx)
        assert changes.wholes(tx, 0) == changes.mirrored(tx).keys()


def test_only_a_row_that_the_mirror_may_lack_waits_in_the_outbox_when_it_expires(db):
    with db.transaction() as tx:
        tx.execute(blobs.insert().values(("sent", b"\0")))
        changes.follow(tx)
        changes.forget(tx, changes.head(tx), 1000)
        tx.execute(blobs.insert().values(("un\0sent", b"\xff\0")))
    with db.transaction() as tx, changes.expiring(tx):
        tx.exec_driver_sql("DELETE FROM blobs")
    with db.reading() as connection, changes.removals(connection, 0) as removals:
        found = {kind: list(what.values() if kind == "carry" else what) for kind, _, what in removals}
    assert found == {"expire": ["sent"], "carry": ["un\0sent", b"\xff\0"]}


@pytest.mark.sqlite
def test_emptying_the_log_holds_up_no_writer_while_a_sync_reads(db, home):
    with ThreadPoolExecutor() as pool, db.reading() as connection:
        state.get(connection, "any")
        with db.transaction() as tx:
            state.put(tx, "first", 1)
        emptying = pool.submit(db.checkpoint)
        assert not wait([emptying], 0.3).done
        with db.transaction() as tx:
            state.put(tx, "second", 1)
        assert not emptying.done()
    emptying.result()
    assert (home.root / "data/stellwerk.db-wal").stat().st_size == 0


def test_a_migration_extends_the_capture_to_its_tables_and_may_rebuild_any(db):
    from alembic.migration import MigrationContext
    from alembic.operations import Operations

    with db.transaction() as tx:
        changes.follow(tx)
        start, op = changes.head(tx), Operations(MigrationContext.configure(tx))
        with op.batch_alter_table("alerts") as table:
            table.drop_column("told")
        op.rename_table("links", "known_links")
        op.execute("CREATE TABLE gadgets (name TEXT CONSTRAINT pk_gadgets PRIMARY KEY)")
        migrations.upgrade(tx)
        assert {"alerts", "known_links", "gadgets"} == changes.wholes(tx, start)
        start = changes.head(tx)
        tx.exec_driver_sql("INSERT INTO known_links VALUES ('r', 'd', 'found', 'now')")
        assert notes(tx, start) == [("put", "known_links", '["r","d"]')]


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        ('url = "mysql://me@db.example.com/copy"', ("mysql://db.example.com:3306/copy", True)),
        ('URL = " MySQL+PyMySQL://me:pass%40word@LocalHost:3307/copy/ "', ("mysql://localhost:3307/copy", False)),
        ('url = "mariadb://me@[::1]/copy?ssl_ca=ca.pem"', ("mysql://[::1]:3306/copy", True)),
        ('url = "mysql://me@nas/copy"\ntls = false', ("mysql://nas:3306/copy", False)),
        ('url = "postgresql://me:hunter22@nas/copy"', "not the address of a MySQL database"),
        ('url = "mysql://me:hunter22/x@nas/copy"', "not the address of a MySQL database"),
        ('url = "mysql://me:hunter22@nas"', "names no database"),
        ('url = "mysql://me@nas/copy?password=hunter22"', "does not know"),
        ('url = "mysql://me@nas/copy?ssl_ca=ca.pem"\ntls = false', "Remove one"),
    ],
)
def test_tls_is_the_default_beyond_this_machine_and_no_error_repeats_a_password(lines, told):
    if isinstance(told, tuple):
        section = parse_settings(f"[mirror]\n{lines}", schema()).entries("mirror")
        assert (str(section.address), section.uses_tls) == told
    else:
        with pytest.raises(FileError, match=told) as caught:
            parse_settings(f"[mirror]\n{lines}", schema())
        assert "hunter22" not in str(caught.value)
