"""Random teams hand work around, ask back, fail and die in any order, under two scanners."""

import asyncio
import json
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.board.dispatch import Scan
from stellwerk.engine.runs import Ending, Order

AGENTS = ["anna", "ben", "carl"]
ENDINGS = [Ending("succeeded", "finished", result="Done.")] * 8 + [
    *[Ending("succeeded", "finished", result="QUESTION: Which?")] * 3,
    Ending("succeeded", "finished", result="BLOCKED: No."),
    Ending("succeeded", "finished", result="NOTHING_TO_REPORT"),
    Ending("failed", "model_error", "It broke."),
    Ending("interrupted", "process_died", "It died."),
]
VERDICTS = [Ending("succeeded", "finished", result=text) for text in ("PASS", "FAIL Not so.")]


class Team:
    def __init__(self, home, apps, random):
        self.home, self.apps, self.random, self.running, self.loop = home, apps, random, [], asyncio.Runner()

    def scan(self):
        app = self.random.choice(self.apps)
        app.reconcile()
        app.gathering.gather()
        now = app.instance.clock()
        app.dispatch.claim(scan := Scan(3 - len(self.running), now, now))
        self.running += [(app, work.run) for work in scan.claimed]

    def act(self, app, run):
        """Some calls and an ending, chosen without regard to what would make sense."""
        choose = self.random.choice
        for _ in range(choose([1, 2, 3]) if run.caller.stamp.parent_run is None else choose([0, 0, 1, 2])):
            ids = [id for (id,) in self.home.sql("SELECT id FROM tasks WHERE author != 'engine' ORDER BY id")]
            if ids and self.random.random() < 0.3:
                tool, args = "task_reply", {"id": choose(ids), "text": "Like this."}
            else:
                blockers = [choose(ids)] if ids and self.random.random() < 0.4 else []
                others = [name for name in AGENTS if name != run.caller.agent.name]
                tool = "task_create"
                args = {"title": f"Part {len(ids)}", "agent": choose(others), "blocked_by": blockers}
            self.loop.run(app.gate.call(run.caller, tool, args, lambda *_: None))
        with app.db.transaction() as tx:
            app.runs.end(tx, run.id, choose(VERDICTS if run.caller.only_reads else ENDINGS))

    def work(self):
        for _ in range(300):
            self.scan()
            if not self.running:
                return
            self.act(*self.running.pop(self.random.randrange(len(self.running))))
        raise AssertionError("the job does not end")


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(random=st.randoms(use_true_random=True), reviewed=st.booleans(), by_task=st.booleans())
def test_each_job_ends_and_each_synthesis_happens_once(homes, random, reviewed, by_task):
    with tempfile.TemporaryDirectory() as folder:
        home = homes(Path(folder), "http://127.0.0.1:9/v1")
        home.append_settings("[board]\nmax_tasks_per_chain = 10")
        for name in AGENTS:
            home.agent(name, f"toolsets: [tasks]\ndelegates: {AGENTS}" + "\nreviewer: assistant" * reviewed)
        with closing(App(Home(home.root))) as one, closing(App(Home(home.root))) as two:
            team = Team(home, [one, two], random)
            if by_task:
                home.task("job", "agent: anna")
            else:
                with one.db.transaction() as tx:
                    team.running.append((one, one.runs.open(tx, Order(one.instance.agent("anna"), "Go.", "user:ada"))))
            with team.loop:
                team.work()
        check(home)


def check(home):
    assert not home.sql("SELECT * FROM delegations WHERE outcome IS NULL"), "nobody waits for ever"
    assert not home.sql("SELECT id FROM tasks WHERE status = 'in_progress' OR sequel IS NOT NULL")
    woken = home.sql("SELECT status, payload FROM audit_log WHERE kind = 'task.woken'")
    wakes = [(why, json.loads(payload)) for why, payload in woken]

    heard = Counter(part for why, wake in wakes if why != "question" for part in wake["parts"])
    rows = "SELECT id FROM delegations JOIN tasks ON uid = task_uid WHERE outcome = 'reported'"
    reported = Counter(id for (id,) in home.sql(rows))
    with_question = Counter(part for why, wake in wakes if why == "question" for part in wake["parts"])
    assert heard <= reported <= heard + with_question, "each result reaches its giver once"

    together = "SELECT count(DISTINCT closed_at) FROM delegations WHERE kind = 'work' AND outcome = 'reported'"
    assert with_question or all(count == 1 for (count,) in home.sql(f"{together} GROUP BY by_run")), "and with the rest"

    resumed = Counter(wake["task"] for _, wake in wakes)
    replies = home.sql("SELECT payload FROM audit_log WHERE kind = 'task.replied'")
    resumed += Counter(json.loads(payload)["task"] for (payload,) in replies)
    for id, author, status, ran in home.sql(
        "SELECT id, author, status, (SELECT count(*) FROM runs WHERE task_uid = uid) FROM tasks"
    ):
        first = not (author == "engine" and id.startswith("follow-up-r-"))
        assert ran == first + resumed[id] or (ran < first + resumed[id] and status in ("canceled", "todo")), id

    dropped = "SELECT 1 FROM delegations JOIN tasks ON uid = waiter WHERE kind = 'work' AND outcome = 'dropped'"
    failed = "SELECT 1 FROM runs WHERE status != 'succeeded' OR result LIKE 'BLOCKED%' OR result LIKE 'QUESTION%'"
    assert not home.sql(dropped) or home.sql(failed) or replies, "no result is dropped without a cause"
