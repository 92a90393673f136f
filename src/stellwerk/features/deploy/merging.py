"""Starting the pipelines that say `on_merge`, once for each merged coding task."""

from datetime import UTC, datetime
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, select

from stellwerk.base.errors import StellwerkError
from stellwerk.board.dispatch import Scan, Work
from stellwerk.brakes.halt import is_halted
from stellwerk.brakes.instance import Instance
from stellwerk.engine.runner import Errand
from stellwerk.engine.runs import Ending, Runs
from stellwerk.features import coding, forge
from stellwerk.features.deploy import MERGE, START, load, names
from stellwerk.features.deploy.tables import merges
from stellwerk.store import state

_WATCHED = "deploy.on_merge"  # by pipeline: since when. Earlier merges start nothing


def claim(instance: Instance, scan: Scan) -> None:
    watching, faults = {}, {}
    for name in names(instance):
        try:
            if (pipeline := load(instance, name).pipeline).on_merge:
                watching[name] = forge.repository(instance, pipeline.repository)[0]
        except StellwerkError as error:
            faults[name] = str(error)
    with instance.db.reading() as connection:
        known = state.get(connection, _WATCHED) or {}
    now = {name: {"since": known[name]["since"], "fault": faults[name]} for name in faults if name in known}
    now |= {name: {"since": known[name]["since"] if name in known else _saved(instance, name)} for name in watching}
    if now != known:
        with instance.db.transaction() as tx:
            state.put(tx, _WATCHED, now or None)
            for name in known:
                if name in faults:
                    instance.alerts.report(tx, "bad_file", f"pipelines/{name}.toml", faults[name], lasting=True)
                else:
                    instance.alerts.resolve(tx, "bad_file", f"pipelines/{name}.toml")
    for name, repository in watching.items():
        unheard = partial(_unheard, name=name, repository=repository, since=datetime.fromisoformat(now[name]["since"]))
        with instance.db.reading() as connection:
            if len(scan.claimed) >= scan.room or not unheard(connection):
                continue
        with instance.db.transaction() as tx:
            work = scan.handed(tx, None if is_halted(tx) else _start(instance, tx, name, unheard(tx)))
        scan.claimed += work


def _saved(instance: Instance, name: str) -> str:
    """A merge may come between the saving of the file and the scan that first sees it."""
    times = (datetime.fromtimestamp(file.stat().st_mtime, UTC) for file in instance.home.pipelines.glob(f"{name}.*"))
    return min([instance.clock(), *times]).isoformat()


def _unheard(connection: Connection, name: str, repository: str, since: datetime) -> list[str]:
    heard = set(connection.scalars(select(merges.c.merge_commit).filter_by(pipeline=name)))
    return sorted({each.commit for each in coding.merges(connection, repository, since)} - heard)


def _start(instance: Instance, tx: Connection, name: str, merged: list[str]) -> Work | None:
    """The ref is deployed as it is now, so one start serves them all, and none goes back behind a later merge."""
    from stellwerk.features.deploy.people import starter

    if not merged:
        return None
    tx.execute(merges.insert(), [{"pipeline": name, "merge_commit": commit} for commit in merged])
    try:
        run = instance.part(Runs).open(tx, starter(instance, "engine", "a merged pull request", MERGE))
    except StellwerkError as error:
        _report(instance, tx, name, str(error))
        return None
    return Work(run, Errand(START, {"pipeline": name}))


def run_ended(instance: Instance, tx: Connection, run: Row[Any], ending: Ending) -> None:
    if run.status != "succeeded":
        _report(instance, tx, run.id, f"{run.detail} See: stellwerk runs show {run.id}")


def _report(instance: Instance, tx: Connection, subject: str, why: str) -> None:
    instance.alerts.report(tx, "cannot_start", subject, f"A merge did not start its pipeline. Start it by hand. {why}")
