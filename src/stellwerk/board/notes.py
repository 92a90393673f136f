"""Turning a folder of loose Markdown notes into tasks and comments. The notes stay as they are."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.files import read_edited
from stellwerk.base.text import shorten
from stellwerk.board.records import Origin, Records, find
from stellwerk.brakes.audit import Stamp
from stellwerk.brakes.instance import Instance
from stellwerk.store import state

_KINDS = ("task", "status", "broadcast")
_NAME = re.compile(r"(task|status|broadcast)s?(?:[\W_]+(.*)|(\d.*))?", re.IGNORECASE)
TAINT = "an imported note"  # agents often wrote these, and nobody knows from what


def import_notes(instance: Instance, folder: Path, person: str) -> Iterator[dict[str, str | None]]:
    """Tasks arrive in the backlog, so nothing runs unasked. Importing again adds only what is new."""
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder.")
    notes = [(_kind_and_topic(path), path) for path in sorted(folder.rglob("*")) if path.suffix.lower() == ".md"]
    topics: dict[str, str] = {}
    for (kind, topic), path in sorted(notes, key=lambda note: note[0][0] != "task"):
        name = instance.scrubber.text(path.relative_to(folder).as_posix())
        try:
            if kind not in _KINDS:
                raise StellwerkError("its name starts with none of task_, status_ and broadcast.")
            text = re.sub(r"\r\n?", "\n", read_edited(path, name).text).strip()
            if not text:
                raise StellwerkError("it is empty.")
            with instance.db.transaction() as tx:
                made, id = _import(instance, tx, kind, topic, name, text, topics, Origin(Stamp(person), TAINT))
        except StellwerkError as error:
            yield {"file": name, "became": "nothing", "task": None, "reason": getattr(error, "fault", str(error))}
        else:
            yield {"file": name, "became": made, "task": id, "reason": None}


def _kind_and_topic(path: Path) -> tuple[str, str]:
    found = _NAME.fullmatch(path.stem)
    if found is None:
        return ("broadcast" if "broadcast" in f"{path.parent.name} {path.stem}".lower() else "", "")
    return found[1].lower(), " ".join(re.findall(r"[^\W_]+", (found[2] or found[3] or "").lower()))


def _import(
    instance: Instance,
    tx: Connection,
    kind: str,
    topic: str,
    name: str,
    text: str,
    topics: dict[str, str],
    origin: Origin,
) -> tuple[str, str]:
    records = Records(instance)
    key = "note:" + hashlib.sha256(f"{name}\0{text}".encode()).hexdigest()
    if kind == "task":
        if not (known := state.get(tx, key)):
            heading = re.search(r"^#{1,6}[ \t]+(.+)", text, re.M)
            header = {"title": shorten(heading[1] if heading else topic or name, 120), "status": "backlog"}
            state.put(tx, key, records.create(tx, header, text, origin))
        topics[topic] = id = state.get(tx, key)
        return "known" if known else "task", id
    if known := state.get(tx, key):
        return "known", known
    # A status note belongs to the task whose topic its own name holds; the longest such topic wins.
    owners = [each for each in topics if kind == "status" and each and f" {each} " in f" {topic} "]
    if owners:
        id = topics[max(owners, key=len)]
    elif not (id := state.get(tx, f"notes:{kind}")):
        header = {
            "title": "Imported broadcasts" if kind == "broadcast" else "Imported status notes",
            "status": "backlog",
        }
        state.put(tx, f"notes:{kind}", id := records.create(tx, header, "The notes are this task's comments.", origin))
    records.comment(tx, find(tx, id), origin.stamp, f"{name}:\n{text}", TAINT)
    state.put(tx, key, id)
    return "comment", id
