"""The format of a backup, version 1. docs/backup.md describes it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import quote

from pydantic import AwareDatetime, BaseModel, Field

FORMAT = 1
MANIFEST = "manifest.json"
INDEX = "files.jsonl"
MOST_ENTRIES = 1_000_000
CHUNK = 1 << 20

Size = Annotated[int, Field(ge=0)]
Hex = Annotated[str, Field(pattern=r"^([0-9a-f]{2}){12,32}$")]

_UNPORTABLE = re.compile('[%\\\\:*?"<>|\x00-\x1f\x7f\ud800-\udfff]|[. ](?=/|$)')


class Entry(BaseModel):
    """A line of the index."""

    path: str
    type: Literal["file", "folder", "link"]
    mode: Annotated[int, Field(ge=0, le=0o777)]
    mtime_ns: Annotated[int, Field(gt=-(2**63), lt=2**63)]
    size: Size = 0
    sha256: str = ""  # of the bytes as they are stored
    target: str = ""  # of a link
    nonce: Hex | None = None  # these two only if it is sealed
    tag: Hex | None = None

    @property
    def member(self) -> str:
        """Its name in the ZIP, which any system can unpack."""
        name = _UNPORTABLE.sub(lambda found: _escaped(found[0]), self.path)
        return f"{'sealed' if self.nonce else 'home'}/{name}"


def _escaped(sign: str) -> str:
    return "%2E" if sign == "." else quote(sign, safe="", errors="surrogatepass")


class Seal(BaseModel):
    salt: Hex
    check: Hex  # tells a wrong passphrase from damage
    index: Hex  # ties the index, and so every file, to the passphrase


class Contents(BaseModel):
    """Of the database."""

    schema_version: str
    audit_entries: int
    audit_head: str
    audit_fault: str | None


class Manifest(BaseModel):
    format: int = FORMAT
    name: str  # of the file as it was made. Rotation leaves a renamed one alone
    kind: str
    created_at: AwareDatetime
    version: str
    instance_id: str
    database: Contents
    files: Size
    bytes: Size
    index_sha256: str
    seal: Seal | None
    secret_names: list[str]
    notes: list[str]  # what is left out or doubtful

    def public(self, path: Path) -> dict[str, Any]:
        own = self.model_dump(exclude={"name", "database", "index_sha256", "seal"})
        place = {"name": path.name, "path": str(path), "size": path.stat().st_size}
        return place | own | self.database.model_dump() | {"secrets": self.seal is not None}


def some(names: Sequence[str], most: int = 10) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)
