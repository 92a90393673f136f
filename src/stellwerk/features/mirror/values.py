"""Values in columns that suit a dashboard, and back again exactly.

A value that its column would not give back as it was, such as a time with another offset, is also kept in the row's
`mirror_exact`, as `shapes.packed` writes it.
"""

import hashlib
import json
import math
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from stellwerk.store.shapes import Shape

TEXT, BYTES, TIME, WHOLE, FLAG, NUMBER = "longtext", "longblob", "datetime", "bigint", "tinyint", "double"
# MySQL's own JSON type would reorder keys, so JSON is kept as text. The JSON functions take that as well.
_KINDS = {"BLOB": BYTES, "VARCHAR(32)": TIME, "INTEGER": WHOLE, "BIGINT": WHOLE, "BOOLEAN": FLAG}
_KINDS |= {"DOUBLE": NUMBER, "FLOAT": NUMBER, "REAL": NUMBER}


def kind_of(shape: Shape, column: str) -> str:
    """By MySQL's name for it."""
    return TIME if (shape.name, column) == ("audit_log", "at") else _KINDS.get(shape.columns[column], TEXT)


def row_key(key: Sequence[Any]) -> bytes:
    """Of a fixed size and free of any collation. Numbered rows keep their order."""
    if len(key) == 1 and isinstance(key[0], int):
        return (key[0] + 2**63).to_bytes(8)
    return hashlib.sha256(json.dumps(list(key)).encode()).digest()[:24]


def outward(kind: str, value: Any) -> Any:
    """The nearest that a column of this kind can hold."""
    if value is None:
        return None
    if kind == TEXT:
        return None if isinstance(value, bytes) else str(value)
    if kind == TIME and isinstance(value, str):
        with suppress(ValueError, OverflowError):
            time = datetime.fromisoformat(value)
            time = time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
            return time if time.year >= 1000 else None
    if isinstance(value, float):
        return value + 0.0 if kind == NUMBER and math.isfinite(value) else None
    if isinstance(value, int):
        return value if kind == WHOLE or (kind == FLAG and value in (0, 1)) else None
    return value if kind == BYTES and isinstance(value, bytes) else None


def inward(value: Any) -> Any:
    return value.replace(tzinfo=UTC).isoformat(timespec="microseconds") if isinstance(value, datetime) else value
