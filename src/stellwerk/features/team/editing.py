"""A change to an agent's words that another agent proposes. The front matter is never touched."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from stellwerk.base import frontmatter
from stellwerk.base.agents import Agent
from stellwerk.base.files import read_edited, signature, write_atomic
from stellwerk.brakes.freezing import digest_of
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.previews import DiffPreview
from stellwerk.brakes.scrub import MASK
from stellwerk.brakes.tools import Call, ToolError
from stellwerk.engine import versions

_FILES = {"identity": "AGENT.md", "soul": "SOUL.md"}
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f]")


@dataclass(frozen=True)
class Edit:
    before: Agent
    after: Agent

    @classmethod
    def of(cls, instance: Instance, args: Mapping[str, Any]) -> "Edit":
        before = instance.agent(args["agent"].strip())
        words = {key: re.sub(r"\r\n?", "\n", args[key]).strip() for key in _FILES if args.get(key) is not None}
        return cls(before, replace(before, **words))  # type: ignore[arg-type]

    @classmethod
    def proposed_by(cls, call: Call, args: Mapping[str, Any]) -> "Edit":
        """Raises if the call cannot be carried out."""
        edit = cls.of(call.instance, args)
        old, new = (versions.as_text(each.identity, each.soul) for each in (edit.before, edit.after))
        if edit.before.name == call.caller.agent.name:
            raise ToolError("You cannot change yourself. Ask @human.")
        if old == new:
            raise ToolError("That would change nothing. Give a new identity or a new soul.")
        if not edit.after.identity or _CONTROL.search(new):
            raise ToolError("The identity must be text, and neither it nor the soul may hold control characters.")
        if MASK in new and call.instance.scrubber.finds(old):
            raise ToolError(f"Its text holds a secret, shown as {MASK}, which this would destroy. Ask @human.")
        return edit

    def carry_out(self, call: Call, reason: str) -> str:
        instance, name = call.instance, self.before.name
        with call.transaction() as tx:
            versions.note(instance, tx, self.before)
            if self.after.identity != self.before.identity:
                path, file = instance.home.agents / name / "AGENT.md", f"agents/{name}/AGENT.md"
                stamp, text = signature(path), read_edited(path, file).text
                text = frontmatter.with_body(text, file, self.after.identity)
                if not write_atomic(path, text.encode(), unless_changed=stamp):
                    raise ToolError(f"{file} was saved by someone else just now, so nothing was done.")
            if self.after.soul != self.before.soul:
                write_atomic(instance.home.agents / name / "SOUL.md", f"{self.after.soul}\n".encode())
            author = f"agent:{call.caller.agent.name}"
            versions.note(instance, tx, instance.agent(name), author, reason, call.caller.claim.id)
            instance.audit.append(tx, "agent.edited", replace(call.caller.stamp, actor=author), agent=name)
        return f"{name} is changed. A person can roll that back."


def present_state(call: Call, args: Mapping[str, Any]) -> dict[str, str | None]:
    return _state(call.instance, args)


def _state(instance: Instance, args: Mapping[str, Any]) -> dict[str, str | None]:
    name = instance.agent(args["agent"].strip()).name
    files = (f"agents/{name}/{file}" for key, file in _FILES.items() if args.get(key) is not None)
    return {file: digest_of((instance.home.root / file).resolve()) for file in files}


def preview(instance: Instance, proposal: dict[str, Any]) -> DiffPreview:
    args, edit = proposal["args"], Edit.of(instance, proposal["args"])
    old, new = (
        instance.scrubber.text(versions.as_text(each.identity, each.soul)) for each in (edit.before, edit.after)
    )
    note = args.get("reason") and f"Its reason: {args['reason']}"
    if proposal["status"] != "pending":
        old, new = "", versions.as_text(args.get("identity") or "", args.get("soul") or "")
    elif _state(instance, args) != {file["path"]: file["sha256"] for file in proposal["files"]}:
        note = "The agent has changed since, so this call would fail."
    return DiffPreview.between(f"agents/{edit.before.name}", old, new, note or None)
