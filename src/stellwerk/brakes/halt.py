"""The emergency stop. It lives in the database, so it reaches every process and lasts across restarts."""

from datetime import datetime

from sqlalchemy import Connection

from stellwerk.brakes.audit import Audit, Stamp
from stellwerk.store import state

HALTED = "Stellwerk is halted. To go on: stellwerk resume"
_KEY = "halt"
_RESTORED = "restored_at"


def is_halted(connection: Connection) -> bool:
    return state.get(connection, _KEY) is not None


def set_halted(tx: Connection, audit: Audit, halted: bool, person: str) -> None:
    if is_halted(tx) != halted:
        state.put(tx, _KEY, {"by": person} if halted else None)
        audit.append(tx, "halted" if halted else "resumed", Stamp(person))


def set_restored(tx: Connection, at: datetime) -> None:
    state.put(tx, _RESTORED, at.isoformat())


def predates_restore(connection: Connection, moment: datetime) -> bool:
    """What arrived by then may have been dealt with by the instance that was lost."""
    return bool(at := state.get(connection, _RESTORED)) and moment <= datetime.fromisoformat(at)
