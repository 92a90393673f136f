"""The audit log: append-only by trigger, and hash-chained.

Chain version 1: `digest` is the SHA-256 of salt and payload. `hash` is the SHA-256 of a compact JSON array of the
previous hash and the CHAINED columns. So a payload can be erased, with its salt, and the chain still verifies.
"""

import hashlib
import json
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from stellwerk.base.clock import Clock
from stellwerk.base.errors import StellwerkError
from stellwerk.brakes.scrub import Scrubber
from stellwerk.store.prepared import Prepared
from stellwerk.store.tables import audit_log, runs

VERSION = 1
SHOWN = ("seq", "at", "kind", "actor", "model", "run", "parent_run", "root_run", "tool", "decision", "status")
CHAINED = ("version", *SHOWN, "digest")
GENESIS = "0" * 64
ERASURE = "audit.erased"

_HEAD = Prepared(select(audit_log.c.seq, audit_log.c.hash).order_by(audit_log.c.seq.desc()).limit(1))
_APPEND = Prepared.insert(audit_log, " ".join(audit_log.c.keys()))


@dataclass(frozen=True)
class Stamp:
    """Who acted, as the engine knows it."""

    actor: str
    model: str | None = None
    run: str | None = None
    parent_run: str | None = None
    root_run: str | None = None


ENGINE = Stamp("engine")


@dataclass(frozen=True)
class Verification:
    entries: int
    head: str
    fault: str | None = None
    broken_at: int | None = None


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _link(previous: str, entry: Mapping[Any, Any]) -> str:
    return _sha256(json.dumps([previous, *(entry[name] for name in CHAINED)], separators=(",", ":"), default=repr))


class Audit:
    def __init__(self, clock: Clock, scrubber: Scrubber) -> None:
        self._clock = clock
        self._scrubber = scrubber

    def append(
        self,
        tx: Connection,
        kind: str,
        stamp: Stamp,
        *,
        tool: str | None = None,
        decision: str | None = None,
        status: str | None = None,
        **payload: Any,
    ) -> int:
        """Add an entry in the transaction of the change that it records. Returns its number."""
        last, previous = _HEAD(tx).fetchone() or (0, GENESIS)
        given = self._scrubber.data({key: value for key, value in payload.items() if value is not None})
        text, salt = json.dumps(given, ensure_ascii=False, separators=(",", ":")), secrets.token_hex(16)
        entry = vars(stamp) | {
            "seq": last + 1,
            "version": VERSION,
            "at": self._clock().isoformat(timespec="microseconds"),
            "kind": kind,
            "tool": tool,
            "decision": decision,
            "status": status,
            "payload": text,
            "salt": salt,
            "digest": _sha256(salt + text),
        }
        _APPEND(tx, entry | {"hash": _link(previous, entry)})
        return int(last) + 1

    def erase(self, tx: Connection, seq: int, person: str, reason: str) -> None:
        """Remove an entry's payload and salt, and say so in a new entry."""
        entry = tx.execute(select(audit_log).where(audit_log.c.seq == seq)).first()
        if entry is None or entry.payload is None or entry.kind == ERASURE:
            fault = (
                "does not exist"
                if entry is None
                else "is erased already"
                if entry.payload is None
                else "records an erasure"
            )
            raise StellwerkError(f"Entry {seq} {fault}. Nothing was erased.")
        tx.execute(audit_log.update().where(audit_log.c.seq == seq).values(payload=None, salt=None))
        self.append(tx, ERASURE, Stamp(person), entry=seq, reason=reason or None)


def verify(connection: Connection, earlier_head: str | None = None) -> Verification:
    """Walk the whole chain as a stream. With a hash noted earlier, a cut-off or rewritten tail shows too."""
    count, previous = 0, GENESIS
    erased: set[int] = set()  # until the record of their erasure comes by
    head_found = earlier_head in (None, GENESIS)
    rows = connection.execute(select(audit_log).order_by(audit_log.c.seq).execution_options(yield_per=1000))
    for entry in rows.mappings():
        if fault := _fault(entry, count + 1, previous):
            return Verification(count, previous, f"Entry {count + 1} {fault}.", count + 1)
        count, previous = count + 1, entry["hash"]
        head_found = head_found or previous == earlier_head
        if entry["payload"] is None:
            erased.add(count)
        elif entry["kind"] == ERASURE:
            erased.discard(json.loads(entry["payload"])["entry"])
    if erased:
        return Verification(count, previous, f"Entry {min(erased)} was erased without a record of that.", min(erased))
    if not head_found:
        return Verification(count, previous, "No entry has the given hash: the log was cut off or rewritten.")
    return Verification(count, previous)


def _fault(entry: Mapping[Any, Any], seq: int, previous: str) -> str | None:
    if entry["seq"] != seq:
        return "is missing"
    if entry["hash"] != _link(previous, entry):
        return "was changed or moved: its hash does not fit"
    if entry["payload"] is not None and entry["digest"] != _sha256(f"{entry['salt']}{entry['payload']}"):
        return "was changed: its payload does not fit its digest"
    return None


def in_chain_of(run: str) -> ColumnElement[bool]:
    """The entries of every run that shares this run's root."""
    root = select(runs.c.root_run).filter_by(id=run.strip().lower()).scalar_subquery()
    return audit_log.c.run.in_(select(runs.c.id).where(runs.c.root_run == root))


def entries(
    connection: Connection, *, run: str | None = None, root: str | None = None, last: int | None = None
) -> Iterator[dict[str, Any]]:
    """Entries in the order of the chain, as the public JSON."""
    query = select(audit_log).where(*([audit_log.c.run == run] if run else []), *([in_chain_of(root)] if root else []))
    if last is not None:
        newest = query.order_by(audit_log.c.seq.desc()).limit(last).subquery()
        query = select(newest)
    ordered = query.order_by(query.selected_columns.seq).execution_options(yield_per=1000)
    yield from map(public, connection.execute(ordered).mappings())


def public(entry: Mapping[Any, Any]) -> dict[str, Any]:
    detail = json.loads(entry["payload"] or "{}")
    shown = {name: entry[name] for name in SHOWN}
    proof = {name: entry[name] for name in ("version", "salt", "digest", "hash")}
    return shown | {"args": detail.pop("args", None), "detail": detail, "erased": entry["payload"] is None} | proof
