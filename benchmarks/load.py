"""`up` under load: its start, idling, 200 runs at once, and 10,000 one after another. Linux only, for /proc."""

import argparse
import compileall
import json
import os
import secrets
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles

import httpx2

from benchmarks.environments import BENCH, CHECKOUT
from stellwerk.web.pages.rendering import SECTIONS
from tests.support.api import AS_THE_CONSOLE, Client
from tests.support.home import TestHome
from tests.support.program import wait_until
from tests.support.scripted import ScriptedModel, call

STARTS = 5
IDLE_TASKS, IDLE_SECONDS = 200, 65  # long enough to hold a sweep
PARALLEL, CALLS, CALL_SECONDS = 200, 10, 1
BUSY_PAGES = ("home", "approvals", "board", "runs", "spending", "audit")
EVENTS = "/api/v1/events?only=change,text,progress,fault"
RUNS, WAVE = 10_000, 500
FLAT_MEMORY, FLAT_FILES = 0.02, 3  # one more connection to the database or the model is no leak
PATIENCE = 600  # seconds, for runs that should end
NOTE = "A line of the note that each step reads.\n" * 25


class Up:
    """The program as a shell starts it, and its owner's browser."""

    def __init__(self, home: TestHome) -> None:
        self.home, self.process = home, home.up(cold=True)
        told = json.loads(self.process.out)
        self.browser = Client(told["url"], AS_THE_CONSOLE)
        assert self.browser.http.get(told["login_url"]).status_code == 303
        self._proc = Path(f"/proc/{self.process.pid}")

    def page(self, path: str) -> float:
        """Seconds to its last byte."""
        began = time.perf_counter()
        self.browser.http.get(f"/dashboard/{path}", follow_redirects=True).raise_for_status()
        return time.perf_counter() - began

    def listen(self) -> None:
        """Keep reading the event stream, as an open page does."""
        connected = threading.Event()

        def read() -> None:
            with suppress(httpx2.HTTPError), self.browser.http.stream("GET", EVENTS, timeout=None) as stream:
                for _ in stream.raise_for_status().iter_raw():
                    connected.set()

        threading.Thread(target=read, daemon=True).start()
        assert connected.wait(30)

    def await_runs(self, count: int) -> None:
        """All have to succeed."""
        ended = "SELECT status, count(*) FROM runs WHERE status != 'running' GROUP BY status"
        deadline = time.monotonic() + PATIENCE
        while sum((found := dict(self.home.sql(ended))).values()) < count:
            assert self.process.alive, self.process.err
            assert time.monotonic() < deadline, f"of {count} runs only these have ended: {found}"
            time.sleep(0.5)
        assert sum(found.values()) == found.get("succeeded", 0) == count, found

    def cpu_seconds(self) -> float:
        return cpu_seconds(self.process.pid)

    def megabytes(self) -> float:
        return int((self._proc / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def count(self, what: str) -> int:
        return len(os.listdir(self._proc / what))

    def close(self) -> None:
        self.process.kill()


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@contextmanager
def scripted_home(calls: int, seconds: float = 0) -> Iterator[TestHome]:
    """Each run reads a file of 1 KB in each model call but its last. Only a run that got the text is answered."""

    def reply(request: dict) -> object:
        model.requests.clear()
        results = [message["content"] for message in request["messages"] if message["role"] == "tool"]
        assert all(NOTE[:40] in result for result in results), results
        time.sleep(seconds)
        return call("file_read", path=f"{len(results)}.txt") if len(results) < calls - 1 else "Done."

    BENCH.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BENCH) as folder, closing(ScriptedModel()) as model:
        model.otherwise = reply
        home = TestHome(Path(folder), model.url)
        home.env["MODEL_KEY"] = secrets.token_urlsafe()
        home.settings(model='api_key = "env:MODEL_KEY"\ninput_price = 0.001\noutput_price = 0.001')
        for number in range(calls):
            home.file(f"{number}.txt", NOTE)
        home.run("task", "list", cold=True)  # makes the database, as an earlier start would have
        yield home


def start() -> None:
    with scripted_home(1) as home:
        times = []
        for _ in range(STARTS):
            began = time.perf_counter()
            with closing(Up(home)) as up:
                up.page("home")
                times.append((time.perf_counter() - began, up.cpu_seconds()))
        seconds, cpu = map(median, zip(*times, strict=True))
        print(f"From starting `up` to its home page: {seconds:.2f} s, with {cpu:.2f} s of CPU (no target)")


def idle() -> None:
    with scripted_home(2) as home:
        for number in range(IDLE_TASKS):
            home.task(f"t{number}", "when: {every: 30d}")
        with closing(Up(home)) as up:
            print(f"Idle `up` with {IDLE_TASKS} schedules and a page listening (target: under 150 MB and 1%)")
            wait_until(lambda: home.sql("SELECT count(*) FROM tasks") == [(IDLE_TASKS,)])
            up.page("home")
            up.listen()
            rest(up, "with the home page open")
            for section in SECTIONS:
                up.page(section.path)
            print(f"  after opening each section of the console: {up.megabytes():.0f} MB")
            home.task("once")
            up.await_runs(1)
            rest(up, "and after a run")


def rest(up: Up, when: str) -> None:
    time.sleep(2)
    before = up.cpu_seconds()
    time.sleep(IDLE_SECONDS)
    print(f"  {when}: {up.megabytes():.0f} MB, {(up.cpu_seconds() - before) / IDLE_SECONDS:.2%} of a core")


def parallel() -> None:
    """One-off tasks that are all due at one moment. A person opens a page five times a second meanwhile."""
    with scripted_home(CALLS, CALL_SECONDS) as home:
        home.append_settings(f"[limits]\nmax_parallel_runs = {PARALLEL}")
        with closing(Up(home)) as up:
            up.listen()
            for path in BUSY_PAGES:  # a page's first request loads its code
                up.page(path)
            due = time.time() + 15
            moment = datetime.fromtimestamp(due, UTC).isoformat()
            for number in range(PARALLEL):
                home.task(f"t{number}", f"title: Number {number}\nwhen: {{at: '{moment}'}}")
            wait_until(lambda: home.sql("SELECT count(*) FROM tasks") == [(PARALLEL,)])
            assert time.time() < due, "the machine is too busy to read the tasks before they are due"
            time.sleep(due - time.time())
            before, times, paths = up.cpu_seconds(), [], cycle(BUSY_PAGES)
            while home.sql("SELECT count(*) FROM runs WHERE status != 'running'") != [(PARALLEL,)]:
                assert time.time() < due + PATIENCE, "the runs do not end"
                times.append(up.page(next(paths)) * 1000)
                time.sleep(0.2)
            cpu = up.cpu_seconds() - before
            up.await_runs(PARALLEL)
            ends = [datetime.fromisoformat(run["ended_at"]) for run in up.browser.get("runs", limit=PARALLEL)]
            assert home.sql("SELECT count(*) FROM audit_log WHERE kind = 'model.call'") == [(PARALLEL * CALLS,)]
            took, ideal = max(ends).timestamp() - due, CALLS * CALL_SECONDS
            print(f"{PARALLEL} runs of {CALLS} calls of {CALL_SECONDS} s, from being due until the last has ended:")
            print(f"  {took:.1f} s, {took / ideal:.2f} times the ideal (target: at most 1.5)")
            print(f"  {cpu / PARALLEL / CALLS * 1000:.1f} ms of CPU a call, all told, and {up.megabytes():.0f} MB")
            worst = quantiles(times, n=20, method="inclusive")[18]
            spread = f"median {median(times):.0f} ms, 95th percentile {worst:.0f} ms, slowest {max(times):.0f} ms"
            print(f"  {len(times)} pages meanwhile: {spread} (target: under 200)")


def many() -> None:
    """Each run has two model calls. Nine in ten are tasks, whose files stay, and the tenth comes through the API."""
    with scripted_home(2) as home, closing(Up(home)) as up:
        up.listen()
        samples, began = [], time.perf_counter()
        print(f"{'Runs':>6} {'MB':>6} {'open files':>11} {'threads':>8} {'CPU a run, ms':>14}")
        for done in range(WAVE, RUNS + 1, WAVE):
            before = up.cpu_seconds()
            for number in range(done - WAVE + WAVE // 10, done):
                home.task(f"t{number}", body=f"Do number {number}.")
            for _ in range(WAVE // 10):
                up.browser.run()
            up.await_runs(done)
            cpu = (up.cpu_seconds() - before) / WAVE * 1000
            for path in BUSY_PAGES:
                up.page(path)
            megabytes, files = up.megabytes(), up.count("fd")
            samples.append((megabytes, files))
            print(f"{done:6} {megabytes:6.1f} {files:11} {up.count('task'):8} {cpu:14.1f}", flush=True)
        print(f"{RUNS} runs took {time.perf_counter() - began:.0f} s.")
        judge_flatness(samples)


def judge_flatness(samples: list[tuple[float, int]]) -> None:
    """By medians, since one sample may fall before or after a sweep. Caches fill in the first quarter."""
    quarter = len(samples) // 4
    parts = samples[quarter : 2 * quarter], samples[-quarter:]
    (first, first_files), (last, last_files) = (map(median, zip(*part, strict=True)) for part in parts)
    growth, files = last / first - 1, last_files - first_files
    print(f"From the second quarter to the last (target: flat, at most {FLAT_MEMORY:.0%} and {FLAT_FILES} files more):")
    verdict = "met" if growth <= FLAT_MEMORY and files <= FLAT_FILES else "MISSED"
    print(f"  memory {last - first:+.1f} MB ({growth:+.1%}), open files {files:+g}: {verdict}")


def main() -> None:
    measures = {measure.__name__: measure for measure in (start, idle, parallel, many)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--only", choices=measures, action="append", help="take only this measure")
    chosen = parser.parse_args().only or measures
    compileall.compile_dir(CHECKOUT / "src", quiet=1)  # as an installer does
    for name in chosen:
        measures[name]()


if __name__ == "__main__":
    main()
