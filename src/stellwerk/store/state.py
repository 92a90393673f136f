"""Small named facts that all processes share, such as the halt switch."""

import json
from typing import Any

from sqlalchemy import Connection, Text, bindparam, cast, select

from stellwerk.store.prepared import Prepared
from stellwerk.store.tables import state

_GET = Prepared(select(cast(state.c.value, Text)).where(state.c.key == bindparam("key")))


def get(connection: Connection, key: str) -> Any:
    row = _GET(connection, {"key": key}).fetchone()
    return row and json.loads(row[0])


def put(tx: Connection, key: str, value: Any) -> None:
    """None removes the key."""
    tx.execute(state.delete().where(state.c.key == key))
    if value is not None:
        tx.execute(state.insert().values(key=key, value=value))
