"""A skill that an agent proposes: what would be written, its diff, and writing it once it is approved."""

import hashlib
import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select

from stellwerk.base.errors import FileError, StellwerkError
from stellwerk.base.files import signature, write_atomic
from stellwerk.base.text import shorten
from stellwerk.brakes import proposals
from stellwerk.brakes.freezing import digest_of
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.previews import DiffPreview
from stellwerk.brakes.scrub import MASK
from stellwerk.brakes.tools import Call, ToolError
from stellwerk.features.skills import folders, installing
from stellwerk.features.skills.format import NAME_RULE, SKILL_FILE, is_valid_name, parse, revised
from stellwerk.features.skills.library import Library, find
from stellwerk.features.skills.shelf import Shelf, Skill
from stellwerk.store import state, tables

_PIN = "skill_pin"  # in `state`: what a staged call's skill looked like
_NOTHING = "nothing"
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f]")


@dataclass(frozen=True)
class Change:
    shelf: Shelf
    file: Path
    base: Skill | None  # the agent's own, or the shared one that it will shadow
    stamp: str  # the file's signature before it was read
    pin: str
    before: str
    after: str

    @classmethod
    def of(cls, instance: Instance, agent: str, args: Mapping[str, Any]) -> "Change":
        """Raises if the call cannot be carried out. It writes nothing, so a transaction may be open."""
        library, name = instance.shared(Library), args["name"].strip()
        shelf, shared = library.shelf(agent), [skill for skill in library.shelf(None).look() if skill.usable]
        base = find(shelf.look(), name) or find(shared, name)
        base = base if base and base.name.casefold() == name.casefold() else None
        if base is None and not is_valid_name(name):
            raise ToolError(f'"{shorten(name, 80)}" cannot name a skill. Use {NAME_RULE}, such as "weekly-report".')
        file = base.file if base and base.agent else _new_file(shelf, base, name)
        if shelf.root.is_symlink() or not all(folders.is_inside(file, each) for each in (shelf.root, file.parent)):
            raise ToolError(f'The skill "{name}" is a link to another place, so only a person can change it.')
        stamp, pin = signature(file), f"{base.path}:{digest_of(folders.real(base.file))}" if base else _NOTHING
        before = folders.read_text(base.file, base.folder, base.path) if base else ""
        if MASK in args["description"] + args["body"] and instance.scrubber.finds(before):
            raise ToolError(f'"{name}" holds a secret, shown as {MASK}, which this would destroy. Ask @human.')
        return cls(shelf, file, base, stamp, pin, before, _text(before, base.name if base else name, args))

    @property
    def shown(self) -> str:
        return self.file.relative_to(self.shelf.home.root).as_posix()

    def write(self) -> None:
        with installing.draft(self.shelf) as new:
            if self.base and self.base.agent:
                if not write_atomic(self.file, self.after.encode(), unless_changed=self.stamp):
                    raise ToolError(f"{self.shown} was saved by someone else just now, so nothing was done.")
                return
            if self.base:
                installing.copy(self.base.folder, new)
                (new / self.file.name).unlink()
            write_atomic(new / self.file.name, self.after.encode())
            new.rename(self.file.parent)


def _new_file(shelf: Shelf, shared: Skill | None, name: str) -> Path:
    folder = shelf.root / (shared.folder.name if shared and not is_valid_name(name) else name)
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        raise ToolError(f'Your skills have a folder "{folder.name}" with something else in it. Choose another name.')
    return folder / (shared.file.name if shared else SKILL_FILE)


def _text(before: str, name: str, args: Mapping[str, Any]) -> str:
    description, body = " ".join(args["description"].split()), re.sub(r"\r\n?", "\n", args["body"]).strip()
    if not description or not body or _CONTROL.search(description + body):
        raise ToolError("The description and the body must both be text, with no control characters.")
    try:
        text = revised(before, SKILL_FILE, name, description, body)
        read = parse(text, SKILL_FILE, name)
    except FileError as error:
        raise ToolError(f'The skill "{name}" cannot be written: {error.fault}') from error
    if (read.description, read.body) != (description, body):
        raise ToolError("This description would be read back differently. Write it in plain sentences.")
    return text


def _key(run: str, args: Mapping[str, Any]) -> str:
    return f"{_PIN}:{run}:{hashlib.sha256(json.dumps(dict(args), sort_keys=True).encode()).hexdigest()[:20]}"


def pin(call: Call, args: Mapping[str, Any]) -> None:
    """Refuse a call that cannot work. Else note the skill's state, in the transaction that stages the call."""
    seen, key = Change.of(call.instance, call.caller.agent.name, args).pin, _key(call.caller.run, args)

    def note(tx: Connection) -> None:
        keys, asked = tables.state.c.key, tables.proposals.c
        undecided = select(asked.run).where(asked.status.in_(("pending", "executing", "failed")))
        needed = {call.caller.run, *tx.scalars(undecided.where(asked.tool == "skill_write"))}
        for old in tx.scalars(select(keys).where(keys.startswith(f"{_PIN}:", autoescape=True))).all():
            if old.split(":")[1] not in needed:
                state.put(tx, old, None)
        state.put(tx, key, state.get(tx, key) or seen)

    if call.caller.claim.table is tables.runs:
        call.caller.carry(note)


def _is_as_staged(connection: Connection, id: str, change: Change) -> bool:
    """A person's edit or retry rests on the same state as the agent's call, or on there being no such skill."""
    proposal = last = proposals.find(connection, id)
    while proposal.replaces:
        proposal = proposals.find(connection, proposal.replaces)
    if proposal.args["name"] != last.args["name"]:
        return change.pin == _NOTHING
    return bool(change.pin == state.get(connection, _key(proposal.run, proposal.args)))


def carry_out(call: Call, args: Mapping[str, Any]) -> str:
    change = Change.of(call.instance, call.caller.agent.name, args)
    with call.transaction() as tx:
        if not _is_as_staged(tx, call.caller.claim.id, change):
            fault = f'The skill "{args["name"]}" has changed since the call was staged, so nothing was done.'
            raise ToolError(f"{fault} The agent has to load it and propose its change anew.")
        change.write()
    return f"Wrote {change.shown}. The skill is active."


def preview(instance: Instance, proposal: dict[str, Any]) -> DiffPreview:
    args, note = proposal["args"], "Only the call's own text is shown."
    if proposal["status"] == "pending":
        try:
            change = Change.of(instance, proposal["agent"], args)
        except StellwerkError as error:
            note = f"This call would fail. {error}"
        else:
            with instance.db.reading() as connection:
                if _is_as_staged(connection, proposal["id"], change):
                    before, after = map(instance.scrubber.text, (change.before, change.after))
                    return DiffPreview.between(change.shown, before, after, _note(change))
            note = "The skill has changed since, so this call would fail."
    file = f"agents/{proposal['agent']}/skills/{args['name']}/{SKILL_FILE}"
    return DiffPreview.between(file, "", _text("", args["name"], args), note)


def _note(change: Change) -> str | None:
    if change.base is None:
        return f"A new skill. {change.shelf.agent} will follow it as your own instruction."
    return None if change.base.agent else f"A copy for {change.shelf.agent} alone. Others keep {change.base.path}."
