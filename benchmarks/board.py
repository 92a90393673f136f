"""How quickly the scanner reacts, and how a sweep scales."""

import re
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from statistics import median, quantiles

from benchmarks.environments import BENCH
from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.board.dispatch import Scan
from tests.support.home import TestHome
from tests.support.program import wait_until
from tests.support.scripted import ScriptedModel

SLOTS, SPACING = 200, 0.1


def latency(folder: Path) -> None:
    """Each task has a time of its own. The first is also the first run of the process."""
    with closing(ScriptedModel()) as model:
        home, late = TestHome(folder / "up", model.url), []

        def note(request: dict) -> str:
            late.append(time.time() - float(re.search(r"Due ([\d.]+)", request["messages"][-1]["content"])[1]))
            return "Done."

        model.otherwise = note
        up = home.up(cold=True)
        try:
            start = time.time() + 8
            for number in range(SLOTS):
                due = start + number * SPACING
                home.task(
                    f"t{number}", f"when: {{at: '{datetime.fromtimestamp(due, UTC).isoformat()}'}}", f"Due {due} s"
                )
            wait_until(lambda: len(late) == SLOTS, 120)
            worst = quantiles(late, n=100, method="inclusive")[98]
            print(f"Due to first request: median {median(late):.3f} s, 99th percentile {worst:.3f} s (target: under 1)")
        finally:
            up.kill()


def sweep_seconds(folder: Path, tasks: int) -> float:
    """All that the scanner does in a sweep, over schedules that are unchanged and not due."""
    home = TestHome(folder / str(tasks), "http://127.0.0.1:9/v1")
    for number in range(tasks):
        home.task(f"t{number}", "when: {every: 30d}")
    with closing(App(Home(home.root))) as app:
        times = []
        for _ in range(10):
            start, now = time.perf_counter(), app.instance.clock()
            for _, rest in app.scanner.sweep():
                rest.close()
            app.dispatch.claim(Scan(8, now, now))
            assert app.dispatch.next_due(now) is not None
            times.append(time.perf_counter() - start)
    return median(times[1:])


def main() -> None:
    BENCH.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BENCH) as scratch:
        small, large = (sweep_seconds(Path(scratch), tasks) for tasks in (1000, 10_000))
        print(f"Sweep of 10,000 unchanged tasks: {large * 1000:.0f} ms (target: under 200)")
        print(f"That is {large / small:.1f} times the sweep of 1,000 (target: at most 12)")
        latency(Path(scratch))


if __name__ == "__main__":
    main()
