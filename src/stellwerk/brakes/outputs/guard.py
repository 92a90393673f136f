"""The register shares the transactions of calls, approvals and runs. None of them may fail because of it."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from sqlalchemy import Connection

from stellwerk.base.crashes import crashed
from stellwerk.base.errors import describe
from stellwerk.brakes.instance import Instance

P = ParamSpec("P")
Write = Callable[Concatenate[Instance, Connection, P], None]


def guarded(write: Write[P]) -> Write[P]:
    """A write that fails is taken back by itself, and a person is told."""

    @wraps(write)
    def attempt(instance: Instance, tx: Connection, /, *args: P.args, **more: P.kwargs) -> None:
        try:
            with tx.begin_nested():
                write(instance, tx, *args, **more)
        except Exception as error:  # noqa: BLE001 - the fault becomes an alert
            crashed("results", error)
            text = f"The figures under Results may be incomplete: an entry could not be written. {describe(error):.300}"
            instance.alerts.report(tx, "results", "register", text)

    return attempt
