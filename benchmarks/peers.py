"""Stellwerk beside its peers, interleaved in one run against one scripted server."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks import environments
from benchmarks.peer_chart import chart
from benchmarks.peer_jobs import LONG, SHORT, TimingModel, hello, steps
from benchmarks.peer_report import Samples, figures, verdicts
from benchmarks.products import PRODUCTS, Invalid, Stellwerk

CHART = environments.CHECKOUT / "docs/performance.svg"
# "hello" is first, since a command's peak memory starts at this process's, which grows with the requests it keeps.
JOBS = {"hello": hello, str(SHORT): partial(steps, count=SHORT), str(LONG): partial(steps, count=LONG)}


def measure(names: list[str], jobs: list[str], rounds: int) -> Samples:
    """Every run starts from the same home: one that has been set up and has answered once."""
    samples: Samples = {}
    # The homes are beside the checkout, since commits would cost nothing in a temporary folder that is held in memory.
    with tempfile.TemporaryDirectory(dir=environments.BENCH) as scratch, closing(TimingModel()) as model:
        products = [PRODUCTS[name](Path(scratch, name), model.url) for name in names]
        for product in products:
            hello(product, model)
            shutil.copytree(product.home, product.home.with_suffix(".start"))
        for job in jobs:
            for number in range(rounds):
                print(f"Job {job}, round {number + 1} of {rounds}", file=sys.stderr)
                first = number % len(products)
                for product in products[first:] + products[:first]:
                    shutil.rmtree(product.home)
                    shutil.copytree(product.home.with_suffix(".start"), product.home)
                    os.sync()  # or the run's commits would wait for what the run before it left unwritten
                    for name, value in JOBS[job](product, model).items():
                        samples.setdefault(name, {}).setdefault(product.label, []).append(value)
    return samples


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, metavar="N", help="how often to measure (default: 5)")
    parser.add_argument("--products", nargs="+", choices=PRODUCTS, default=PRODUCTS, help="only these")
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=JOBS, help="only these: hello, or so many steps")
    parser.add_argument("--no-build", action="store_true", help="run the Stellwerk of this Python's environment")
    parser.add_argument("--inside", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    return options


def main() -> None:
    options = arguments()
    names, jobs = [name for name in PRODUCTS if name in options.products], [job for job in JOBS if job in options.jobs]
    if not options.inside:
        isolated = environments.without_network([sys.executable, "-m", "benchmarks.peers", "--inside", *sys.argv[1:]])
        environments.BENCH.mkdir(exist_ok=True)
        for name in names:
            if name != "stellwerk" or not options.no_build:
                print(f"Installing {name}", file=sys.stderr)
                environments.prepare(name)
        sys.exit(subprocess.run(isolated, cwd=environments.CHECKOUT).returncode)
    if options.no_build:
        Stellwerk.program = Path(sys.executable).with_name("stellwerk")
    try:
        samples = measure(names, jobs, options.rounds)
    except Invalid as error:
        sys.exit(f"The measurement is void. {error}")
    machine = f"{os.cpu_count()} {platform.machine()} cores with Python {platform.python_version()}"
    print(f"Medians (least-most) of {options.rounds} rounds, on {machine}, at a load of {os.getloadavg()[0]:.1f}:")
    print("", figures(samples, [PRODUCTS[name].label for name in names]), "", verdicts(samples), sep="\n")
    if (names, jobs) == (list(PRODUCTS), list(JOBS)) and not options.no_build:
        CHART.write_text(chart(samples))
        print(f"Drew {CHART.relative_to(environments.CHECKOUT)}", file=sys.stderr)


if __name__ == "__main__":
    main()
