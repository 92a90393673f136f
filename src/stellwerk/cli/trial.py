"""`up` on trial: an update starts the new version in the home that it holds, and asks it."""

import asyncio
import os
import sys
from contextlib import suppress
from importlib.metadata import version
from typing import TYPE_CHECKING

from stellwerk.base.errors import StellwerkError
from stellwerk.store.maintenance import PASS_VARIABLE, Server, listed

if TYPE_CHECKING:
    from stellwerk.app import App


def is_on_trial() -> bool:
    """Also once the holder has died, so that its trial never turns into a second service."""
    return PASS_VARIABLE in os.environ


async def stand_trial(app: "App", host: str, port: int) -> None:
    """Load what the home uses, and serve until standard input ends. No scanner and no channel runs."""
    from stellwerk.cli import update  # noqa: F401 - a version that cannot update would be the last one
    from stellwerk.features.update import procedure  # noqa: F401
    from stellwerk.web.areas import AREAS
    from stellwerk.web.server import serving

    for area in AREAS:
        area.router()
    instance = app.instance
    app.reconcile()
    for name in instance.agents.names():
        with suppress(StellwerkError):  # a fault in a person's file is not the new version's
            instance.registry.within_reach(instance.agent(name))
    async with serving(app, host, port) as url:
        with listed(instance.home, instance.presence, Server(url, version("stellwerk"), os.getpid())):
            await asyncio.to_thread(sys.stdin.read)
