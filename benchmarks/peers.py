"""Stellwerk beside nanobot, interleaved in one run against one scripted server."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median
from uuid import uuid4

from benchmarks import environments
from benchmarks.products import Invalid, Nanobot, Product, Stellwerk
from tests.support.scripted import Reply, ScriptedModel, call

STEPS = 20
FILE_BYTES = 1000
MAX_REQUEST_KB = 8
ANSWER = "Finished."

Samples = dict[str, list[float]]


def hello(product: Product, model: ScriptedModel) -> dict[str, float]:
    first = len(model.sizes)
    model.otherwise = ANSWER
    finished = product.ask("hello")
    if ANSWER not in finished.out:
        raise Invalid(f"{product.program.name} did not print the answer:\n{finished.out}")
    return {"hello": finished.seconds, "memory": finished.peak_mb, "request": model.sizes[first] / 1000}


def steps(product: Product, model: ScriptedModel) -> dict[str, float]:
    """A step lasts from one request to the next, as the server sees them, so starting and ending are left out."""
    marks = {f"file-{number}.txt": uuid4().hex for number in range(STEPS)}
    for path, mark in marks.items():
        filler = "The quick brown fox jumps over the lazy dog.\n" * FILE_BYTES
        (product.workspace / path).write_text(f"{filler[: FILE_BYTES - len(mark) - 2]}\n{mark}\n")
    script = [*(call(product.read_tool, path=path) for path in marks), Reply(ANSWER)]
    first, times = len(model.requests), []

    def reply(request: object) -> Reply:
        times.append(time.perf_counter())
        return script[min(len(times) - 1, STEPS)]

    model.otherwise = reply
    product.ask("Read the files.")
    if len(times) != STEPS + 1:
        raise Invalid(f"{product.program.name} made {len(times)} requests instead of {STEPS + 1}.")
    for request, (path, mark) in enumerate(marks.items(), first + 1):
        if mark not in str(model.results(request)[-1:]):
            raise Invalid(f"{product.program.name} did not read {path}: {model.results(request)[-1:]}")
    if isinstance(product, Stellwerk):
        product.check_audit(list(marks))
    return {"step": (times[-1] - times[0]) / STEPS * 1000}


def task_list(stellwerk: Stellwerk) -> float:
    finished = stellwerk.command("task", "list")
    if "first-note" not in finished.out:
        raise Invalid(f"stellwerk did not list the example task:\n{finished.out}")
    return finished.seconds


def measure(rounds: int) -> tuple[Samples, Samples]:
    # The homes are beside the checkout, since commits would cost nothing in a temporary folder that is held in memory.
    with tempfile.TemporaryDirectory(dir=environments.BENCH) as scratch, closing(ScriptedModel()) as model:
        ours, theirs = Stellwerk(Path(scratch, "stellwerk"), model.url), Nanobot(Path(scratch, "nanobot"), model.url)
        samples: dict[Product, Samples] = {ours: defaultdict(list), theirs: defaultdict(list)}
        for product in samples:
            hello(product, model)  # warms the caches, and is not counted
        for number in range(rounds):
            print(f"Round {number + 1} of {rounds}", file=sys.stderr)
            for job in (hello, steps):
                for product in (theirs, ours) if number % 2 else (ours, theirs):
                    for name, value in job(product, model).items():
                        samples[product][name].append(value)
            samples[ours]["list"].append(task_list(ours))
        return samples[ours], samples[theirs]


def report(ours: Samples, theirs: Samples) -> None:
    def row(label: str, own: list[float], other: list[float], target: str = "", met: bool | None = None) -> None:
        cells = [f"{median(values):.2f} ({min(values):.2f}-{max(values):.2f})" for values in (own, other)]
        verdict = {True: "met", False: "MISSED", None: ""}[met]
        print(line.format(label, *cells, f"{median(own) / median(other):.2f}", target, verdict).rstrip())

    def against(label: str, own: list[float], other: list[float], limit: float) -> None:
        row(label, own, other, f"ratio <= {limit:.2f}", median(own) <= limit * median(other))

    line, small = "{:<34}{:<25}{:<25}{:<7}{:<15}{}", median(ours["request"]) <= MAX_REQUEST_KB
    machine = f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}"
    print(f"Median (least-most) of {len(ours['step'])} rounds. {machine}, load {os.getloadavg()[0]:.1f}.\n")
    print(line.format("", "Stellwerk", f"nanobot {environments.NANOBOT_VERSION}", "Ratio", "Target", "").rstrip())
    against(f"Per step over {STEPS} steps, ms", ours["step"], theirs["step"], 1 / 2)
    row("First request, KB", ours["request"], theirs["request"], f"<= {MAX_REQUEST_KB} KB", small)
    against("hello, s", ours["hello"], theirs["hello"], 1)
    against("hello, peak memory, MB", ours["memory"], theirs["memory"], 1)
    against("task list to nanobot's hello, s", ours["list"], theirs["hello"], 1 / 3)
    print(f"\ntask list takes {median(ours['list']) / median(ours['hello']):.2f} of Stellwerk's own hello.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, metavar="N", help="how often to measure (default: 5)")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not options.inside:
        again = [sys.executable, "-m", "benchmarks.peers", "--inside", "--rounds", str(options.rounds)]
        isolated = environments.without_network(again)
        print("Installing both products", file=sys.stderr)
        environments.prepare()
        sys.exit(subprocess.run(isolated, cwd=environments.CHECKOUT).returncode)
    try:
        report(*measure(options.rounds))
    except Invalid as error:
        sys.exit(f"The measurement is void. {error}")


if __name__ == "__main__":
    main()
