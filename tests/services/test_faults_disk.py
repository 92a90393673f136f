"""A full disk, a read-only home and a damaged database, through the installed program."""

import json
import os
import shlex
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from stellwerk.store import migrations
from stellwerk.store.sqlite import connect
from tests.support.api import Server
from tests.support.disk import SmallDisk, page_of, scribble, without_privileges
from tests.support.home import MAIL, effects
from tests.support.program import wait_until
from tests.support.scripted import Held, call

WRITING = ("up --port 0", "tick", "run Go.", "secret set key", "task add Report", "init", "code-worker")


@pytest.fixture
def disk(home, smtp, tmp_path):
    if not shutil.which("nsenter") or subprocess.run(["unshare", "-rm", "true"], check=False).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No mount namespace can be made here.")
    with closing(SmallDisk(home, tmp_path / "disk")) as made:
        yield made


def says_once(finished, words):
    """Besides the lines that `up` and `tick` print for each run's steps."""
    assert finished.status == 1 and finished.err.count(words) == 1, finished.err
    assert len([line for line in finished.err.splitlines() if not line[:4].isdigit()]) <= 4, finished.err


def refuses(home, commands, words, **options):
    for command in commands:
        finished = home.start(*command.split(), stdin="a long enough value", **options).wait()
        says_once(finished, words)
        assert not finished.out


def files(home):
    found = (path for path in home.root.rglob("*") if path.is_file() and not path.name.endswith(("-wal", "-shm")))
    return {path: path.read_bytes() for path in found if path.parent.name != "processes"}


@pytest.mark.sqlite
def test_nothing_begins_on_a_disk_that_takes_no_writes_and_all_goes_on_afterwards(disk, model, smtp):
    model.will(call("mail_send", **MAIL))
    approve = f"approvals approve {disk.json('run', 'Report.')['effects'][0]['proposal']}"
    disk.run("secret", "set", "key", stdin="the first value")
    disk.task("due")
    before, asked = files(disk), len(model.requests)

    for cause, remedy, commands, words in [
        (disk.fill, disk.free, WRITING, "Free some space"),
        (disk.use_up_inodes, disk.free, WRITING[:1], "out of inodes"),
        (disk.mount_read_only, disk.mount_for_writing, WRITING[:4], "remount,rw"),
    ]:
        cause()
        refuses(disk, (*commands, approve), words)
        reading = disk.run("approvals", "list", "--json")
        assert len(reading.json) == 1 and reading.err.count(words) == 1
        found = {each["check"]: each for each in disk.json("doctor", status=1)}
        assert words in found["disk"]["detail"] and found["database"]["status"] == "ok"
        remedy()
        assert files(disk) == before and len(model.requests) == asked and not smtp.mails

    disk.run(*approve.split())
    assert "due" in [run["task"] for run in disk.json("tick")] and len(smtp.mails) == 1
    disk.run("audit", "verify")


@pytest.mark.sqlite
def test_a_home_of_another_user_is_named_with_the_command_that_mends_it(home):
    home.run("halt")
    (home.root / "data/stellwerk.db").chmod(0o444)
    refuses(home, ["tick"], f"chmod -R u+rwX {home.root}", first=without_privileges)
    assert home.json("runs", "list", first=without_privileges) == []
    if os.geteuid() == 0:
        subprocess.run(["chown", "-R", "nobody", home.root], check=True)
        refuses(home, ["up --port 0", "secret set key"], f"chown -R root {home.root}", first=without_privileges)


@pytest.mark.sqlite
def test_up_stops_when_the_disk_fills_and_never_repeats_what_it_could_not_record(disk, model, smtp, site):
    site.pages["*"] = "OK"
    disk.rule("auto", "mail_send")
    dsn = f"http://public-key@{site.host}/1"
    disk.append_settings(f'[heartbeat]\nurl = "{site.url}/ping/one"\nskip = ["disk"]\n[sentry]\ndsn = "{dsn}"')
    server, smtp.then = Server(disk), "stall"
    model.will(call("mail_send", **MAIL), held := Held(call("mail_send", **MAIL | {"subject": "Second"})))
    disk.task("sending")
    assert smtp.received.wait(30)
    thinking = disk.task("thinking")
    held.wait()
    wait_until(lambda: "in_progress" in thinking.read_text())

    with server.owner.events(only="change,fault") as events:
        next(events)
        disk.fill()
        smtp.then = "confirm"
        assert next(data for name, data in events if name == "fault")["cause"] == "disk_full"
    assert server.client().get("/healthz", status=503) == {"status": "failing", "cause": "disk_full"}
    assert "Free some space" in server.owner.post("runs", {"prompt": "More."}, status=503)["detail"]
    assert len(server.owner.get("runs")) == 2
    held.release()
    says_once(server.process.wait(), "Free some space")
    assert "is full" in next(each for each in site.asked if each.path == "/ping/one/fail").json["failed"]["disk"]
    assert any("envelope" in path for path in site.paths)
    server.close()

    disk.free()
    disk.run("tick")
    runs = {run["task"]: (run["status"], effects(run)) for run in disk.json("runs", "list")}
    assert runs["sending"] == ("interrupted", [("mail_send", "unknown")]) and runs["thinking"] == ("interrupted", [])
    assert len(smtp.mails) == 1 and "status: failed" in (disk.root / "tasks/sending.md").read_text()
    disk.run("audit", "verify")


@pytest.mark.parametrize("command", ["approve", "run", "tick"])
@pytest.mark.sqlite
def test_an_effect_whose_end_finds_no_room_is_unknown(disk, model, smtp, command):
    model.will(call("mail_send", **MAIL))
    if command == "approve":
        words = ["approvals", "approve", disk.json("run", "Report.")["effects"][0]["proposal"]]
    else:
        disk.rule("auto", "mail_send")
        disk.task("report", "" if command == "tick" else "status: backlog")
        words = ["tick"] if command == "tick" else ["run", "Report."]
    smtp.then, process = "stall", disk.start(*words)
    assert smtp.received.wait(30)
    asked = len(model.requests)
    disk.fill()
    smtp.then = "confirm"
    says_once(process.wait(), "interrupted or unknown")
    assert len(model.requests) == asked

    disk.free()
    disk.run("tick")
    assert [each["status"] for each in disk.json("approvals", "list", "--all")] == ["unknown"] and len(smtp.mails) == 1
    disk.run("audit", "verify")


@pytest.mark.sqlite
def test_a_filling_disk_is_an_alert_and_then_a_stop_that_loses_nothing(disk, model):
    disk.fill(leaving=18_000_000)
    model.will(held := Held())
    disk.task("first")
    up = disk.up()
    held.wait()
    assert "nearly full" in disk.json("alerts", "list")[0]["text"]
    disk.fill(leaving=5_000_000)
    disk.task("second")
    wait_until(lambda: "waiting for 1 running" in up.err)
    held.release()
    says_once(up.wait(), "needs at least 10 MB")
    assert [run["status"] for run in disk.json("runs", "list")] == ["succeeded"]
    disk.run("halt")

    disk.free()
    disk.run("resume")
    assert [run["task"] for run in disk.json("tick", at="2100-01-01T00:00Z")] == ["second"]
    assert not [each for each in disk.json("alerts", "list") if each["kind"] == "disk"]


@pytest.mark.sqlite
def test_up_and_the_worker_stop_when_the_home_turns_read_only(disk, model):
    worker, server = disk.start("code-worker"), Server(disk)
    wait_until(lambda: "Waiting for coding tasks" in worker.err)
    with (disk.root / "tasks/later.md").open("w") as file:  # through the mount that is about to be covered
        wait_until(lambda: server.owner.get("tasks"))
        disk.mount_read_only()
        file.write("Do it.\n")
    for process in (server.process, worker):
        says_once(process.wait(), "remount,rw")
    server.close()
    disk.mount_for_writing()
    disk.run("audit", "verify")


@pytest.mark.sqlite
def test_a_new_home_and_a_migration_wait_for_room(disk, tmp_path):
    with connect(old := tmp_path / "old.db").begin() as tx:
        migrations.upgrade(tx, "0020")
        tx.exec_driver_sql("INSERT INTO state VALUES ('large', ?)", (json.dumps("x" * 12_000_000),))
    with closing(sqlite3.connect(old)) as connection:
        connection.execute("PRAGMA journal_mode=WAL")
    shutil.copy(old, database := disk.root / "data/stellwerk.db")
    for leaving, words in ((11_000_000, "Nothing was migrated"), (0, "Free some space")):
        disk.fill(leaving)
        refuses(disk, ["tick"], words)
        assert database.read_bytes() == old.read_bytes() and not list(disk.root.glob("data/backups/*"))
    init = ["--home", disk.inside.with_name("new"), "init"]
    says_once(disk.start(*init).wait(), "Free some space")
    assert not [path for path in disk.root.with_name("new").rglob("*") if path.is_file()]
    disk.free()
    disk.run("tick")
    disk.run(*init)


@pytest.mark.sqlite
def test_up_finds_damage_that_no_work_has_met_and_its_message_leads_back(home, model):
    home.task("once")
    home.run("tick")
    home.run("backup", "create", home.root / "data/backups/older.zip")
    newest = home.json("backup", "create")["path"]
    scribble(database := home.root / "data/stellwerk.db", page_of(database, "forecasts"))
    damaged = database.read_bytes()

    says_once(stopped := home.start("up", "--port", "0", "--no-browser").wait(), "is damaged")
    home.task("new")
    log = database.with_name("stellwerk.db-wal").read_bytes()
    refuses(home, WRITING[:5], newest)
    assert list(home.tasks()) == ["once"] and len(model.requests) == 1
    assert "is damaged" in next(each for each in home.json("doctor", status=1) if each["check"] == "database")["detail"]
    assert (database.read_bytes(), database.with_name("stellwerk.db-wal").read_bytes()) == (damaged, log)

    database.unlink()
    refuses(home, ["tick"], "is missing")
    assert "is missing" in home.json("doctor", status=1)[0]["detail"] and not database.exists()

    home.run(*shlex.split(stopped.err.partition("newest backup: stellwerk")[2].splitlines()[0]))
    home.run("resume")
    home.task("new")
    assert [run["task"] for run in home.json("tick")] == ["new"]
    home.run("audit", "verify")


@pytest.mark.sqlite
def test_a_run_under_way_does_nothing_more_once_any_process_has_found_damage(home, model, smtp):
    home.rule("auto", "mail_send")
    model.will(held := Held(call("mail_send", **MAIL)))
    page = page_of(database := home.root / "data/stellwerk.db", "forecasts")
    run = home.start("run", "Report.")
    held.wait()
    scribble(database, page)
    damaged = database.read_bytes()
    home.run("doctor", status=1)
    held.release()
    says_once(run.wait(), "Nothing more is written")
    assert not smtp.mails and len(model.requests) == 1 and database.read_bytes() == damaged


@pytest.mark.postgresql
def test_with_postgresql_nothing_begins_on_a_home_that_takes_no_writes(disk, model):
    disk.run("runs", "list")
    disk.fill()
    refuses(disk, ["run Go."], "Free some space")
    disk.free()
    disk.mount_read_only()
    refuses(disk, ["tick"], "remount,rw")
    disk.run("halt")
    assert not model.requests
