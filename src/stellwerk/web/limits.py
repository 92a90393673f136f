"""Starlette refuses a body that is too large in plain text. This makes that an error like any other."""

from fastapi import HTTPException, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stellwerk.web import errors
from stellwerk.web.guard import HEADERS


def stating_limits(app: ASGIApp) -> ASGIApp:
    """It goes around the whole app, because the limit is enforced outside any middleware that can be added."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        refused = False

        async def explained(message: Message) -> None:
            nonlocal refused
            if message["type"] == "http.response.start" and message["status"] == 413:
                refused = True
                response = await errors.explain(Request(scope), HTTPException(413, headers=HEADERS))
                await response(scope, receive, send)
            elif not refused:
                await send(message)

        await app(scope, receive, explained)

    return wrapped
