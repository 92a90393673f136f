"""Listening to one channel, for as long as it takes to come back."""

import asyncio
from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from stellwerk.base.crashes import crashed
from stellwerk.base.errors import describe
from stellwerk.base.events import Notice
from stellwerk.brakes.instance import Instance
from stellwerk.chat import inbox
from stellwerk.features.chat import health
from stellwerk.features.chat.channel import Batch, RateLimited
from stellwerk.features.chat.lines import FAULTS, Line


async def listen(instance: Instance, line: Line, wake: Callable[[], None]) -> None:
    while True:
        try:
            pause = await hear(instance, line, wait=True)
        except Exception as error:  # noqa: BLE001 - a worker's edge: not even the fault could be recorded
            crashed("channel", error, channel=line.name)
            instance.events.emit(Notice(f"What {line.name} has heard could not be stored: {describe(error)}"))
            pause = 10
        wake()
        await asyncio.sleep(pause or 0)


async def hear(instance: Instance, line: Line, *, wait: bool) -> float | None:
    """Take in one batch. Gives the seconds until it is worth asking again, or None if there was nothing new."""
    known = await instance.db.read(partial(health.of, name=line.name))
    position, mends = known and known.position, health.mends(known, "listen")

    def store(tx: Connection, batch: Batch) -> None:
        inbox.store(instance, tx, line.name, batch)
        health.worked(instance, tx, line.name, "listen")

    try:
        batch = await line.use(lambda channel: channel.receive(position, wait=wait and not mends))
        if batch.heard or batch.position != position or mends:
            await instance.db.write(partial(store, batch=batch))
    except RateLimited as limit:
        return limit.seconds
    except Exception as fault:  # noqa: BLE001 - a worker's edge: the position has not moved, and the channel is failing
        crashed("channel", fault, channel=line.name)
        error = str(fault) if isinstance(fault, FAULTS) else f"What it has heard could not be stored: {describe(fault)}"
        at = await instance.db.write(partial(health.failed, instance, name=line.name, way="listen", error=error))
        return (at - instance.clock()).total_seconds()
    return 0 if batch.heard else None
