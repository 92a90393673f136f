"""What a person can do. The command line, the API and the pages all go through here, so they cannot differ."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection

from stellwerk.app import App
from stellwerk.base.errors import Forbidden
from stellwerk.brakes.audit import Stamp
from stellwerk.brakes.instance import Instance
from stellwerk.features.access import Role, reaches
from stellwerk.features.access.tokens import Identity


@dataclass(frozen=True)
class Desk:
    """One person at one home. Functions that take a desk block, unless they are async."""

    app: App
    who: Identity

    @property
    def instance(self) -> Instance:
        return self.app.instance

    @property
    def person(self) -> str:
        return self.who.actor

    def may(self, role: Role) -> bool:
        return reaches(self.who.role, role)

    def require(self, role: Role, what: str) -> None:
        if not self.may(role):
            raise Forbidden(f"{what} takes the role {role}, and yours is {self.who.role}.")

    def record(self, tx: Connection, kind: str, /, **payload: Any) -> None:
        self.instance.audit.append(tx, kind, Stamp(self.person), **payload)
