"""What a scrape costs with 100,000 runs and a million audit entries: before any sums are stored, and after."""

import asyncio
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.environments import BENCH
from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.features import metrics
from stellwerk.features.metrics.counting import count_for_metrics

RUNS = 100_000
_NUMBERS = "WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ?) "
_RUNS = """INSERT INTO runs (id, agent, model, context, root_run, status, token, process, steps, input_tokens,
    output_tokens, cached_tokens, cost_usd, unpriced, estimated, started_at, result)
    SELECT 'r-' || n, 'agent-' || (n % 10), 'openai:model', n, n, 'succeeded', '', '', 3, 900, 90, 0, 0.01, 0, 0, '',
    hex(zeroblob(200)) FROM numbers"""
_ENTRIES = """INSERT INTO audit_log (seq, version, at, kind, actor, run, tool, decision, status, payload, digest, hash)
    SELECT n + 1, 1, '', CASE WHEN n % 10 = 9 THEN 'run.ended' WHEN n % 10 < 3 THEN 'tool.call' ELSE 'model.call' END,
    'engine', 'r-' || (n / 10), 'tool_' || (n % 41), 'auto', 'started', hex(zeroblob(150)), '', '' FROM numbers"""


def _scrape(app: App) -> float:
    began = time.perf_counter()
    page, _ = metrics.exposition(app.instance)
    assert f'stellwerk_runs_total{{agent="agent-0",status="succeeded"}} {RUNS // 10}'.encode() in page
    return 1000 * (time.perf_counter() - began)


def main() -> None:
    BENCH.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BENCH) as scratch:
        Path(scratch, "stellwerk.toml").write_text('timezone = "UTC"\n')
        with closing(App(Home(Path(scratch)))) as app:
            with app.db.transaction() as tx:
                tx.exec_driver_sql(_NUMBERS + _RUNS, (RUNS,))
                tx.exec_driver_sql(_NUMBERS + _ENTRIES, (10 * RUNS,))
            print(f"With no stored sums: {_scrape(app):,.0f} ms")
            asyncio.run(count_for_metrics(app.instance))
            print(f"From then on: {statistics.median(_scrape(app) for _ in range(20)):,.1f} ms")


if __name__ == "__main__":
    main()
