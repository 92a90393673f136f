"""`mirror_instances`: how far each instance has come. Its row commits with the rows that it counts."""

import json
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Any

from stellwerk.features.mirror.layout import FORMAT
from stellwerk.features.mirror.server import MirrorError, Server

_JSON = ("filling", "holding", "counters")


@dataclass
class Mark:
    instance_id: str
    name: str  # the machine and the home, for people
    schema_version: str
    watermark: int  # the last note of the outbox that the rows reflect
    stamp: str  # new with each commit, and known only to the home that made it
    format: int = FORMAT
    synced_at: datetime | None = None  # None until the rows have first been whole
    audit_entries: int = 0
    filling: list[Any] | None = None  # until then: the table and the key up to which they are copied
    holding: list[str] = field(default_factory=list)  # the tables with any rows, to notice one that was emptied
    counters: dict[str, int] = field(default_factory=dict)

    def save(self, server: Server) -> None:
        row = asdict(self) | {name: json.dumps(getattr(self, name)) for name in _JSON}
        row["synced_at"] = self.synced_at and self.synced_at.astimezone(UTC).replace(tzinfo=None)
        server.ask(f"REPLACE INTO mirror_instances ({', '.join(row)}) VALUES {server.literal(list(row.values()))}")

    def require_known_format(self) -> None:
        if self.format > FORMAT:
            raise MirrorError(
                f"A newer Stellwerk wrote {self.instance_id} to the mirror: it has format {self.format}, and this "
                f"release knows up to {FORMAT}. Upgrade Stellwerk. Nothing was changed."
            )


def marks(server: Server) -> dict[str, Mark]:
    names, found = [each.name for each in fields(Mark)], {}
    for values in server.ask(f"SELECT {', '.join(names)} FROM mirror_instances ORDER BY instance_id"):
        row = dict(zip(names, values, strict=True))
        row |= {name: json.loads(row[name]) for name in _JSON}
        row["synced_at"] = row["synced_at"] and row["synced_at"].replace(tzinfo=UTC)
        found[row["instance_id"]] = Mark(**row)
    return found
