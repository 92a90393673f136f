"""SKILL.md in the Agent Skills format. What bends the specification loads with a warning."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from stellwerk.base import frontmatter
from stellwerk.base.errors import FileError
from stellwerk.base.schema import plain_word
from stellwerk.base.text import shorten

SKILL_FILE = "SKILL.md"
MAX_NAME, MAX_DESCRIPTION, _MAX_COMPATIBILITY = 64, 1024, 500
NAME_RULE = f"at most {MAX_NAME} lower-case letters and digits, with single hyphens between them"
_MANUAL = "disable_model_invocation"
_KEYS = frozenset({"name", "description", "license", "compatibility", "metadata", "allowed_tools", _MANUAL})
_REMEDY = 'Start the file with the lines "---", "name: ...", "description: ..." and "---".'


@dataclass(frozen=True)
class Content:
    name: str
    description: str = ""
    body: str = ""
    warnings: tuple[str, ...] = ()
    listed: bool = True  # else agents are not told of it


def is_valid_name(name: str) -> bool:
    return len(name) <= MAX_NAME and name == name.lower() and bool(re.fullmatch(r"[^\W_]+(-[^\W_]+)*", name))


def parse(text: str, file: str, folder: str) -> Content:
    """`folder` is the name of the folder that holds the file."""
    document, quoted = _read(text, file)
    data = {plain_word(key): value for key, value in document.data.items()}
    if not data:
        raise FileError(file, 1, f"it has no front matter. {_REMEDY}")
    if not isinstance(description := data.get("description") or "", str):
        raise FileError(file, document.find_line(["description"]), "the description is not text. Put it in quotes.")
    if not (description := " ".join(description.split())):
        raise FileError(file, 1, 'it has no description. Add "description:" with what it does and when to use it.')
    name, warnings = _name(data.get("name"), unicodedata.normalize("NFC", folder))
    warnings += _bends(data, description) + ["Its front matter is not valid YAML without quotes. Add them."] * quoted
    if unknown := [key for key in document.data if plain_word(key) not in _KEYS]:
        warnings.append(f'Not in the specification, and ignored: {shorten(", ".join(unknown), 200)}. Use "metadata".')
    listed = str(data.get(_MANUAL)).lower() not in ("true", "yes", "on", "1")
    return Content(name, description, document.body, tuple(warnings), listed)


def revised(text: str, file: str, name: str, description: str, body: str) -> str:
    """The text with these three. All other front matter stays, unless it cannot be read at all."""
    try:
        quoted = _read(text, file)[1]
    except FileError:
        text, quoted = "", False
    head = frontmatter.with_body(frontmatter.with_quotes(text, file) if quoted else text, file, "")
    head = frontmatter.with_values(head, file, {"name": name, "description": description})
    return frontmatter.with_body(head, file, body)


def _read(text: str, file: str) -> tuple[frontmatter.Document, bool]:
    """Other programs accept "description: Use when: ...", which YAML does not."""
    try:
        return frontmatter.parse(text, file, ("name", "description")), False
    except FileError:
        with suppress(FileError):
            return frontmatter.parse(frontmatter.with_quotes(text, file), file, ("name", "description")), True
        raise


def _name(given: object, folder: str) -> tuple[str, list[str]]:
    name = unicodedata.normalize("NFC", " ".join(given.split())) if isinstance(given, str) else ""
    if not (name.strip(".") and name.isprintable() and len(name) <= 200 and not re.search(r"[/\\]", name)):
        return folder, [f'It has no {"usable " * bool(given)}name, so it has its folder\'s. Set "name: {folder}".']
    warnings = [] if is_valid_name(name) else [f'The name "{name}" should be {NAME_RULE}.']
    return name, warnings + [f'The name "{name}" differs from the folder "{folder}". Rename one.'] * (name != folder)


def _bends(data: dict[str, Any], description: str) -> list[str]:
    limits = {
        "description": (description, MAX_DESCRIPTION),
        "compatibility": (str(data.get("compatibility")), _MAX_COMPATIBILITY),
    }
    warnings = [
        f"The {key} has {len(text):,} characters, and the specification allows {most:,}. Shorten it."
        for key, (text, most) in limits.items()
        if len(text) > most
    ]
    if not isinstance(data.get("metadata") or {}, dict):
        warnings.append('"metadata" should hold keys with values.')
    if data.get("allowed_tools"):
        warnings.append('"allowed-tools" grants nothing here. Only policy rules and grants do.')
    return warnings
