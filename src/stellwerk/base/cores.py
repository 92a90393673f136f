"""How many threads to compute with. They wait for each other, so one too many is several times slower."""

import math
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

MOST_THREADS = 8  # beyond that, memory sets the pace
SAMPLE_SECONDS = 0.2


def free_cores() -> int:
    try:
        before = _idle_seconds()
        time.sleep(SAMPLE_SECONDS)
        free = round((_idle_seconds() - before) / SAMPLE_SECONDS)
    except OSError:
        free = (os.cpu_count() or 1) // 2
    with suppress(OSError, ValueError):  # a container's share, if it has one
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        free = min(free, math.floor(quota / period))
    return max(1, min(free, MOST_THREADS))


def _idle_seconds() -> float:
    if sys.platform != "linux":
        raise OSError("only Linux tells")
    mine = {f"cpu{number}" for number in os.sched_getaffinity(0)}
    rows = map(str.split, Path("/proc/stat").read_text().splitlines())
    return sum(int(row[4]) + int(row[5]) for row in rows if row[0] in mine) / os.sysconf("SC_CLK_TCK")
