"""Emptying the outbox: each channel in order, with each message marked as `sending` before it leaves."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from sqlalchemy import Connection, select

from stellwerk.base.crashes import crashed
from stellwerk.base.destinations import channel_of
from stellwerk.base.errors import describe
from stellwerk.base.events import Notice
from stellwerk.base.ids import new_id
from stellwerk.brakes.halt import is_halted
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.outbox import UNDER_WAY, Post, change, is_untouched
from stellwerk.features.chat import accounts, health, routing
from stellwerk.features.chat.channel import Channel, RateLimited, Refused, Spot, Unavailable
from stellwerk.features.chat.lines import FAULTS, Line, Lines
from stellwerk.features.chat.outcomes import Outcomes, fresh
from stellwerk.features.chat.pieces import Piece, pieces
from stellwerk.features.chat.settings import ChatSettings
from stellwerk.store.tables import blobs, outbox

_LONGEST_LIMIT = 3600


class Courier:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._outcomes = Outcomes(instance)
        self._workers: dict[str, asyncio.Task[None]] = {}
        self._limited_until: dict[str, float] = {}
        self.lines = Lines(instance)

    @asynccontextmanager
    async def on_duty(self) -> AsyncIterator[bool]:
        """False while another process does the sending. On leaving, the messages under way are seen through."""
        async with self.lines.held(partial(self._instance.db.write, self._outcomes.recover)) as held:
            try:
                yield held
            finally:
                await self.rest(*self._workers)

    async def rest(self, *names: str) -> None:
        if workers := [self._workers[name] for name in names if name in self._workers]:
            await asyncio.wait(workers)

    async def start(self) -> bool:
        """Put a worker on each channel that has something due. Says whether anything is left to send."""
        await asyncio.to_thread(routing.take, self._instance, routing.steps)
        for name in (due := await self._instance.db.read(self._due)):
            if name not in self._workers:
                self._workers[name] = asyncio.create_task(self._work(name))
        return bool(due)

    async def flush(self, seconds: float) -> None:
        """Send what is due, and go on trying for this long."""
        deadline = asyncio.get_running_loop().time() + seconds
        while await self.start():
            await self.rest(*self._workers)
            if asyncio.get_running_loop().time() >= deadline:
                return
            await asyncio.sleep(0.1)

    def held_back(self, connection: Connection, post: Post) -> str | None:
        settings = self._instance.settings
        if post.kind in ("message", "report") and is_halted(connection):
            return "Stellwerk is halted"
        local = self._instance.clock().astimezone(settings.zone)
        return "these are the quiet hours" if post.quiet and settings.section(ChatSettings).is_quiet(local) else None

    def _due(self, connection: Connection) -> dict[str, Post]:
        """For each channel, the post whose turn it is."""
        queued = select(outbox).where(UNDER_WAY, outbox.c.target.is_not(None)).order_by(outbox.c.seq)
        found: dict[str, Post] = {}
        for post in connection.execute(queued).all():
            edits = post.message and not post.parts  # which wakes nobody
            if channel_of(post.target) not in found and (edits or not self.held_back(connection, post)):
                found[channel_of(post.target)] = post
        return found

    def _next(self, connection: Connection, name: str) -> Post | None:
        pauses = health.pauses(health.of(connection, name), self._instance.clock())
        return None if pauses else self._due(connection).get(name)

    async def _work(self, name: str) -> None:
        db, loop = self._instance.db, asyncio.get_running_loop()
        try:
            while loop.time() >= self._limited_until.get(name, 0):
                if (post := await db.read(partial(self._next, name=name))) is None:
                    return
                if post.status == "sending":  # only this worker sends here, so an earlier one has broken off
                    await db.write(partial(self._outcomes.broke_off, post=post))
                elif line := self.lines.get(name):
                    await self._step(line, post)
                else:
                    gone = Refused(f"The channel {name} is not in the settings.")
                    await db.write(partial(self._outcomes.failed, post=post, fault=gone))
        except Exception as error:  # noqa: BLE001 - a worker's edge: what is marked as sending is settled by the next
            crashed("channel", error, channel=name)
            self._limited_until[name] = loop.time() + 10
            self._instance.events.emit(Notice(f"Sending to {name} has broken off: {describe(error)}"))
        finally:
            del self._workers[name]

    async def _step(self, line: Line, post: Post) -> None:
        """Send the post's next piece."""
        instance, outcomes, claimed = self._instance, self._outcomes, None
        try:
            channel, spot = await line.opened(), await line.spot(post.target.partition(":")[2])
            instance.config.open_secrets()
            all_pieces = await asyncio.to_thread(_cut_up, post, instance.scrubber.text(post.text), channel)
            claim = partial(self._claim, post=post, room=spot.room, channel=channel, count=len(all_pieces))
            if claimed := await instance.db.write(claim):
                send = partial(self._send, post=claimed, spot=spot, piece=all_pieces[claimed.parts])
                message = await line.use(send)
                kept = message if channel.listens else None
                await instance.db.write(lambda tx: outcomes.arrived(tx, claimed, kept, len(all_pieces)))
        except FAULTS as fault:
            if isinstance(fault, RateLimited):
                self._limited_until[line.name] = asyncio.get_running_loop().time() + min(fault.seconds, _LONGEST_LIMIT)
            in_doubt = bool(claimed) and isinstance(fault, Unavailable) and fault.maybe_sent
            await instance.db.write(partial(outcomes.failed, post=claimed or post, fault=fault, in_doubt=in_doubt))

    def _claim(self, tx: Connection, post: Post, room: str, channel: Channel, count: int) -> Post | None:
        """A piece that may have arrived goes again only while the service remembers its key."""
        now, edits = fresh(tx, post), bool(post.message and not post.parts)
        if (now.status, now.target, now.text, now.live) != ("queued", post.target, post.text, post.live):
            return None
        if not edits and self.held_back(tx, now):
            return None
        if now.parts >= count:
            self._outcomes.end(tx, now, "unknown" if now.error else "sent")
        elif now.kind == "ask" and is_untouched(now) and _is_shown_in(tx, now, room):
            change(tx, now, status="withdrawn", live=False, asks=None, ended_at=self._instance.clock())
        elif not edits and _goes_back(now) and accounts.is_deserted(tx, channel_of(now.target), room):
            self._outcomes.failed(tx, now, Refused("Its account is no longer linked. Cancel the tasks that it gave."))
        elif now.doubt_at and not (channel.remembers and self._instance.clock() - now.doubt_at < channel.remembers):
            self._outcomes.give_up_piece(tx, now, count)
        else:
            return change(tx, now, status="sending", room=room, revised=now.revised and bool(now.doubt_at))
        return None

    async def _send(self, channel: Channel, post: Post, spot: Spot, piece: Piece) -> str:
        key = f"{post.id}-{post.parts}"
        if piece.name:
            stored = select(blobs.c.content).filter_by(digest=piece.digest)
            content = await self._instance.db.read(lambda connection: connection.scalar(stored))
            return await channel.send_file(spot, piece.name, piece.text.encode() if content is None else content, key)
        if post.message and not post.parts:
            await channel.edit(spot, post.message, piece.text, new_id(key))  # an earlier text may return
            return post.message
        return await channel.send(spot, piece.text, key, asks=post.asks == "choice" and not post.parts)


def _cut_up(post: Post, text: str, channel: Channel) -> list[Piece]:
    try:
        return pieces(post, text, channel)
    except Exception as error:  # a worker's edge: it would fail again, and block the posts behind it
        crashed("channel", error)
        raise Refused(f"Its text could not be formatted: {describe(error)}") from error


def _is_shown_in(connection: Connection, prompt: Post, room: str) -> bool:
    """The conversation that asked can also be the place to notify, under another spelling too."""
    copies = select(outbox.c.target).filter_by(subject=prompt.subject, live=True, room=room)
    return any(
        channel_of(target) == channel_of(prompt.target) and target.split("/")[1:] == prompt.target.split("/")[1:]
        for target in connection.scalars(copies.where(outbox.c.message.is_not(None))).all()
    )


def _goes_back(post: Post) -> bool:
    """Into the conversation that its run follows from. Only such posts, and replies, ignore the quiet hours."""
    return not post.quiet and bool(post.run or post.kind == "ask")
