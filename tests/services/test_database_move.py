"""`database move`, and that a home never works with the wrong database. Through the program, on a real server."""

import json
import math
import os
import random
import shutil
import signal
import sqlite3
from contextlib import closing
from functools import partial
from pkgutil import resolve_name
from urllib.parse import quote
from zipfile import ZipFile

import pytest

from stellwerk.store import migrations
from tests.support import postgres
from tests.support.api import Server
from tests.support.databases import PASSWORD
from tests.support.home import MAIL, TestHome
from tests.support.inbox import Inbox, mail
from tests.support.program import wait_until
from tests.support.scripted import Held, call

pytestmark = [pytest.mark.sqlite, pytest.mark.timeout(600)]  # each home starts on SQLite

ODD = "Grüße 👩🏽‍🚀 \x00 \ufdd00 ' \" \\N \t %s \u2028 "
ENCODED = quote(PASSWORD, safe="")


@pytest.fixture
def empty(databases):
    """Makes databases that have no tables."""
    made = []
    yield lambda like=None: made.append(databases.copy(like) if like else databases.empty()) or made[-1]
    for url in made:
        databases.drop(url)
    databases.misspelled()  # values that it refuses are meant here


def plain(url):
    return url.replace(f":{ENCODED}@", "@")


def name(home, url, more=""):
    home.postgres = url
    home.settings(more)


def refusal(home, *command, status=1, **options):
    said = home.run(*command, status=status, **options).err
    assert PASSWORD not in said and ENCODED not in said
    return " ".join(said.split())


def all_rows(path):
    with closing(sqlite3.connect(path)) as db:
        tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'words_*'"
        return {name: set(db.execute(f'SELECT * FROM "{name}"')) for (name,) in db.execute(tables).fetchall()}


def test_a_busy_instance_moves_whole_and_can_come_back(home, model, empty, tmp_path):
    Inbox(home, model).take(mail("Photos 📷", "Die Rechnung fehlt."))
    home.run("memory", "add", "The lighthouse keeper is Mara 🗼", "--key", "keeper")
    home.write("common/library/guide.md", "# Tides\n\nThe ferry leaves at high water.\n")
    home.run("library", "search", "ferry")
    home.run("knowledge", "add", "Mara Lind")
    home.agent("assistant", "toolsets: [files, mail, finance]")
    home.call("news_seen", title="Harbour dredging starts in May")
    home.results_of(model, call("file_write", path="a.txt", content="A"), call("mail_send", **MAIL), prompt="Seagulls!")
    assert home.json("history", "search", "seagulls")
    home.sql("INSERT INTO letter_keys VALUES (?, 1), ('K', 1), ('k', 1)", ODD)
    home.sql("INSERT INTO blobs VALUES ('large', ?), ('empty', ?)", random.Random(1).randbytes(3_000_000), b"")
    home.sql("INSERT INTO state VALUES ('odd', ?), ('number', 0.30000000000000004)", '{"b":NaN,"a":"\\u0000","b":2}')
    home.sql("INSERT INTO costs VALUES ('a', 'b', 'c', ?, 9223372036854775807, 1, 0)", math.inf)
    home.sql("UPDATE sqlite_sequence SET seq = 900 WHERE name = 'memories'")
    home.append_settings("# Why we moved\n[Database]\ndead_after = '20s'  # short")
    server, url, held = Server(home), empty(), Held()
    model.will(held)
    run = server.owner.post("runs", {"prompt": "Go"})
    held.wait()

    moving = home.start("database", "move", url, "--json")
    wait_until(lambda: "Waiting for 1" in moving.err or not moving.alive)
    held.release()
    done = moving.wait().json
    home.postgres, before = url, all_rows(done["set_aside"])

    assert done["tables"] == {table: len(before[table]) for table in done["tables"]}
    assert before.keys() - done["tables"].keys() == {"alembic_version", "sqlite_sequence"}
    assert sum(map(bool, done["tables"].values())) > 25 and not list(home.root.glob("data/stellwerk.[dm]*"))
    settings = (home.root / "stellwerk.toml").read_text()
    assert "# Why we moved" in settings and "# short" in settings and plain(url) in settings
    wait_until(lambda: "up again" in server.process.err, 120)
    assert server.owner.ended(run)["status"] == server.owner.run("Again")["status"] == "succeeded"
    server.close()
    server.process.stop()
    for search in (
        "memory search keeper",
        "library search ferry",
        "knowledge list --search Lind",
        "history search seagulls",
    ):
        assert home.json(*search.split()), search
    home.run("memory", "add", "The harbour master is Ole")
    assert home.sql("SELECT max(id) FROM memories") == [(901,)]
    assert home.approve(next(each for each in home.json("approvals", "list") if each["tool"] == "mail_send"))
    assert home.json("audit", "verify")["ok"] and home.sql("SELECT 1 FROM audit_log WHERE kind = 'database.moved'")
    assert home.json("database", "move")["moved"] is False

    back, backup = TestHome(tmp_path / "back", model.url), home.json("backup", "create")["path"]
    with ZipFile(backup) as archive:
        kept = b"".join(map(archive.read, archive.namelist())) + (settings + moving.out + moving.err).encode()
    assert PASSWORD.encode() not in kept and ENCODED.encode() not in kept
    live = postgres.all_rows(url).count(b"restored")
    back.run("backup", "restore", backup, "--overwrite")
    after = all_rows(back.root / "data/stellwerk.db")
    assert (
        postgres.all_rows(url).count(b"restored") == live
        and "127.0.0.1:" + url.split(":")[-1] not in (back.root / "stellwerk.toml").read_text()
    )
    for table in ("audit_log", "history", "blobs", "letter_keys", "letter_sources", "letters", "memories", "passages"):
        assert before[table] <= after[table], table
    assert {row for row in before["state"] if row[0] in ("odd", "number")} < after["state"]
    assert ("memories", 901) in after["sqlite_sequence"] and back.json("memory", "search", "lighthouse")


def _die_at(code):
    owner, _, attribute = code.rpartition(".")
    setattr(resolve_name(owner), attribute, lambda *_, **__: os.kill(os.getpid(), signal.SIGKILL))


def test_a_move_that_is_killed_loses_nothing_and_is_done_again(home, empty):
    url, runs = empty(), "SELECT count(*) FROM runs"

    def killed_at(code):
        home.run("database", "move", url, first=partial(_die_at, code), status=-signal.SIGKILL)

    for before_the_settings in ("stellwerk.store.rebuilding.set_counters", "stellwerk.desk.database.write_atomic"):
        killed_at(before_the_settings)
        home.run("run", "Work goes on")
    assert postgres.sql(url, runs) == [(1,)] and home.sql(runs) == [(2,)]
    killed_at("shutil.move")
    assert "stellwerk database move" in refusal(home, "run", "Go")
    home.run("halt")
    killed_at("stellwerk.brakes.moving.sync_folder")

    assert home.json("database", "move", url)["moved"] is False and postgres.sql(url, runs) == [(2,)]
    assert "halt" in refusal(home, "run", "Go").lower()


def test_what_cannot_move_is_named_and_changes_nothing(home, empty, databases):
    home.run("run", "Go")
    url, foreign, settings = empty(), empty(), (home.root / "stellwerk.toml").read_text()
    postgres.sql(foreign, "CREATE TABLE customers (name text)")
    targets = {
        foreign: "another program's tables",
        url + "x": "does not exist",
        url.replace(ENCODED, "wrong-password"): "password authentication failed",
    }
    for target, fault in targets.items():
        assert fault in refusal(home, "database", "move", target)
    assert "percent-encode" in refusal(home, "database", "move", url.replace(ENCODED, PASSWORD), status=2)
    assert "Name the database" in refusal(home, "database", "move", status=2)

    home.append_settings('[sql.shop]\nurl = "postgresql://shop@127.0.0.1/shop"\npassword = "secret:database-password"')
    assert "would replace the secret" in refusal(home, "database", "move", url, status=2)
    home.write("stellwerk.toml", settings)

    long = random.Random(1).randbytes(3000).hex()
    rows = [
        ("letter_keys", "'k', 'many'", "key = 'k' of the table letter_keys"),
        ("letter_keys", f"'a', 1), ('{long}', 1), ('z', 1", f"key = '{long[:20]}"),
        ("letter_keys", "CAST(x'ff' AS TEXT), 1", "UTF-8"),
        ("blockers", "'gone', 'x', 1", "blockers refers to one that tasks lacks"),
    ]
    for table, values, fault in rows:
        home.sql(f"INSERT INTO {table} VALUES ({values})")
        assert fault in refusal(home, "database", "move", url)
        home.sql(f"DELETE FROM {table}")
    assert not postgres.sql(url, "SELECT 1 FROM pg_tables WHERE tablename = 'runs'")
    assert (home.root / "stellwerk.toml").read_text() == settings and len(home.json("runs", "list")) == 1


def test_a_home_works_with_its_own_database_alone(home, homes, model, empty, tmp_path):
    other = homes(tmp_path / "other", model.url, "postgresql")
    other.run("run", "Go")
    home.run("run", "Go")
    assert "holds an instance already" in refusal(home, "database", "move", other.postgres)
    name(home, url := empty())
    assert "stellwerk database move" in refusal(home, "runs", "list")
    home.run("database", "move")

    wrong = {None: "names none", empty(): "holds no instance", other.postgres: "another home"}
    for named, fault in (wrong | {(dump := empty(like=url)): "is a copy"}).items():
        name(home, named)
        assert fault in refusal(home, "runs", "list")
        home.run("halt")
    home.write("stellwerk.toml", "[database\n")
    home.run("secret", "set", "key", stdin="value-of-the-key")
    recorded = "SELECT kind FROM audit_log WHERE kind LIKE 'halt%' OR kind = 'secret.set'"
    assert len(postgres.sql(url, recorded)) > 1 and not postgres.sql(dump, recorded) + other.sql(recorded)
    assert not (home.root / "data/stellwerk.db").exists()
    name(home, "postgresql://stellwerk:p@ss-word@host/name")
    assert "stellwerk.toml, line 3" in (said := refusal(home, "runs", "list", status=2)) and "ss-word" not in said

    stranger = TestHome(tmp_path / "stranger", model.url, url)
    assert "belongs to another home" in refusal(stranger, "halt")
    stranger.write("stellwerk.toml", f'[database]\nurl = "{plain(url)}"\npassword = "secret:db"')
    stranger.run("secret", "set", "db", stdin=PASSWORD)  # or it could never take the place of a lost home
    assert "holds an instance already" in refusal(stranger, "runs", "list")
    stranger.run("database", "rehome")
    assert len(stranger.json("runs", "list")) == 1
    name(home, dump)
    assert "lives in PostgreSQL already" in refusal(home, "database", "move")
    home.run("database", "rehome")
    assert len(home.json("runs", "list")) == 1 and "halt" in refusal(home, "run", "Go").lower()
    assert "restored from a copy of the database" in home.run("alerts", "list", "--json").out
    home.run("resume")
    name(home, url)
    assert "another home" in refusal(home, "runs", "list")

    alias = plain(dump).replace("127.0.0.1", "localhost")
    name(home, dump, f'[sql.own]\nurl = "{alias}"\npassword = "{PASSWORD}"')
    home.agent("assistant", "toolsets: [sql, files]")
    home.file("leak.txt", f"{PASSWORD} {dump}")
    query, leak = home.results_of(
        model, call("sql_query", database="own", sql="SELECT * FROM users"), call("file_read", path="leak.txt")
    )
    assert "own records" in query and PASSWORD not in leak and ENCODED not in leak


def test_a_new_home_needs_no_move_and_its_password_can_be_a_secret(home, model, empty, databases, tmp_path):
    databases.server.sql(f"CREATE ROLE changing LOGIN PASSWORD '{PASSWORD}' IN ROLE stellwerk")
    url = empty()
    home.run("user", "invite", "olga", "--role", "owner")
    home.append_settings(f'[database]\nurl = "{plain(url).replace("stellwerk@", "changing@")}"\npassword = "secret:db"')
    assert "stellwerk secret set db" in refusal(home, "user", "list", status=2)
    home.run("secret", "set", "db", stdin=PASSWORD)
    assert [user["name"] for user in home.json("user", "list")] == ["olga"]
    assert home.json("backup", "create")["notes"] == ["It has no passphrase, so it leaves out the secrets db."]

    databases.server.sql("ALTER ROLE changing PASSWORD 'the-second-one'")
    (finding,) = home.json("doctor", status=1)
    assert "password authentication failed" in finding["detail"]
    assert "authentication failed" in refusal(home, "secret", "set", "db", stdin="a-mistyped-one")
    home.run("secret", "set", "db", stdin="the-second-one")
    kinds = [entry["kind"] for entry in home.json("audit", "list")]
    assert {"secret.set", "database.moved"} < set(kinds) and kinds.count("secret.rotated") == 1

    new, url = TestHome(tmp_path / "new", model.url), empty()
    shutil.rmtree(new.root)
    setup = {"database": {"url": f"{plain(url)}?password={ENCODED}"}, "agents": {"ada": {"identity": "Help."}}}
    setup |= {"models": {"default": {"model": "openai:scripted", "base_url": model.url}}, "owner": {"name": "olga"}}
    new.run("init", "--from", "-", stdin=json.dumps(setup))
    assert postgres.sql(url, "SELECT name FROM users") == [("olga",)]
    assert ENCODED not in (new.root / "stellwerk.toml").read_text()


def test_a_restore_fills_only_the_database_of_the_home_itself(home, model, empty, tmp_path):
    home.env["STELLWERK_PASSPHRASE"] = "a long passphrase"
    home.run("run", "Before")
    from_sqlite, runs = home.json("backup", "create")["path"], "SELECT count(*) FROM runs"
    home.run("database", "move", url := empty())
    home.run("run", "After")
    shutil.copytree(home.root, (copy := TestHome(tmp_path / "copy", model.url)).root, dirs_exist_ok=True)
    copy.env = home.env
    assert "a copy" in refusal(copy, "backup", "restore", from_sqlite, "--overwrite")
    assert postgres.sql(url, runs) == [(2,)]

    shutil.copy(*home.root.glob("data/backups/before-move-*"), home.root / "data/stellwerk.db")  # a stale leftover
    done = home.json("backup", "restore", from_sqlite, "--overwrite")

    assert postgres.sql(url, runs) == [(1,)] and len(all_rows(f"{done['set_aside']}/data/stellwerk.db")["runs"]) == 2
    assert "halt" in refusal(home, "run", "Go").lower()  # so it has kept the password, which the backup lacks
    assert "another home" in refusal(copy, "runs", "list")
    with pytest.raises(Exception, match="append-only"):
        postgres.sql(url, "DELETE FROM audit_log")


def test_a_migration_is_preceded_by_a_copy(home, empty, monkeypatch):
    *_, older, _ = migrations.known_versions()
    monkeypatch.setattr(migrations, "upgrade", partial(migrations.upgrade, version=older))
    postgres.opened(url := empty()).close()
    postgres.sql(url, "INSERT INTO state VALUES ('kept', '1')")
    (home.root / "data/stellwerk.db").unlink()
    name(home, url)

    home.run("runs", "list")

    copy = all_rows(home.root / f"data/backups/before-migration-{older}.db")
    assert ("kept", 1) in copy["state"] and copy["alembic_version"] == {(older,)}

    home.sql("UPDATE alembic_version SET version_num = ?", older)
    shutil.copytree(home.root, (trial := TestHome(home.root.with_name("trial"), "")).root, dirs_exist_ok=True)
    assert "another one or a copy" in refusal(trial, "runs", "list")  # before it has tried to migrate
