"""Pages go ahead of runs."""

from contextlib import ExitStack

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stellwerk.engine.pace import Pace
from stellwerk.web.areas import PAGES


def pages_first(app: ASGIApp, pace: Pace) -> ASGIApp:
    """Until their first byte, since a download lasts as long as its client likes."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            ahead.close()
            await send(message)

        with ExitStack() as ahead:
            if scope["method"] == "GET" and scope["path"].startswith(PAGES):
                ahead.enter_context(pace.going_ahead())
            await app(scope, receive, sending)

    return wrapped
