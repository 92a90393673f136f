"""Freezing the files that a call names, so that what was approved is what runs."""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, select

from stellwerk.base.text import spell_size
from stellwerk.base.workspace import MAX_FILE_BYTES, Workspace
from stellwerk.brakes.tools import Call, Tool, ToolError
from stellwerk.store.tables import blobs


@dataclass
class Frozen:
    attached: dict[str, bytes] = field(default_factory=dict)
    digests: dict[str, str | None] = field(default_factory=dict)  # None where no file is


def digest_of(path: Path) -> str | None:
    """A digest of a file, a link or a whole folder. None if nothing is there."""
    if path.is_symlink():
        return hashlib.sha256(b"link\0" + os.fsencode(os.readlink(path))).hexdigest()
    if path.is_dir():
        listing = [(entry.name, digest_of(entry)) for entry in sorted(path.iterdir())]
        return hashlib.sha256(b"folder\0" + ascii(listing).encode()).hexdigest()
    if path.is_file():
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    return "special" if path.exists() else None


def paths(args: Mapping[str, Any], names: Sequence[str]) -> Iterator[str]:
    for name in names:
        value = args.get(name) or ()
        yield from [value] if isinstance(value, str) else value


def attach(tool: Tool, args: Mapping[str, Any], workspace: Workspace, known: Mapping[str, bytes]) -> Frozen:
    """Read the files that go with a call, but for those whose content is known."""
    frozen = Frozen()
    for path in paths(args, tool.attaches):
        frozen.attached[path] = content = known[path] if path in known else workspace.locate(path).read()
        frozen.digests[path] = hashlib.sha256(content).hexdigest()
        if sum(map(len, frozen.attached.values())) > MAX_FILE_BYTES:
            raise ToolError(f"The files together are larger than the limit of {spell_size(MAX_FILE_BYTES)}.")
    return frozen


def pin(tool: Tool, args: Mapping[str, Any], call: Call) -> dict[str, str | None]:
    """The present state of what a call would act on."""
    files = {path: digest_of(call.workspace.locate(path).path) for path in paths(args, tool.pins)}
    return files | dict(tool.rests_on(call, args) if tool.rests_on else {})


def keep(tx: Connection, frozen: Frozen) -> None:
    for path, content in frozen.attached.items():
        digest = frozen.digests[path]
        if tx.scalar(select(blobs.c.digest).where(blobs.c.digest == digest)) is None:
            tx.execute(blobs.insert().values(digest=digest, content=content))


def thaw(connection: Connection, tool: Tool, args: Mapping[str, Any], digests: Mapping[str, Any]) -> dict[str, bytes]:
    """The attached files as they were staged."""
    contents: dict[str, Any] = {}
    for path in paths(args, tool.attaches):
        contents[path] = connection.scalar(select(blobs.c.content).where(blobs.c.digest == digests.get(path)))
        if contents[path] is None:
            raise ToolError(f'The content of "{path}" is no longer kept. Have the agent make the call anew.')
    return contents
