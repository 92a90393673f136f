"""One life of a task and its proposal, with the processes killed at random moments."""

import time
from contextlib import closing

from tests.support.home import MAIL, TestHome, effects
from tests.support.scripted import ScriptedModel, call
from tests.support.smtp import MailServer

STEPS = 3


def script(request):
    """Write some files, mail, and end. The reply depends only on the request."""
    if "Follow-up" in request["messages"][-1]["content"]:
        return "Noted."
    done = sum(message["role"] == "tool" for message in request["messages"])
    if done < STEPS:
        return call("file_write", path=f"{done}.txt", content="x")
    return call("mail_send", **MAIL) if done == STEPS else "Done."


class Killer:
    """Kills commands at a random moment of the time in which they write to the database."""

    def __init__(self, random):
        self.random, self.kills, self.seconds = random, 0, {}

    def run(self, home, *args):
        """The first command of each kind is left alone, to learn how long it takes."""
        log = home.root / "data/stellwerk.db-wal"
        before = _size(log)
        process = home.start(*args)
        while process.alive and _size(log) in (0, before):
            time.sleep(0.0005)
        start = time.monotonic()
        if args[0] not in self.seconds:
            process.wait()
            self.seconds[args[0]] = time.monotonic() - start
        elif self.random.random() < 0.7:
            time.sleep(self.random.uniform(0, self.seconds[args[0]]))
            self.kills += process.alive
            process.kill()
        else:
            process.wait()


def _size(path):
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def live_through(home, model, smtp, killer, automatic):
    """Asserts what must hold however the kills fell. Returns how the mail ended."""
    model.otherwise = script
    home.run("runs", "list")
    home.task("job", "grants: {tool: mail_send, per_day: 5}" if automatic else "")
    killer.run(home, "tick")
    for (id,) in home.sql("SELECT id FROM proposals WHERE status = 'pending'"):
        killer.run(home, "approvals", "approve", id)
        home.start("approvals", "approve", id).wait()
        killer.run(home, "tick")
    home.run("tick")

    runs = home.json("runs", "list")
    (run,) = [each for each in runs if each["task"] == "job"]
    mail = dict(effects(run)).get("mail_send", "never asked")
    assert len(smtp.mails) <= 1, "never two mails"
    assert len(smtp.mails) in {"executed": (1,), "unknown": (0, 1)}.get(mail, (0,)), "the receipt is true"
    seen_by_model = max((sum(m["role"] == "tool" for m in each["messages"]) for each in model.requests), default=0)
    assert len(run["effects"]) >= seen_by_model, "no step that the model heard of is lost"
    written = {effect["args"]["path"] for effect in run["effects"] if effect["tool"] == "file_write"}
    assert {path.name for path in home.workspace.glob("*.txt")} <= written, "no effect is off the record"
    assert all(each["status"] != "running" and each["reason"] for each in runs)
    assert f"status: {'done' if run['status'] == 'succeeded' else 'failed'}" in (home.root / "tasks/job.md").read_text()
    if mail == "unknown" or run["status"] == "interrupted":
        assert home.sql("SELECT 1 FROM alerts"), "a person is told"
    home.run("audit", "verify")
    return mail


def crash_until(kills, folder, random):
    """Live through new homes until this many processes were killed. Returns how each mail ended."""
    killer, endings = Killer(random), []
    while killer.kills < kills:
        with closing(ScriptedModel()) as model, closing(MailServer()) as smtp:
            home = TestHome(folder / str(len(endings)), model.url)
            home.append_settings(smtp.settings)
            endings.append(live_through(home, model, smtp, killer, automatic=len(endings) % 3 == 2))
    return endings
