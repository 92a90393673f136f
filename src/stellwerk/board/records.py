"""Tasks as the database has them. Changes are committed here first; `TaskFiles` then brings the files in line."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, select

from stellwerk.base import frontmatter
from stellwerk.base.errors import StellwerkError, UsageError, suggest
from stellwerk.base.files import MAX_EDITED_BYTES
from stellwerk.base.ids import new_id
from stellwerk.base.text import spell_size
from stellwerk.board import spec as specs
from stellwerk.board.spec import HUMAN, Spec
from stellwerk.brakes.audit import Stamp
from stellwerk.brakes.instance import Instance
from stellwerk.store.tables import tasks

Task = Row[Any]

# A task starts as if it had waited this much longer. So priority comes first, and yet nothing waits for ever.
_HEAD_START = {
    "low": timedelta(0),
    "normal": timedelta(hours=1),
    "high": timedelta(hours=2),
    "urgent": timedelta(hours=6),
}


@dataclass(frozen=True)
class Origin:
    """Where a task comes from, as the engine saw it."""

    stamp: Stamp
    taint: str | None = None
    context: str | None = None


def spec_of(task: Task) -> Spec:
    return Spec.model_validate(task.spec or {})


def get(connection: Connection, uid: str) -> Task:
    return connection.execute(select(tasks).where(tasks.c.uid == uid)).one()


def find(connection: Connection, id: str) -> Task:
    present = tasks.c.gone_at.is_(None)
    for name in (id, id.removeprefix("tasks/").removesuffix(".md")):
        if task := connection.execute(select(tasks).where(tasks.c.id == name, present)).first():
            return task
    raise StellwerkError(
        f'There is no task "{id}". {suggest(id, connection.scalars(select(tasks.c.id).where(present)))}'
    )


class Records:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance

    def create(
        self, tx: Connection, header: Mapping[str, Any], body: str, origin: Origin, id: str | None = None
    ) -> str:
        """Add a task whose file is still to be written. Returns its id."""
        uid, now = new_id("t-", 12), self._instance.clock()
        header, body = self._instance.scrubber.data([dict(header), body])
        id = self._free_id(tx, id or _slug(header["title"]))
        text = frontmatter.render({"title": None, "status": "todo"} | header | {"uid": uid}, body)
        if len(text.encode()) > MAX_EDITED_BYTES:
            raise UsageError(f"The task is larger than the limit of {spell_size(MAX_EDITED_BYTES)}.")
        spec = specs.parse(text, id)
        tx.execute(
            tasks.insert().values(
                uid=uid,
                id=id,
                status=spec.status,
                file_status=spec.status,
                spec=spec.stored(),
                draft=text,
                unwritten=True,
                author=origin.stamp.actor,
                taint=origin.taint,
                parent_run=origin.stamp.run,
                context=origin.context,
                created_at=now,
                **self.timing(spec, now),
            )
        )
        self._instance.audit.append(tx, "task.created", origin.stamp, status=spec.status, task=id, title=spec.title)
        return id

    def update(self, tx: Connection, task: Task, **values: Any) -> Task:
        """A new status is marked as still to be written into the file."""
        if "status" in values:
            values.setdefault("unwritten", True)
        return tx.execute(tasks.update().where(tasks.c.uid == task.uid).values(**values).returning(tasks)).one()

    def timing(self, spec: Spec, anchor: datetime) -> dict[str, datetime | None]:
        """When a task is next due, if everything up to `anchor` is dealt with."""
        zone = self._instance.settings.zone
        if spec.assignee == HUMAN:
            due = None
        elif spec.when is None:
            due = anchor
        else:
            due = next(spec.when.slots(anchor, zone), None) if spec.recurs else spec.when.once(zone)
        return {"anchor": anchor, "due_at": due, "rank": due and max(due, anchor) - _HEAD_START[spec.priority]}

    def _free_id(self, tx: Connection, wanted: str) -> str:
        return next(
            id
            for id in (wanted if number == 1 else f"{wanted}-{number}" for number in count(1))
            if tx.scalar(select(tasks.c.uid).where(tasks.c.id == id)) is None
            and not (self._instance.home.tasks / f"{id}.md").exists()
        )


def _slug(title: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", title.casefold()) if not unicodedata.combining(c))
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", letters)))[:48].strip("-") or "task"
