"""What a process can do once it was taken for dead, and which folder counts as the home. With real signals."""

import json
import os
import shutil
import signal
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import httpx2
import pytest

from stellwerk.store.postgres.database import WRITER
from tests.support import pausing, postgres
from tests.support.chat.bot import Bot
from tests.support.cluster import Barrier, scanning, start_workers, task_in, with_dead_after
from tests.support.cutting import Network
from tests.support.home import MAIL, effects
from tests.support.program import Process, wait_until
from tests.support.scripted import Raw, call

pytestmark = pytest.mark.postgresql

DEAD_AFTER = 4
DEAF = partial(signal.pthread_sigmask, signal.SIG_BLOCK, [signal.SIGCONT])  # as a virtual machine is to its pause


@pytest.fixture
def network(home):
    """The program reaches the database through this, unless DATABASE says otherwise."""
    with closing(Network(home.postgres)) as made:
        settings = home.root / "stellwerk.toml"
        settings.write_text(settings.read_text().replace(home.postgres, "env:DATABASE"))
        with_dead_after(home, DEAD_AFTER)
        home.env = {"DATABASE": made.url}
        yield made


def wake_alone(network, *processes):
    """For a while they hear nothing from the database, so only their own clocks can hold them back."""
    network.flowing.clear()
    for process in processes:
        process.signal(signal.SIGCONT)
    time.sleep(1)
    network.flowing.set()


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def test_a_paused_worker_is_replaced_does_nothing_on_waking_and_starts_again(home, model, smtp, telegram, network):
    Bot(home, telegram)
    pid = home.root / "child"
    argv = json.dumps(["sh", "-c", f"echo $$ > {pid}; exec sleep 600"])
    home.append_settings(f'[commands.wait]\ndescription = "Wait"\nargv = {argv}\neffect = "read"')
    home.agent("assistant", "toolsets: [files, mail, commands]")
    home.rule("auto", "mail_send")
    calls = {"mail": call("mail_send", **MAIL), "file": call("file_write", path="woke", content="x")}
    calls["child"] = call("command__wait")
    model.otherwise = barrier = Barrier(lambda asked: calls[task_in(asked)], lambda asked: task_in(asked) == "file")
    smtp.answers[MAIL["to"][0]] = "stall"
    for name in calls:
        home.task(name, body=f"Job {name}.")
    paused = home.start("worker", first=DEAF)
    holders = "SELECT name, pid FROM cluster_locks JOIN cluster_workers USING (process) ORDER BY name"
    wait_until(lambda: smtp.stalling and barrier.held and pid.exists() and pid.read_text(), 90)
    home.env = {"DATABASE": home.postgres}
    (other,) = start_workers(home, 1)
    assert home.sql(holders) == [("chat", paused.pid), ("scanner", paused.pid)] and is_running(int(pid.read_text()))

    paused.signal(signal.SIGSTOP)
    smtp.answers.clear()
    barrier.open()
    wait_until(lambda: home.sql(holders) == [("chat", other.pid), ("scanner", other.pid)], 60)
    wait_until(lambda: not home.sql("SELECT 1 FROM runs WHERE status = 'running'"), 60)
    wait_until(lambda: not is_running(int(pid.read_text())))
    wake_alone(network, paused)
    wait_until(lambda: "Working for the home" in paused.err, 90)

    assert "taken for dead" in paused.err
    paused.signal(signal.SIGSTOP)
    wait_until(lambda: len(home.sql("SELECT 1 FROM cluster_processes")) == 1, 60)
    paused.signal(signal.SIGTERM)
    wake_alone(network, paused)
    assert paused.wait().status == 1 and paused.err.count("starts again") == 1, "one that is to stop stays stopped"

    assert smtp.mails == [] and not (home.workspace / "woke").exists() and len(model.requests) == 3
    ended = {run["task"]: (run["status"], effects(run)) for run in home.json("runs", "list")}
    assert ended == {
        "mail": ("interrupted", [("mail_send", "unknown")]),
        "file": ("interrupted", []),
        "child": ("interrupted", [("command__wait", "interrupted")]),
    }
    assert home.sql("SELECT count(*) FROM runs WHERE reserved IS NOT NULL") == [(0,)]


def test_wherever_a_process_is_paused_the_others_get_on_and_it_has_no_effect(home, model, network):
    def paused_at(moment):
        home.processes.append(Process([home.root, moment, f"{model.url}/x"], env=home.env, program=pausing.__file__))
        return home.processes[-1]

    model.otherwise = Raw(200, "{}")
    home.run("task", "list")
    with closing(postgres.opened(home.postgres)) as db, db.connect() as writer:
        writer.execute(f"SELECT pg_advisory_lock({WRITER})")
        paused = list(
            map(paused_at, ("before_a_file", "before_a_child", "between_two_requests", "told", "in_line_to_write"))
        )
        wait_until(lambda: all(each.out for each in paused), 60)
    paused += map(paused_at, ("in_a_transaction", "in_a_large_answer"))  # each waits for the last to be cut off
    wait_until(lambda: all(each.out for each in paused), 90)

    home.env = {"DATABASE": home.postgres}
    assert home.call("file_write", path="other", content="x")["status"] == "executed"
    wait_until(lambda: home.run("task", "list") and not home.sql("SELECT 1 FROM cluster_processes"), 60)
    wake_alone(network, *paused[:4])
    for process in paused:
        process.signal(signal.SIGCONT)
    for process in paused:
        assert process.wait().status == 1 and "taken for dead" in process.err and process.out == "pausing"
    assert not (home.root / "woke").exists() and not home.sql("SELECT 1 FROM state WHERE key = 'woke'")
    assert [request["model"] for request in model.requests] == ["first"]


def test_an_approved_call_is_recorded_through_an_outage_and_unknown_after_a_kill(home, model, smtp, network):
    home.results_of(model, call("mail_send", **MAIL), call("mail_send", **MAIL | {"subject": "Second"}))
    first, second = home.json("approvals", "list")
    smtp.then = "stall"
    approving = home.start("approvals", "approve", first["id"], "--json")
    wait_until(lambda: smtp.mails, 60)
    network.breaks.append((b"Sent through", False))
    smtp.then = "confirm"
    assert approving.wait().json["status"] == "executed" and not network.breaks

    smtp.then = "stall"
    approving = home.start("approvals", "approve", second["id"])
    wait_until(lambda: len(smtp.mails) == 2, 60)
    approving.kill()
    assert home.json("approvals", "show", second["id"])["status"] == "unknown"


def test_up_is_unhealthy_through_an_outage_and_outlives_it(home, network):
    up = home.up()
    wait_until(lambda: scanning(home))
    with httpx2.Client(base_url=json.loads(up.out)["url"], timeout=30, trust_env=False) as client:
        wait_until(lambda: client.get("/healthz").is_success)
        network.flowing.clear()
        wait_until(lambda: client.get("/healthz").json().get("cause") == "unreachable")
        network.flowing.set()
        wait_until(lambda: client.get("/healthz").is_success)
    assert up.stop().status == 0 and "starts again" not in up.err


def test_a_copy_of_the_home_is_refused_until_it_is_declared_the_home(home, tmp_path):
    def listed(root):
        return Process(["--home", root, "task", "list", "--json"])

    home.task("kept", "when: {cron: '0 0 1 1 *'}")
    for together in [listed(home.root) for _ in range(2)]:
        assert together.wait().status == 0, together.err
    copy = shutil.copytree(home.root, tmp_path / "copy", ignore=shutil.ignore_patterns("kept.md"))
    assert listed(copy).wait().status == 1, "even while it has the file that the database names"
    snapshot = shutil.copytree(home.root, tmp_path / "snapshot", copy_function=os.link)  # which keeps the inodes
    home.sql("UPDATE cluster_homes SET at = at - interval '1 hour'")
    home.root = home.root.rename(tmp_path / "elsewhere")
    assert list(home.tasks()) == ["kept"]
    home.sql("UPDATE cluster_homes SET inode = '1 ' || split_part(inode, ' ', 2)")  # as another mount numbers it
    assert list(home.tasks()) == ["kept"]

    assert (refused := listed(snapshot)).wait().status == 1 and "another one or a copy" in refused.err
    assert home.sql("SELECT gone_at FROM tasks") == [(None,)]
    assert Process(["--home", snapshot, "database", "rehome"]).wait().status == 0
    assert listed(snapshot).wait().status == 0 and listed(home.root).wait().status == 1
