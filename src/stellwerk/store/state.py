"""Small named facts that all processes share, such as the halt switch."""

from typing import Any

from sqlalchemy import Connection, bindparam, select

from stellwerk.store.tables import state

_GET = select(state.c.value).where(state.c.key == bindparam("key"))


def get(connection: Connection, key: str) -> Any:
    return connection.scalar(_GET, {"key": key})


def put(tx: Connection, key: str, value: Any) -> None:
    """None removes the key."""
    tx.execute(state.delete().where(state.c.key == key))
    if value is not None:
        tx.execute(state.insert().values(key=key, value=value))
