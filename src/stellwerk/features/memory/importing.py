"""Reading files of memories, queries and past messages. A fault anywhere means that nothing is taken."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from stellwerk.base.errors import FileError, UsageError, suggest
from stellwerk.base.files import read_edited
from stellwerk.base.schema import plain_word
from stellwerk.base.text import shorten
from stellwerk.features.memory.entries import Memory

MAX_BYTES = 200_000_000
_ROLES = {
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "ai": "assistant",
    "model": "assistant",
    "bot": "assistant",
}
_ROLES |= {"system": "system", "developer": "system", "tool": "result", "function": "result"}


def _records(path: Path, example: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """JSON Lines, or one JSON array. Each object comes with its place in the file."""
    text = read_edited(path, str(path), MAX_BYTES).text
    whole = text.lstrip().startswith("[")
    for number, part in enumerate([text] if whole else re.split(r"\r\n?|\n", text), 1):
        try:
            values = json.loads(part) if whole else [json.loads(part)] if part.strip() else []
        except (ValueError, RecursionError) as error:
            line = getattr(error, "lineno", 1) if whole else number
            raise FileError(
                str(path),
                line,
                f"this is not valid JSON: {getattr(error, 'msg', 'it is nested too deeply')}. Write {example}.",
            ) from None
        for index, value in enumerate(values, 1):
            place = f"{path}, {f'item {index}' if whole else f'line {number}'}"
            if not isinstance(value, dict):
                raise UsageError(f"{place}: this should be an object. Write {example}.")
            yield place, {plain_word(key): item for key, item in value.items()}


def read_memories(path: Path, scope: str) -> list[Memory]:
    found = []
    for place, record in _records(path, 'one {"text": "...", "key": "..."} a line'):
        text, key, importance = record.get("text"), record.get("key"), record.get("importance")
        if not isinstance(text, str):
            raise UsageError(f'{place}: "text" is missing, or is not text. Nothing was imported.')
        try:
            found.append(
                Memory(text, None if key is None else str(key), scope, 0.5 if importance is None else float(importance))
            )
        except (UsageError, ValueError, TypeError) as error:
            fault = error if isinstance(error, UsageError) else "The importance should be a number between 0 and 1."
            raise UsageError(f"{place}: {fault} Nothing was imported.") from None
    return found


def read_queries(path: Path) -> list[str]:
    """An empty line asks nothing, and gets no answer."""
    return [
        line.strip() for line in re.split(r"\r\n?|\n", read_edited(path, str(path), MAX_BYTES).text) if line.strip()
    ]


def read_messages(path: Path) -> list[tuple[str, str]]:
    """Roles and texts. Of content in parts, each part that is not text is kept as JSON."""
    found = []
    for place, record in _records(path, '[{"role": "user", "content": "..."}]'):
        role, content = plain_word(str(record.get("role", ""))), record.get("content")
        if role not in _ROLES or "content" not in record:
            fault = (
                f'"{shorten(role, 40)}" is not a role. {suggest(role, _ROLES)}'
                if "content" in record
                else '"content" is missing.'
            )
            raise UsageError(f"{place}: {fault} Nothing was imported.")
        parts = (
            part.get("text", part) if isinstance(part, dict) else part
            for part in (content if isinstance(content, list) else [content])
        )
        texts = (
            part if isinstance(part, str) else json.dumps(part, ensure_ascii=False)
            for part in parts
            if part is not None
        )
        found.append((_ROLES[role], "\n".join(texts)))
    return found
