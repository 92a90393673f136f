from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

import stellwerk.brakes.autonomy.tables
import stellwerk.brakes.outputs.tables
import stellwerk.features.bugs.tables
import stellwerk.features.campaigns.tables
import stellwerk.features.chat.tables
import stellwerk.features.coding.tables
import stellwerk.features.dashboard.tables
import stellwerk.features.deploy.tables
import stellwerk.features.files.tables
import stellwerk.features.finance.forecasts.tables
import stellwerk.features.finance.positions.tables
import stellwerk.features.finance.prices.tables
import stellwerk.features.inbox.tables
import stellwerk.features.knowledge.tables
import stellwerk.features.library.tables
import stellwerk.features.mail.tables
import stellwerk.features.memory.tables
import stellwerk.features.news.tables
import stellwerk.features.research.tables
import stellwerk.features.talk.tables
import stellwerk.features.visuals.tables  # noqa: F401
from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.store import migrations
from stellwerk.store.columns import metadata
from stellwerk.store.sqlite import SqliteDatabase, connect

CATALOGUE = """
    SELECT table_name::text, concat_ws(' ', column_name, data_type, domain_name, character_maximum_length,
        collation_name, is_nullable, column_default LIKE 'nextval%%')
    FROM information_schema.columns WHERE table_schema = current_schema()
    UNION SELECT tablename, replace(indexdef, schemaname || '.', '') FROM pg_indexes WHERE schemaname = current_schema()
    UNION SELECT conrelid::regclass::text, conname || ' ' || pg_get_constraintdef(oid) FROM pg_constraint
    WHERE connamespace = current_schema()::regnamespace
"""


def is_declared(name, *_):
    """The full-text indexes are made by the migrations alone."""
    return not (name or "").startswith("words_")


def shape(connection):
    found = inspect(connection)
    partial = connection.exec_driver_sql("SELECT sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL")
    return sorted(partial.scalars()), {
        table: (
            sorted((c["name"], str(c["type"]), c["nullable"], c["primary_key"]) for c in found.get_columns(table)),
            sorted(map(str, found.get_foreign_keys(table) + found.get_unique_constraints(table))),
        )
        for table in found.get_table_names()
        if table != "alembic_version" and is_declared(table)
    }


def test_a_migrated_database_equals_a_fresh_one(tmp_path):
    with (
        SqliteDatabase(tmp_path / "migrated.db").reading() as migrated,
        connect(tmp_path / "fresh.db").begin() as fresh,
    ):
        metadata.create_all(fresh)
        assert shape(migrated) == shape(fresh)
        assert (
            compare_metadata(MigrationContext.configure(migrated, opts={"include_name": is_declared}), metadata) == []
        )


def test_so_does_one_on_postgresql(home):
    def described():
        found = tx.exec_driver_sql(CATALOGUE, ())
        return {
            (table, part)
            for table, part in found
            if not table.startswith(("words_", "alembic_", "commits", "cluster_"))
        }

    if not home.postgres:
        pytest.skip("It needs --database postgresql.")
    with closing(App(Home(home.root))) as app, app.db.transaction() as tx:
        migrated = described()
        tx.exec_driver_sql(
            "CREATE SCHEMA fresh; ALTER DOMAIN json_text SET SCHEMA fresh; SET LOCAL search_path = fresh"
        )
        metadata.create_all(tx, checkfirst=False)
        assert migrated == described() and {table for table, _ in migrated} == set(metadata.tables)
        tx.exec_driver_sql("RESET search_path")


def test_commits_are_durable(tmp_path):
    with SqliteDatabase(tmp_path / "a.db").reading() as connection:
        pragmas = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")]
    assert pragmas == ["wal", 2]


def test_rows_of_the_first_version_survive_the_migrations(tmp_path):
    with connect(tmp_path / "old.db").begin() as old:
        migrations.upgrade(old, "0001")
        old.exec_driver_sql(
            "INSERT INTO tasks (uid, id, status, unwritten, author, round, created_at) "
            "VALUES ('t-1', 'job', 'done', 0, 'file', 0, '2027-01-04T09:00:00.000000+00:00')"
        )
    with SqliteDatabase(tmp_path / "old.db").reading() as connection:
        (task,) = connection.execute(metadata.tables["tasks"].select())
    assert (task.id, task.status, task.needs) == ("job", "done", None)
