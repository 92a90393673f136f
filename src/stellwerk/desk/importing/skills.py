"""Finding skills, and what each says that it needs."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from stellwerk.base.errors import FileError
from stellwerk.desk.importing import needs
from stellwerk.desk.importing.description import Item, Skill
from stellwerk.desk.importing.folder import MAX_FILE_BYTES, Folder, listed, parse_json5, parse_yaml, table

_SYSTEMS = {"macos": "darwin", "windows": "win32"}
_SCRIPTS = (".sh", ".py", ".js", ".mjs", ".ts")


def skills(folder: Folder, roots: Iterable[Path], is_on: Callable[[str], bool]) -> list[Skill]:
    """Of two with one name, that of the earlier root counts."""
    found: dict[str, Skill] = {}
    for path in (path for root in roots for path in _below(folder, root)):
        with folder.attempt("skill", folder.name(path.parent)):
            if not (text := folder.text(path)).strip():
                raise ValueError(f"{folder.name(path)} is empty or cannot be read.")
            head = _head(text)
            if (name := str(head.get("name") or path.parent.name)) in found:
                continue
            found[name] = skill = Skill(Item("skill", name), {}, set(), needs.named_in(text))
            if not is_on(name):
                skill.item.remark("needs_step", "It was switched off.", f"Run: stellwerk skill add {path.parent}")
                continue
            _take_files(folder, path.parent, skill)
            with suppress(ValueError):  # metadata is free in form
                _judge(skill, head)
    return list(found.values())


def _below(folder: Folder, path: Path, depth: int = 6) -> Iterator[Path]:
    if folder.has(path) and (own := [each for each in (path / "SKILL.md", path / "skill.md") if os.path.lexists(each)]):
        yield from filter(folder.has, own[:1])
    elif depth:
        for child in filter(Path.is_dir, folder.children(path)):
            yield from _below(folder, child, depth - 1)


def _head(text: str) -> dict[str, Any]:
    """Whether a skill can be used is for its installation to say."""
    with suppress(FileError, ValueError):
        if found := re.match(r"\s*---[ \t]*\n(.*?)\n---", text, re.S):
            head = table(parse_yaml(found[1], ""))
            written = head.get("metadata")
            return head | {"metadata": parse_json5(written, "")} if isinstance(written, str) else head
    return {}


def _take_files(folder: Folder, root: Path, skill: Skill) -> None:
    for file in folder.files(root):
        name, info = file.relative_to(root).as_posix(), file.stat()
        if info.st_size > MAX_FILE_BYTES:
            skill.item.remark("needs_step", f"Its file {name} is too large to take.", "Copy it if it is needed.")
            continue
        skill.files[name] = file.read_bytes()
        if info.st_mode & 0o100:
            skill.executable.add(name)
        if name.startswith("scripts/") and name.endswith(_SCRIPTS):
            skill.needs.add("shell")


def _judge(skill: Skill, head: dict[str, Any]) -> None:
    metadata = table(head, "metadata")
    own = next((table(metadata, key) for key in ("openclaw", "clawdbot", "moltbot", "hermes") if key in metadata), {})
    requires, before = table(own, "requires"), table(head, "prerequisites")
    programs = list(map(str, listed(requires.get("bins")) + listed(before.get("commands"))))
    choices = list(map(str, listed(requires.get("anyBins"))))
    skill.needs |= needs.toolsets(listed(own.get("requires_toolsets")) + listed(own.get("requires_tools")))
    if programs or choices:
        skill.needs.add("shell")
    missing = [name for name in programs if not shutil.which(name)]
    if missing := missing + ([] if any(map(shutil.which, choices)) else choices[:1]):
        skill.item.remark("needs_step", f"It needs programs that are missing: {', '.join(missing)}.", "Install them.")
    variables = listed(requires.get("env")) + listed(before.get("env_vars"))
    variables += listed(head.get("required_environment_variables"))
    if names := [str(each.get("name") if isinstance(each, dict) else each) for each in variables]:
        reason = f"It expects the variables {', '.join(names)}, and a skill is given no secrets."
        skill.item.remark("needs_step", reason, "Reach that service through an MCP server.")
    systems = [_SYSTEMS.get(str(name).lower(), str(name)) for name in listed(own.get("os") or head.get("platforms"))]
    if systems and sys.platform not in systems:
        skill.item.remark("cannot_run", f"It is for {', '.join(systems)} only.")
