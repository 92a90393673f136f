"""Several workers on one PostgreSQL: what they gain when the model is the bottleneck, and what limits them when not.

The server, the workers and the scripted model share this machine. The server syncs each commit to the disk. Each run is
a one-off task of three model calls and two file reads. Linux only, for /proc.
"""

import argparse
import signal
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from urllib.parse import quote

import psycopg

from benchmarks.load import cpu_seconds, scripted_home
from tests.support.cluster import start_workers, with_dead_after
from tests.support.databases import PASSWORD, Postgres
from tests.support.home import TestHome
from tests.support.program import Process, wait_until

CALLS, CALL_SECONDS, PLACES, WAVES = 3, 2, 8, 6
RUNS, IDLE_SECONDS = 600, 65
TARGET = 2.5
_NUMBERS = count()
_LOCKED = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND granted"
_TOTALS = """
    SELECT (SELECT count(*) FROM commits), pg_current_wal_insert_lsn() - '0/0', sum(pg_total_relation_size(oid))
    FROM pg_class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND relname != 'commits'
"""


class Durable(Postgres):
    durable = True


@contextmanager
def halted_home(server: Postgres, tasks: int, call_seconds: float = 0) -> Iterator[TestHome]:
    server.sql(f"CREATE DATABASE {(name := f'home{next(_NUMBERS)}')}")
    with scripted_home(CALLS, call_seconds) as home, closing(home):
        home.postgres = f"{server.url(name)}?password={quote(PASSWORD, safe='')}"
        home.settings(f"[limits]\nmax_parallel_runs = {PLACES}", model="input_price = 0.001\noutput_price = 0.001")
        home.run("task", "list")
        home.run("halt")
        for number in range(tasks):
            home.task(f"t{number}", body=f"Do number {number}.")
        home.run("task", "list")
        yield home


def work_off(home: TestHome, workers: list[Process], tasks: int) -> tuple[float, float]:
    """Seconds from the first claim to the last end, and the share of samples in which the write lock was held."""
    home.run("resume")
    samples, ended = [], "SELECT count(*) FROM runs WHERE status != 'running'"
    with psycopg.connect(home.postgres, autocommit=True) as connection:
        while connection.execute(ended).fetchone() < (tasks,):
            assert all(each.alive for each in workers), [each.err[-1000:] for each in workers if not each.alive]
            for _ in range(10):
                samples.append(connection.execute(_LOCKED).fetchone() != (0,))
                time.sleep(0.02)
    assert home.sql("SELECT status, count(*) FROM runs GROUP BY status") == [("succeeded", tasks)]
    return span(home, "ended_at"), sum(samples) / len(samples)


def span(home: TestHome, until: str) -> float:
    first, last = map(datetime.fromisoformat, home.sql(f"SELECT min(started_at), max({until}) FROM runs")[0])
    return (last - first).total_seconds()


def scaling(server: Postgres) -> None:
    print(f"A model that takes {CALL_SECONDS} s a call, and {PLACES} runs at once in each worker:")
    rates, tasks = [], 3 * PLACES * WAVES
    for workers in (1, 3):
        with halted_home(server, tasks, CALL_SECONDS) as home:
            rates.append(tasks / work_off(home, start_workers(home, workers), tasks)[0])
        ideal = workers * PLACES / CALLS / CALL_SECONDS
        print(
            f"  {workers} worker(s), {tasks} runs: {rates[-1]:.2f} runs a second, {rates[-1] / ideal:.0%} of the ideal"
        )
    gain = rates[1] / rates[0]
    print(f"  {gain:.2f} times (target: at least {TARGET}): {'met' if gain >= TARGET else 'MISSED'}")


def ceiling(server: Postgres) -> None:
    print(f"A model that answers at once, and {RUNS} runs. All but the first two figures are for one run:")
    for workers in (1, 3):
        with halted_home(server, RUNS) as home:
            started = start_workers(home, workers)
            before = [*home.sql(_TOTALS)[0], sum(cpu_seconds(each.pid) for each in started)]
            seconds, locked = work_off(home, started, RUNS)
            after = [*home.sql(_TOTALS)[0], sum(cpu_seconds(each.pid) for each in started)]
        commits, log, tables, cpu = ((now - then) / RUNS for then, now in zip(before, after, strict=True))
        print(
            f"  {workers} worker(s): {RUNS / seconds:.1f} runs a second, the write lock held {locked:.0%} of the time, "
            f"for {locked * seconds / RUNS * 1000:.1f} ms. {commits:.1f} commits, {cpu * 1000:.0f} ms of the workers' "
            f"CPU, {tables / 1000:.1f} KB of tables and indexes, {log / 1000:.0f} KB of write-ahead log"
        )


def claiming(server: Postgres) -> None:
    """The one worker that has room is frozen, so the scanner is alone with the database."""
    with halted_home(server, RUNS) as home:
        with_dead_after(home, 3600)
        start_workers(home, 1, "--concurrency", "0")
        (frozen,) = start_workers(home, 1, "--concurrency", str(RUNS))
        time.sleep(1)
        frozen.signal(signal.SIGSTOP)
        home.run("resume")
        while home.sql("SELECT count(*) FROM runs") < [(RUNS,)]:
            time.sleep(1)
        print(f"The scanner alone claims and enqueues {(RUNS - 1) / span(home, 'started_at'):.0f} runs a second")


def idle(server: Postgres) -> None:
    with halted_home(server, 0) as home:
        home.run("resume")
        started = [start_workers(home, 1)[0] for _ in range(2)]
        wait_until(lambda: home.sql("SELECT 1 FROM state WHERE key LIKE ?", "job:%"))
        time.sleep(5)
        before = [cpu_seconds(each.pid) for each in started]
        time.sleep(IDLE_SECONDS)
        shares = [(cpu_seconds(each.pid) - then) / IDLE_SECONDS for each, then in zip(started, before, strict=True)]
        [(connections,)] = home.sql("SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database()")
        print(f"Idle: {shares[0]:.2%} of a core for the worker that scans, {shares[1]:.2%} for one that stands by")
        print(f"  {connections} connections for the two")


def main() -> None:
    measures = {measure.__name__: measure for measure in (scaling, ceiling, claiming, idle)}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cluster", description=__doc__)
    parser.add_argument("--only", choices=measures, action="append", help="take only this measure")
    names = parser.parse_args().only or measures
    with closing(Durable()) as server:
        for name in names:
            measures[name](server)


if __name__ == "__main__":
    main()
