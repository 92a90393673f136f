"""Properties of claiming, with two scanners on one home and a clock that goes anywhere."""

import tempfile
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.board.dispatch import Scan
from stellwerk.board.upkeep import rewind_schedules
from stellwerk.engine.runs import Ending

IDS = "abcde"
GRAPHS = st.fixed_dictionaries({id: st.sets(st.sampled_from(IDS), max_size=2) for id in IDS})
MOVES = st.lists(
    st.tuples(st.integers(0, 1), st.integers(-150, 150), st.sampled_from(["succeeded", "succeeded", "failed", None])),
    min_size=4,
    max_size=12,
)


@settings(max_examples=25)
@given(GRAPHS, MOVES)
def test_no_slot_is_claimed_twice_and_no_task_starts_before_its_blockers(homes, graph, moves):
    now = [datetime(2027, 10, 31, tzinfo=UTC)]
    with tempfile.TemporaryDirectory() as folder:
        home = homes(Path(folder), "http://127.0.0.1:9/v1")
        home.task("cron", "when: {cron: '30 * * * *', timezone: Europe/Berlin}")
        for id, blockers in graph.items():
            home.task(id, f"blocked_by: [{', '.join(blockers)}]")
        with closing(App(Home(home.root), lambda: now[0])) as one, closing(App(Home(home.root), lambda: now[0])) as two:
            started, done, running = [], set(), []

            def claim(app):
                app.reconcile()
                rewind_schedules(app.instance)
                app.dispatch.claim(scan := Scan(8, now[0], now[0]))
                return [work.run for work in scan.claimed]

            for which, minutes, outcome in moves:
                now[0] += timedelta(minutes=minutes)
                claimed = claim((one, two)[which])
                assert claim((two, one)[which]) == [], "a second tick finds nothing"
                for run in claimed:
                    task = run.caller.task
                    assert graph.get(task, set()) <= done and task not in [each.caller.task for each in running]
                    started.append(
                        (task, now[0] - timedelta(minutes=(now[0].minute - 30) % 60) if task == "cron" else None)
                    )
                running += claimed
                while outcome and running:
                    with one.db.transaction() as tx:
                        one.runs.end(tx, (run := running.pop()).id, Ending(outcome, "scripted"))
                    done |= {run.caller.task} if outcome == "succeeded" else set()
            assert max(Counter(started).values(), default=1) == 1
            assert {id for id, blockers in graph.items() if not blockers} <= {task for task, _ in started}
