"""The id by which the outside tells instances apart. A backup and a mirror carry it along."""

from sqlalchemy import Connection

from stellwerk.base.ids import new_id
from stellwerk.store import state
from stellwerk.store.database import Database

_KEY = "instance_id"


def instance_id(db: Database) -> str:
    """It is made when it is first asked for."""
    with db.reading() as connection:
        if known := state.get(connection, _KEY):
            return known
    with db.transaction() as tx:
        return instance_id_in(tx)


def known_id(connection: Connection) -> str | None:
    return state.get(connection, _KEY)


def instance_id_in(tx: Connection) -> str:
    if not (known := state.get(tx, _KEY)):
        known = renew(tx)
    return known


def renew(tx: Connection) -> str:
    """For a copy of a home that goes its own way."""
    state.put(tx, _KEY, id := new_id("i-", 12))
    return id
