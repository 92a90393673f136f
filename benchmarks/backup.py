"""Whether a 1 GB home is backed up, verified and restored in the memory that a small one takes. Linux only.

python -m benchmarks.backup [MEGABYTES]
"""

import hashlib
import random
import sqlite3
import sys
import tempfile
from contextlib import closing
from multiprocessing import get_context
from pathlib import Path

from benchmarks.environments import BENCH
from benchmarks.inbox_import import Installed
from benchmarks.products import Invalid
from stellwerk.base.clock import system_clock
from stellwerk.brakes.audit import ENGINE, Audit
from stellwerk.brakes.scrub import Scrubber
from stellwerk.store.sqlite import SqliteDatabase
from stellwerk.store.tables import blobs

SMALL, LARGE = 10, 1000  # megabytes


def fill(root: Path, megabytes: int) -> None:
    """A third each: the database, one file, and files of 64 kB."""
    dice, third = random.Random(1), megabytes * 1_000_000 // 3
    audit, workspace = Audit(system_clock, Scrubber()), root / "common"
    with closing(SqliteDatabase(root / "data/stellwerk.db")) as db, db.transaction() as tx:
        for _ in range(third // 2 // 2000):
            audit.append(tx, "tool.result", ENGINE, summary=dice.randbytes(800).hex())
        for number in range(third // 2 // 1_000_000):
            tx.execute(blobs.insert().values(digest=str(number), content=dice.randbytes(1_000_000)))
    with (workspace / "huge.bin").open("wb") as file:
        for _ in range(third // 1_000_000):
            file.write(dice.randbytes(1_000_000))
    for number in range(third // 64_000):
        (folder := workspace / str(number // 100)).mkdir(exist_ok=True)
        (folder / f"{number}.txt").write_text(dice.randbytes(32_000).hex())


def digest(root: Path) -> str:
    whole = hashlib.sha256()
    for path in sorted(each for each in (root / "common").rglob("*") if each.is_file()):
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    with closing(sqlite3.connect(root / "data/stellwerk.db")) as database:
        for table in ("blobs", "audit_log WHERE kind = 'tool.result'"):
            for row in database.execute(f"SELECT * FROM {table}"):
                whole.update(repr(row).encode())
    return whole.hexdigest()


def measure(folder: Path, megabytes: int) -> list[float]:
    product = Installed(folder, "http://127.0.0.1:9/v1")
    product.environment |= {"STELLWERK_PASSPHRASE": "only for this benchmark", "TMPDIR": str(folder)}
    root, archive, restored = product.workspace.parents[2], folder / "backup.zip", folder / "restored"
    with get_context("spawn").Pool(1) as apart:  # a command's peak starts at the size of this process
        apart.apply(fill, (root, megabytes))
        steps = {
            "create": product.command("backup", "create", archive),
            "verify": product.command("backup", "verify", archive),
            "restore": product.command("--home", restored, "backup", "restore", archive),
        }
        if len(set(apart.map(digest, (root, restored)))) != 1:
            raise Invalid("The restored home differs.")
    for name, step in steps.items():
        print(f"{megabytes:,} MB, backup {name}: {step.seconds:.1f} s, peak memory {step.peak_mb:.0f} MB")
    return [step.peak_mb for step in steps.values()]


def main() -> None:
    BENCH.mkdir(exist_ok=True)
    sizes = (SMALL, int(sys.argv[1]) if sys.argv[1:] else LARGE)
    with tempfile.TemporaryDirectory(dir=BENCH) as scratch:
        small, large = (measure(Path(scratch, str(number)), size) for number, size in enumerate(sizes))
    growth = max(more - less for less, more in zip(small, large, strict=True))
    print(f"Peak memory grows by at most {growth:.0f} MB. Target: flat, so under 20 MB")


if __name__ == "__main__":
    main()
