"""What an update does in the home after it has switched the program's files.

Only the installed version knows the database as it then is. So each errand is a process of that version, which gets
`{"errand", "home", "person", "details"}` on its input and answers with JSON. Older and newer versions ask for them, so
the module's name, the errands and their details stay: see "What every release must keep" in docs/updates.md.
"""

import json
import sqlite3
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select

from stellwerk.base.clock import system_clock
from stellwerk.base.errors import StellwerkError, describe
from stellwerk.base.events import Events
from stellwerk.base.home import Home
from stellwerk.base.text import ends_of
from stellwerk.brakes import moving
from stellwerk.brakes.alerts import Alerts
from stellwerk.brakes.audit import Audit, Stamp
from stellwerk.brakes.opening import open_any_way
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features.update import database
from stellwerk.features.update.health import PATIENCE_SECONDS, Unhealthy
from stellwerk.features.update.owner import child_options
from stellwerk.store import maintenance, tie
from stellwerk.store.tables import alerts

_AUDIT = Audit(system_clock, Scrubber())  # the details come scrubbed
_ALERTS = Alerts(system_clock, Scrubber(), Events())


def send(errand: str, home: Home, person: str, hold: maintenance.Hold | None, **details: Any) -> bytes:
    try:
        finished = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=json.dumps({"errand": errand, "home": str(home.root), "person": person, "details": details}).encode(),
            capture_output=True,
            timeout=PATIENCE_SECONDS,
            **child_options(home, hold.environment if hold else {}),
        )
    except subprocess.TimeoutExpired:
        raise Unhealthy(f"It did not write to the audit log within {PATIENCE_SECONDS // 60} minutes.") from None
    if finished.returncode:
        raise Unhealthy(ends_of(finished.stderr.decode(errors="replace").strip(), 300, 1200) or "It was killed.")
    return finished.stdout


@contextmanager
def _writing(home: Home) -> Iterator[Connection]:
    with closing(open_any_way(home, Scrubber())) as db, db.transaction() as tx:
        yield tx


def _installed(home: Home, person: str, details: Mapping[str, Any]) -> None:
    with _writing(home) as tx:
        _AUDIT.append(tx, "update.installed", Stamp(person), **details)


def _finished(home: Home, person: str, details: Mapping[str, Any]) -> None:
    """A scanner that fails keeps serving, so its alert is looked for."""
    with _writing(home) as tx:
        since = datetime.fromisoformat(details["restarted_at"])
        if fault := tx.scalar(select(alerts.c.text).where(alerts.c.key == "scan:failed", alerts.c.first_at >= since)):
            raise Unhealthy(fault)
        _AUDIT.append(tx, "update.finished", Stamp(person), **details)
        _ALERTS.resolve(tx, "update", "rolled_back")


def _rolled_back(home: Home, person: str, details: Mapping[str, Any]) -> dict[str, Any]:
    """Once the new version may have worked, its database stays unless this version cannot read it."""
    kept, halted = None, False
    if database.set_aside(home).exists():
        with moving.destination(home, Scrubber()) if tie.in_force(home) else nullcontext() as move:
            present = move.tenant.version if move else database.schema_of(home.database)
            if not details["may_have_worked"]:
                kept = database.put_back(home, move)
            elif halted := database.schema_of(database.set_aside(home)) != present:
                from stellwerk.features import backup

                # First, so that it is never in place with work that would be done again.
                source = f"the copy from before the update to {details['new']}"
                backup.settle_restored(database.before(home), source, person)
                kept = None if move else str(database.keep(home, details["new"]))
                kept = database.put_back(home, move) or kept
    text = f"The update to {details['new']} was rolled back. {details['fault']}"
    with _writing(home) as tx:
        _AUDIT.append(tx, "update.rolled_back", Stamp(person), **details, newer_database=kept)
        _ALERTS.report(tx, "update", "rolled_back", text + (f"\nIts database is kept as {kept}." if kept else ""))
    return {"halted": halted, "newer_database": kept}


def _main() -> None:
    asked = json.load(sys.stdin)
    home, errands = Home(Path(asked["home"])), (_installed, _finished, _rolled_back)
    errand = {each.__name__.lstrip("_"): each for each in errands}[asked["errand"]]
    try:
        with closing(maintenance.enter(home)):
            json.dump(errand(home, asked["person"], asked["details"]), sys.stdout)
    except (StellwerkError, OSError, sqlite3.Error) as error:
        sys.exit(describe(error))


if __name__ == "__main__":
    _main()
