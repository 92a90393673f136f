"""Each route takes one of `Viewer`, `Member`, `Admin` and `Owner`, which checks the role and gives it a desk."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from stellwerk.desk import Desk
from stellwerk.features.access import Role
from stellwerk.web.live import Live

_BEARER = HTTPBearer(auto_error=False, description="From `stellwerk token create`, or from the console.")


@dataclass(frozen=True)
class Needs:
    role: Role
    opens_secrets: bool = True

    def __call__(self, request: Request, _: Annotated[object, Depends(_BEARER)]) -> Desk:
        desk = Desk(request.app.state.app, request.state.who)
        desk.require(self.role, "This")
        if self.opens_secrets:  # a reply could not be scrubbed without them
            desk.instance.config.open_secrets()
        return desk


Viewer = Annotated[Desk, Depends(Needs("viewer"))]
Member = Annotated[Desk, Depends(Needs("member"))]
Admin = Annotated[Desk, Depends(Needs("admin"))]
Owner = Annotated[Desk, Depends(Needs("owner"))]


async def _live(request: Request) -> Live:
    return request.app.state.live


LiveFeed = Annotated[Live, Depends(_live)]
