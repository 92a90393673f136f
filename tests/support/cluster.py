"""Workers of a home on PostgreSQL, and a model that keeps runs where they are."""

import re
import threading

from tests.support.program import wait_until


def start_workers(home, count, *options):
    started = [home.start("worker", "--json", *options) for _ in range(count)]
    for process in started:
        wait_until(lambda process=process: process.out or not process.alive, 90)
        assert process.alive, process.err
    return started


def with_dead_after(home, seconds):
    file = home.root / "stellwerk.toml"
    file.write_text(f'database.dead_after = "{seconds}s"\n{file.read_text()}')


def scanning(home):
    """The process ids of those that say they scan."""
    alive = "SELECT pid FROM cluster_workers JOIN cluster_processes ON name = process WHERE pulse IS NOT NULL"
    return [pid for (pid,) in home.sql(alive)]


def runs_of(home, process):
    """The task of each run that it is in, by the run's id."""
    own = "SELECT id, task FROM runs JOIN cluster_workers USING (process) WHERE status = 'running' AND pid = ?"
    return dict(home.sql(own, process.pid))


def task_in(request):
    """Of a task whose text has "Job NAME."."""
    said = [message["content"] for message in request["messages"] if message["role"] == "user"]
    return re.findall(r"Job (\S+)\.", "".join(said))[-1]


class Barrier:
    """Answers with `reply(request)`. While it is closed, the requests that it `stops` wait."""

    def __init__(self, reply=lambda request: "Done.", stops=lambda request: True):
        self._reply, self._stops, self._open, self.held = reply, stops, threading.Event(), []

    def __call__(self, request):
        if self._stops(request) and not self._open.is_set():
            self.held.append(task_in(request))
            self._open.wait(300)
        return self._reply(request)

    def open(self):
        self._open.set()

    def close(self):
        self.held = []
        self._open.clear()
