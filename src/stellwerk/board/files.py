"""Keeping task files and the database in step.

Files are read and written only inside a write transaction. So no process can take another's half-finished update
for a person's request.
"""

import hashlib
import os
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, bindparam, select, true

from stellwerk.base import frontmatter
from stellwerk.base.errors import FileError
from stellwerk.base.files import read_edited, signature, write_atomic
from stellwerk.base.ids import new_id
from stellwerk.board import coding
from stellwerk.board import spec as specs
from stellwerk.board.delegation import pausing
from stellwerk.board.records import Records, Task, spec_of
from stellwerk.board.spec import Spec, file_name
from stellwerk.brakes.audit import Stamp
from stellwerk.brakes.instance import Instance
from stellwerk.store.tables import tasks

FILE = Stamp("file")  # whoever edited a file: the engine cannot know
SAVE_GAP = timedelta(minutes=1)  # some editors take a file away for a moment while they save it
_BATCH = 200
_WRITES = 10  # of files in one transaction. Each waits for the disk, and all runs with it
ARCHIVE = "archive"
_BY_ID = select(tasks).where(tasks.c.id == bindparam("id"))
_KNOWN = select(tasks.c.id, tasks.c.signature).where(tasks.c.gone_at.is_(None))
_PENDING = select(tasks.c.id).where(tasks.c.unwritten, tasks.c.gone_at.is_(None))


def task_id(name: str) -> str | None:
    """The task that a file name stands for. Swap, lock, backup and draft files of editors stand for none."""
    is_task = name.endswith(".md") and not name.startswith((".", "#", "~")) and ".sync-conflict-" not in name
    return name.removesuffix(".md") if is_task and name == name.encode(errors="replace").decode() else None


class TaskFiles:
    def __init__(self, instance: Instance, records: Records) -> None:
        self._instance = instance
        self._records = records
        self._listing: tuple[str, set[str]] = "", set()  # of tasks/, with its signature

    def reconcile(self, only: Collection[str] | None = None) -> None:
        """Take in changed files, then write what is pending. With `only`, no other file is looked at."""
        self._instance.config.open_secrets()
        if self._instance.db.fault:  # what the database has can still be read
            return
        db, zone = self._instance.db, self._instance.settings.zone.key
        named = None if only is None or len(only) > _BATCH else only
        with db.reading() as connection:
            query = _KNOWN.where(tasks.c.id.in_(named)) if named else _KNOWN
            known = dict(iter(connection.execute(query))) if named or named is None else {}
            pending = connection.scalars(_PENDING).all()
        asked = ((id, found) for id in named or () if (found := signature(self._path(id))))
        present = self._listed() if named is None else asked
        changed = sorted(id for id, found in present if known.pop(id, None) != found + zone)
        taken_in = dict.fromkeys([*known, *changed])  # what is left of the known has lost its file
        for ids, size in ((list(taken_in), _BATCH), ([id for id in pending if id not in taken_in], _WRITES)):
            for start in range(0, len(ids), size):
                with db.transaction() as tx:
                    now = self._instance.clock()
                    for id in ids[start : start + size]:
                        self.sync(tx, id, now, departures_known=named is None)

    def _listed(self) -> Iterator[tuple[str, str]]:
        """Each task's id and signature, one by one, so that a large board leaves no mark on the process's memory."""
        self._instance.home.tasks.mkdir(exist_ok=True)
        others = []
        with os.scandir(self._instance.home.tasks) as entries:
            for entry in entries:
                if (id := task_id(entry.name)) and ((found := signature(entry)) or os.path.lexists(entry)):
                    yield id, found
                elif not entry.name.endswith(".md") and entry.name != ARCHIVE:
                    others.append(entry)
        self._report_strays(others)

    def _report_strays(self, entries: "list[os.DirEntry[str]]") -> None:
        for entry in entries:
            misnamed = entry.name.lower().endswith((".md", ".md.txt", ".markdown"))
            if not entry.name.startswith(".") and (misnamed or (entry.is_dir() and any(Path(entry).glob("*.md")))):
                name = self._instance.scrubber.text(f"tasks/{entry.name}")
                with self._instance.db.transaction() as tx:
                    fault = f'{name} is ignored. A task lies directly in tasks/, and its name ends in ".md".'
                    self._instance.alerts.report(tx, "bad_file", name, fault, lasting=True)

    def sync(self, tx: Connection, id: str, now: datetime, *, departures_known: bool = False) -> Task | None:
        """Bring one task in step with its file. None if there is no file.

        With `departures_known`, every task whose file is gone has been marked so.
        """
        path = self._path(id)
        task = tx.execute(_BY_ID, {"id": id}).first()
        if task is not None and task.draft is not None:
            try:
                if not os.path.lexists(path):
                    write_atomic(path, task.draft.encode())
            except OSError as error:
                fault = f"{file_name(id)} cannot be written: {error.strerror}."
                self._instance.alerts.report(tx, "unwritable_file", file_name(id), fault, lasting=True)
                return task
            task = self._records.update(tx, task, draft=None)
        if not self._is_there(path):
            if task is not None and task.gone_at is None:
                self._records.update(tx, task, gone_at=now, signature=None)
                self._instance.alerts.resolve(tx, "bad_file", file_name(id))
            return None
        if task is None or task.signature != self._signature(path):
            task = self._read(tx, id, task, now, departures_known)
        return self._write_status(tx, task) if task.unwritten and task.error is None else task

    def _read(self, tx: Connection, id: str, task: Task | None, now: datetime, departures_known: bool) -> Task:
        seen = {"id": id, "gone_at": None, "archived_as": None, "signature": self._signature(self._path(id))}
        try:
            text = self._instance.scrubber.text(read_edited(self._path(id), file_name(id)).text)
            spec = specs.parse(text, id)
        except FileError as error:
            self._instance.alerts.report(tx, "bad_file", file_name(id), str(error), lasting=True)
            if task is not None and task.archived_as:  # another file has taken the name of an archived task
                self._records.update(tx, task, id=None)
                task = None
            return self._records.update(tx, task or self._insert(tx, now), **seen, error=str(error))
        if task is not None and task.error:
            self._instance.alerts.resolve(tx, "bad_file", file_name(id))
        digest = _digest(text)
        task = self._identify(tx, task, spec, digest, now, departures_known)
        if list(spec.blocked_by) != (task.spec or {}).get("blocked_by", []):
            self._records.set_blockers(tx, task.uid, spec)
        values = seen | self._origin(tx, task, spec) | self._take_in(tx, task, id, spec, now)
        return self._records.update(tx, task, **values, spec=spec.stored(), digest=digest, error=None)

    def _identify(
        self, tx: Connection, task: Task | None, spec: Spec, digest: str, now: datetime, departures_known: bool
    ) -> Task:
        """The task that a file is: the one of its name, one that was renamed, or a new one."""
        if (
            task is not None
            and task.spec is not None
            and (task.gone_at is None or _may_return(task, spec, digest, now))
        ):
            return task
        same_text = (tasks.c.digest == digest) & (tasks.c.gone_at.is_not(None) if departures_known else true())
        alike = select(tasks).where(same_text | (tasks.c.uid == spec.uid), tasks.c.draft.is_(None))
        renamed = next((other for other in tx.execute(alike).all() if self._has_left(other, spec, digest, now)), None)
        if task is not None and task.spec is None and renamed is None:
            return task
        if task is not None:
            self._records.update(tx, task, id=None, gone_at=task.gone_at or now)
        return renamed or self._insert(tx, now)

    def _has_left(self, task: Task, spec: Spec, digest: str, now: datetime) -> bool:
        if task.gone_at is None:
            return not os.path.lexists(self._path(task.id))
        return _may_return(task, spec, digest, now)

    def _insert(self, tx: Connection, now: datetime) -> Task:
        values = {"uid": new_id("t-", 12), "status": "todo", "author": FILE.actor, "created_at": now}
        return tx.execute(tasks.insert().values(values).returning(tasks)).one()

    def _origin(self, tx: Connection, task: Task, spec: Spec) -> dict[str, Any]:
        """A copy of a task that the engine wrote keeps its author and taint."""
        if spec.uid in (None, task.uid):
            return {}
        original = tx.execute(select(tasks).where(tasks.c.uid == spec.uid)).first()
        if original is None:
            return {"author": "unknown", "taint": task.taint or "a task file with an unknown uid"}
        return {
            "author": original.author,
            "taint": task.taint or original.taint,
            "parent_run": original.parent_run,
            "depth": original.depth,
        }

    def _take_in(self, tx: Connection, task: Task, id: str, spec: Spec, now: datetime) -> dict[str, Any]:
        """A status in the file is a request only where it differs from what the file was known to show."""
        status, round, anchor = task.status, task.round, task.anchor or now
        afresh: dict[str, Any] = {"changed_at": now} if task.archived_as else {}
        if task.spec is None:
            status = spec.status
        elif spec.status not in (task.file_status, status):
            # An editor that was open before the run started still shows "todo". That asks for no second run.
            stale = not spec.by_hand and (
                spec.status == "in_progress" or (spec.status, status) == ("todo", "in_progress")
            )
            if spec.type == "code" and spec.status in ("in_review", "done"):
                fault = f"{file_name(id)} cannot be set to {spec.status}, and stays {status}. It {coding.ONLY_BY_MERGE}"
                self._instance.alerts.report(tx, "stuck", task.uid, fault)
            elif not stale:
                afresh |= pausing.moved(tx, task, spec.status)
                status, round, anchor = afresh["status"], round + (spec.status == "todo"), now
                for kind, subject in (("review", task.uid), ("paused", task.uid), ("question", id)):
                    self._instance.alerts.resolve(tx, kind, subject)
                if (task.status, status) == ("in_review", "done"):
                    self._records.queue_report(tx, task)
                self._instance.audit.append(tx, "task.changed", FILE, status=status, task=id, was=task.status)
        if task.spec is not None and task.spec.get("when") != spec.stored().get("when"):
            anchor = now
        if (task.spec or {}).get("grants") != (grants := spec.stored().get("grants")):
            self._instance.audit.append(tx, "task.grants", FILE, task=id, grants=grants or [])
            afresh["lapsed_grants"] = None  # a person has set them anew
        unwritten = _for_file(status, spec) != spec.status
        values = {"status": status, "file_status": spec.status, "unwritten": unwritten, "round": round}
        backing_off = task.probing and "probing" not in afresh and anchor == task.anchor
        return values | afresh | ({} if backing_off else self._records.timing(spec, anchor))

    def _write_status(self, tx: Connection, task: Task) -> Task:
        """Change the one word. If a person saves the file meanwhile, their version stays, and the next scan retries."""
        path, name, status = self._path(task.id), file_name(task.id), _for_file(task.status, spec_of(task))
        if status == task.file_status:
            return self._records.update(tx, task, unwritten=False)
        before = signature(path)
        try:
            text, encoding = read_edited(path, name)
            text = frontmatter.with_word(text, name, "status", status)
            unchanged = task.signature == self._signature(path)
            if not unchanged or not write_atomic(path, text.encode(encoding), unless_changed=before):
                return task
        except (FileError, OSError) as error:
            fault = f"{name} cannot be given its status: {getattr(error, 'strerror', error)}"
            self._instance.alerts.report(tx, "unwritable_file", name, fault, lasting=True)
            return task
        # The file is read again by the next scan, in case a person saved it in this very moment.
        digest = _digest(self._instance.scrubber.text(text))
        return self._records.update(tx, task, unwritten=False, file_status=status, digest=digest)

    def _is_there(self, path: Path) -> bool:
        """In this very spelling. Where letter case does not count, "Digest" would become a second task of digest.md."""
        if not os.path.lexists(path):
            return False
        if not os.path.lexists(path.parent / path.name.swapcase()):
            return True
        if (now := signature(path.parent)) != self._listing[0] or path.name not in self._listing[1]:
            self._listing = now, set(os.listdir(path.parent))
        return path.name in self._listing[1]

    def _path(self, id: str) -> Path:
        return self._instance.home.tasks / f"{id}.md"

    def _signature(self, path: Path) -> str:
        """Slots depend on the home's time zone, so a new zone counts as a change to every file."""
        return signature(path) + self._instance.settings.zone.key


def _may_return(gone: Task, spec: Spec, digest: str, now: datetime) -> bool:
    """Whether a file is that of a task whose file went away, and not a new task that happens to look like it."""
    unfinished = gone.unwritten or gone.status == "in_progress"
    if spec.uid == gone.uid or (digest == gone.digest and (gone.archived_as or unfinished)):
        return True
    return not gone.archived_as and now - gone.gone_at < SAVE_GAP


def _for_file(status: str, spec: Spec) -> str:
    """A recurring task's file is left alone while it runs."""
    return "todo" if status == "in_progress" and spec.recurs else status


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
