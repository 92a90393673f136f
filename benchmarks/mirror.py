"""What the mirror adds to a step, with its server up and with it down, and how fast it copies.

Three homes run `up` against one scripted model and take turns. A step lasts from one request to the next, as the
model's server sees them. `up` syncs at each sweep, and the sweeps come every ten seconds here instead of every minute,
so that syncs fall into the measurement. Their cost is in the mean, since each `up` is frozen outside its turn.
"""

import argparse
import json
import os
import platform
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

from benchmarks.environments import BENCH
from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.brakes.audit import ENGINE
from tests.support.api import Client
from tests.support.home import TestHome
from tests.support.mariadb import MirrorServer
from tests.support.program import PROGRAM, clean_environment
from tests.support.scripted import Reply, ScriptedModel, call
from tests.support.servers import free_port

STEPS = 40
TARGET = 0.10
TEXT = "The quick brown fox jumps over the lazy dog.\n" * 22
_UP = """
import runpy, sys
from stellwerk.board import scanner
scanner.SWEEP_SECONDS = float(sys.argv.pop(1))
runpy.run_module("stellwerk", run_name="__main__")
"""


class Durable(MirrorServer):
    options = ()  # as the server comes


def command(home: TestHome, *arguments: str) -> tuple[dict, float, float]:
    """Its JSON, seconds and peak MB."""
    start, line = time.perf_counter(), ["/usr/bin/time", "-f", "%M", PROGRAM, "--home", home.root, *arguments, "--json"]
    done = subprocess.run(line, env=clean_environment() | home.env, capture_output=True, text=True, check=True)
    return json.loads(done.stdout), time.perf_counter() - start, int(done.stderr.split()[-1]) / 1000


def serve(stack: ExitStack, home: TestHome, sweep: float) -> tuple[subprocess.Popen, Client]:
    for number in range(STEPS):
        home.file(f"{number}.txt", TEXT)
    token = command(home, "token", "create", "--role", "owner")[0]["token"]
    line = [sys.executable, "-c", _UP, str(sweep), "--home", home.root, "up", "--port", "0", "--no-browser", "--json"]
    streams = {"stdout": subprocess.PIPE, "stderr": stack.enter_context((home.root.parent / "up.log").open("a"))}
    up = stack.enter_context(subprocess.Popen(line, env=clean_environment() | home.env, **streams))
    stack.callback(up.terminate)
    stack.callback(up.send_signal, signal.SIGCONT)
    return up, Client(json.loads(up.stdout.readline())["url"], {"Authorization": f"Bearer {token}"})


def one_run(client: Client, model: ScriptedModel) -> list[float]:
    times = []

    def reply(request: object) -> Reply:
        times.append(time.perf_counter())
        return call("file_read", path=f"{len(times) - 1}.txt") if len(times) <= STEPS else Reply("Finished.")

    model.otherwise = reply
    run = client.post("runs", {"prompt": "Read the files."})
    while len(times) <= STEPS and time.perf_counter() - (times or [time.perf_counter()])[-1] < 30:
        time.sleep(0.02)  # asking the instance would slow it
    assert client.ended(run)["status"] == "succeeded" and model.results()[-1].count("lazy dog") == 22
    model.requests.clear()
    return [(after - before) * 1000 for before, after in pairwise(times)]


def steps(folder: Path, server: MirrorServer, rounds: int, sweep: float) -> None:
    with ExitStack() as stack:
        model, mirror = stack.enter_context(closing(ScriptedModel())), server.mirror()
        homes = {name: TestHome(folder / name, model.url) for name in ("off", "on", "down")}
        command(mirror.attach(homes["on"]), "mirror", "sync")
        mirror.attach(homes["down"], url=server.url(mirror.name, free_port()))
        served = {name: serve(stack, home, sweep) for name, home in homes.items()}
        samples, marks = {name: [] for name in homes}, set()
        for number in range(-1, rounds):  # the first warms the caches
            for name in (list(homes) * 2)[number % 3 :][:3]:
                up, client = served[name]
                up.send_signal(signal.SIGCONT)
                samples[name] += one_run(client, model) * (number >= 0)
                up.send_signal(signal.SIGSTOP)
            marks.update(mirror.column("SELECT watermark FROM mirror_instances"))
        served["down"][0].send_signal(signal.SIGCONT)
        down = command(homes["down"], "mirror", "status")[0]
        assert down["error"] and down["pending"] > rounds * STEPS, down
        assert len(marks) > 1, "No sync fell into the measurement. Give more rounds."
    command(homes["on"], "mirror", "sync")
    assert mirror.sql("SELECT COUNT(*) FROM audit_log") == homes["on"].sql("SELECT count(*) FROM audit_log")
    machine = f"{os.cpu_count()} {platform.machine()} cores, load {os.getloadavg()[0]:.1f}"
    print(f"{rounds * STEPS} steps each, a sweep every {sweep:g} s, at least {len(marks) - 1} syncs. {machine}.")
    for name, times in samples.items():
        line = f"Mirror {name + ':':<6} mean {mean(times):.2f} ms, median {median(times):.2f} ms"
        more = [measure(times) / measure(samples["off"]) - 1 for measure in (mean, median)]
        verdict = f"  {more[0]:+.1%}, {more[1]:+.1%} (target: under 10%) {'met' if max(more) < TARGET else 'MISSED'}"
        print(line + verdict * (name != "off"))


def copy(folder: Path, server: MirrorServer) -> None:
    for entries in (20_000, 200_000):
        mirror = server.mirror()
        home, new = (mirror.attach(TestHome(folder / f"{name}{entries}", "http://127.0.0.1:9/v1")) for name in "ab")
        with closing(App(Home(home.root))) as app, app.db.transaction() as tx:
            for _ in range(entries):
                app.instance.audit.append(tx, "tool.call", ENGINE, tool="file_write", args={"content": TEXT})
        with closing(sqlite3.connect(home.root / "data/stellwerk.db")) as db:
            (size,) = db.execute(
                "SELECT page_count * page_size / 1e6 FROM pragma_page_count, pragma_page_size"
            ).fetchone()
        _, *sending = command(home, "mirror", "sync")
        done, *restoring = command(new, "mirror", "restore")
        assert done["audit_entries"] > entries
        figures = "first copy {:.1f} s, peak {:.0f} MB; restore {:.1f} s, peak {:.0f} MB".format(*sending, *restoring)
        print(f"{entries:,} audit entries, {size:.0f} MB: {figures}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.mirror", description=__doc__)
    parser.add_argument("parts", nargs="*", default=["steps", "copy"], help="steps or copy")
    parser.add_argument("--rounds", type=int, default=60, metavar="N")
    parser.add_argument("--sweep", type=float, default=10, metavar="SECONDS", help="the product's own is 60")
    options = parser.parse_args()
    BENCH.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BENCH) as scratch, closing(Durable()) as server:
        if "steps" in options.parts:
            steps(Path(scratch), server, options.rounds, options.sweep)
        if "copy" in options.parts:
            copy(Path(scratch), server)


if __name__ == "__main__":
    main()
