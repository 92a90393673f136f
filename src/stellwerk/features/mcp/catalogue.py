"""What each server lists, beside what the owner has accepted. Only accepted words ever reach a model."""

import hashlib
import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, TypedDict

from sqlalchemy import Connection

from stellwerk.base.text import shorten
from stellwerk.brakes.instance import Instance
from stellwerk.features.mcp.settings import toolset_name
from stellwerk.store import state

DOWN, CHANGED = "mcp_down", "mcp_changed"  # kinds of alerts
_LONGEST_NAME = 64  # that all providers take


class Definition(TypedDict):
    description: str
    schema: dict[str, Any]
    hint: str | None  # the effect that the server claims
    defect: str | None


Listing = dict[str, Definition]


def same(one: Definition | None, other: Definition | None) -> bool:
    if one is None or other is None:
        return one is other
    return (one["description"], one["schema"]) == (other["description"], other["schema"])


@dataclass(frozen=True)
class Catalogue:
    listed: Listing = field(default_factory=dict)
    accepted: Listing = field(default_factory=dict)

    def changes(self) -> dict[str, str]:
        """By tool: new, changed or gone."""
        return {
            name: "new" if name not in self.accepted else "gone" if name not in self.listed else "changed"
            for name in sorted({*self.listed, *self.accepted})
            if not same(self.listed.get(name), self.accepted.get(name))
        }

    def public_names(self, server: str) -> dict[str, str]:
        """Names that every provider takes. One that had to be cut, or that is not unique, ends in a digest."""
        prefix = f"{toolset_name(server)}__"
        plain = {name: prefix + re.sub(r"[^A-Za-z0-9_-]", "_", name) for name in self.accepted | self.listed}
        accepted = Counter(plain[name].lower() for name in self.accepted)
        names = {}
        for name, public in plain.items():
            clashes = accepted[public.lower()] > (name in self.accepted) and public != prefix + name.lower()
            digest = hashlib.sha256(ascii(name).encode()).hexdigest()[:6]
            names[name] = (
                f"{public[: _LONGEST_NAME - 7]}_{digest}" if clashes or len(public) > _LONGEST_NAME else public
            )
        return names


def version(connection: Connection, server: str) -> str | None:
    """Changes with the catalogue, and is much cheaper to read."""
    return state.get(connection, f"mcp.version:{server}")


def read(connection: Connection, server: str) -> Catalogue:
    return Catalogue(**state.get(connection, f"mcp.catalogue:{server}") or {})


def write(instance: Instance, tx: Connection, server: str, catalogue: Catalogue | None) -> None:
    """Store or forget a catalogue. One alert stands for as long as it differs from what was accepted."""
    stored = catalogue and vars(catalogue)
    state.put(tx, f"mcp.catalogue:{server}", stored)
    state.put(tx, f"mcp.version:{server}", stored and _digest(stored))
    if catalogue and (changes := catalogue.changes()):
        what = shorten(", ".join(f"{name} ({change})" for name, change in changes.items()), 300)
        text = (
            f"The MCP server {server} has changed its tools: {what}. Until you confirm version "
            f"{_digest(catalogue.listed)[:6]}, a changed tool keeps its old description and counts as irreversible, "
            f"and a new one is not offered. Read the changes with: stellwerk mcp confirm {server}"
        )
        instance.alerts.report(tx, CHANGED, server, text, lasting=True)
    else:
        instance.alerts.resolve(tx, CHANGED, server)


def take_in(instance: Instance, server: str, listed: Listing) -> None:
    """Record what a server lists now. Its first list is accepted, since the owner has just chosen the server."""
    with instance.db.reading() as connection:
        if version(connection, server) and read(connection, server).listed == listed:
            return
    with instance.db.transaction() as tx:
        known = read(tx, server)
        write(instance, tx, server, Catalogue(listed, known.accepted if version(tx, server) else listed))


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
