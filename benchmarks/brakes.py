"""What the brakes cost, whether verifying streams, and whether they hold through 500 kills."""

import argparse
import asyncio
import os
import random
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from benchmarks.environments import BENCH
from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.brakes.audit import ENGINE
from stellwerk.brakes.registry import Registry
from stellwerk.brakes.tools import Call, Effect, Toolset
from stellwerk.brakes.vault import Vault
from stellwerk.engine.runs import Order
from tests.support.crashing import crash_until
from tests.support.home import TestHome
from tests.support.program import PROGRAM, clean_environment

RULES = SECRETS = 100
CALLS, ROUNDS = 200, 7
RESULT = "The quick brown fox jumps over the lazy dog.\n" * 23

idle = Toolset("files")


@idle.tool(effect=Effect.READ)
async def look(call: Call, name: str) -> str:
    """Takes no time, so that all that is measured is the gate's."""
    return RESULT


@idle.tool(effect=Effect.IRREVERSIBLE)
async def send(call: Call, name: str) -> str:
    """The same, as an irreversible call."""
    return RESULT


def gate(folder: Path) -> None:
    """The worst case: every rule names the tool and has a condition, so all are evaluated."""
    home = TestHome(folder / "gate", "http://127.0.0.1:9/v1")
    home.agent("assistant", "toolsets: files")
    for number in range(RULES - 1):
        home.rule("deny", when=f'args.name.startsWith("private-{number}/") && tainted')
    home.rule("auto", when='args.name.endsWith(".txt")', allow_tainted=True)
    os.environ["STELLWERK_SECRET_KEY"] = "a key for this benchmark"
    app = App(Home(home.root))
    vault = Vault(app.instance.home)
    for number in range(SECRETS):
        vault.set(f"secret-{number}", f"{os.urandom(12).hex()} /+", app.instance.clock())
    app.instance.registry = Registry({"files": lambda: idle})

    async def one_round(tool: str) -> float:
        run = await app.db.write(lambda tx: app.runs.open(tx, Order(app.instance.agent(None), None, "benchmark")))
        start = time.process_time()
        for number in range(CALLS):
            outcome = await app.gate.call(run.caller, tool, f'{{"name": "{number}.txt"}}', lambda tx, result: None)
            assert (outcome.rule, outcome.result.status) == (f"policy rule {RULES}", "executed"), outcome
        return (time.process_time() - start) / CALLS * 1000

    for tool, kind in (("look", "read"), ("send", "irreversible")):
        cost = median(asyncio.run(one_round(tool)) for _ in range(ROUNDS))
        print(f"Gate, scrubbing and audit, {kind} call: {cost:.2f} ms of CPU (target: under 2)")
    app.close()


def verify(folder: Path) -> None:
    home = TestHome(folder / "verify", "http://127.0.0.1:9/v1")
    app, written = App(Home(home.root)), 0
    for size in (10_000, 1_000_000):
        with app.db.transaction() as tx:
            for number in range(written, size):
                app.instance.audit.append(tx, "tool.call", ENGINE, tool="file_read", args={"path": f"{number}.txt"})
        written, start = size, time.perf_counter()
        app.db.checkpoint()
        command = ["/usr/bin/time", "-f", "%M", PROGRAM, "--home", home.root, "audit", "verify"]
        done = subprocess.run(command, env=clean_environment(), capture_output=True, text=True, check=True)
        assert done.stdout.startswith(f"{size:,} entries"), done.stdout
        print(f"Verifying {size:,} entries: {time.perf_counter() - start:.1f} s, peak {int(done.stderr) / 1000:.0f} MB")
    app.close()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.brakes", description=__doc__)
    parser.add_argument("parts", nargs="*", default=["gate", "verify", "kills"], help="gate, verify or kills")
    parser.add_argument("--kills", type=int, default=500, metavar="N")
    options = parser.parse_args()
    BENCH.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BENCH) as scratch:
        if "gate" in options.parts:
            gate(Path(scratch))
        if "verify" in options.parts:
            verify(Path(scratch))
        if "kills" in options.parts:
            with ProcessPoolExecutor(2, get_context("spawn")) as pool:
                shares = [(options.kills + half) // 2 for half in (0, 1)]
                folders, seeds = [Path(scratch, name) for name in "ab"], [random.Random(2), random.Random(3)]
                endings = Counter(chain.from_iterable(pool.map(crash_until, shares, folders, seeds)))
            print(f"{options.kills} kills in {endings.total()} lives broke nothing. The mail was: {dict(endings)}")


if __name__ == "__main__":
    main()
