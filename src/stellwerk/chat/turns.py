"""An agent's turns in a conversation, one at a time and in the order of the messages."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from sqlalchemy import Connection

from stellwerk.app import App
from stellwerk.base.crashes import crashed
from stellwerk.base.errors import StellwerkError
from stellwerk.base.text import shorten
from stellwerk.base.workspace import MAX_FILE_BYTES, Workspace
from stellwerk.chat import commands, inbox
from stellwerk.chat.inbox import Item, warning
from stellwerk.chat.streaming import streamed
from stellwerk.chat.wording import worded
from stellwerk.desk import Desk
from stellwerk.engine import rooms
from stellwerk.engine.runs import ContextBusy, Order, Run
from stellwerk.features.chat import speech
from stellwerk.features.chat.channel import Attachment, Spot
from stellwerk.features.chat.lines import Line, Lines
from stellwerk.features.chat.settings import ChatSettings
from stellwerk.features.chat.tables import heard

MOST_FILES = 10


class _Dropped(Exception):
    """/stop came while the message was being made ready."""


class Turns:
    def __init__(self, app: App, lines: Lines, wake: Callable[[], None], *, streams: bool) -> None:
        self._app, self._instance = app, app.instance
        self._lines = lines
        self._wake = wake
        self._streams = streams
        self.under_way: dict[str, asyncio.Task[None]] = {}  # by conversation
        self.started: list[str] = []  # the runs, unless this goes on for long

    def recover(self, tx: Connection) -> None:
        for item in inbox.items(tx, "transcribing"):
            item.finish(self._instance, tx, "⚠️ Stellwerk was stopped while it transcribed that. Please send it again.")

    async def start(self) -> bool:
        """Says whether a message has to wait."""
        app, waiting = self._app, False
        for item, busy in await app.db.read(self._first_in_line):
            if busy or app.scanner.is_full:
                waiting = True
            elif not app.scanner.stopping:  # else it would not wait for this turn
                self.under_way[item.conversation] = app.scanner.adopt(self._take(item))
        return waiting

    def _first_in_line(self, connection: Connection) -> list[tuple[Item, bool]]:
        others = heard.c.conversation.not_in(list(self.under_way))
        first = {item.conversation: item for item in reversed(inbox.items(connection, "waiting", others))}
        found = []
        for item in sorted(first.values(), key=lambda item: item.seq):
            busy = None
            with suppress(StellwerkError):  # its turn says what is wrong with the agent
                context = rooms.context_of(self._instance.agent(item.notes["agent"]).name, item.conversation)
                busy = self._app.runs.running_in(connection, context)
            found.append((item, bool(busy)))
        return found

    async def _take(self, item: Item) -> None:
        app = self._app
        try:
            if (line := self._lines.get(item.channel)) is None:
                return await app.db.write(partial(item.finish, self._instance))
            if command := commands.named(item.said.text):
                desk = await app.db.read(partial(self._desk, item=item))
                reply = await asyncio.to_thread(commands.carry_out, desk, item, command, item.notes["agent"])
                return await app.db.write(partial(item.finish, self._instance, reply=reply))
            if item.said.files and "files" not in item.notes:
                item = await self._with_files(item, line)
            run = await app.db.write(partial(self._open, item=item))
            if self._streams:
                async with streamed(self._instance, run, line, Spot(item.said.room, item.said.thread)):
                    await app.runner.drive(run)
            else:
                self.started.append(run.id)
                await app.runner.drive(run)
        except (ContextBusy, _Dropped):
            pass
        except Exception as error:  # noqa: BLE001 - a worker's edge: the person is told
            crashed("channel", error)
            await app.db.write(partial(item.finish, self._instance, reply=warning(self._instance, error)))
        finally:
            del self.under_way[item.conversation]
            self._wake()

    def _desk(self, connection: Connection, item: Item) -> Desk:
        if item.is_done(connection):
            raise _Dropped
        if (who := item.who(connection)) is None:
            raise StellwerkError("This account is no longer linked.")
        return Desk(self._app, who)

    def _order(self, tx: Connection, item: Item) -> Order:
        (desk := self._desk(tx, item)).require("member", "Talking to an agent")
        return Order(self._instance.agent(item.notes["agent"]), None, desk.person, conversation=item.conversation)

    def _open(self, tx: Connection, item: Item) -> Run:
        run = self._app.runs.open(tx, worded(tx, self._order(tx, item), item))
        inbox.drop_before(tx, item, "overheard")
        item.mark(tx, "done")
        return run

    async def _with_files(self, item: Item, line: Line) -> Item:
        """Voice notes become words, and other files go into the workspace."""
        if len(item.said.files) > MOST_FILES:
            raise StellwerkError(f"A message can bring {MOST_FILES} files, and this has {len(item.said.files)}.")
        agent, paths, spoken = self._instance.agent(item.notes["agent"]), [], []
        for number, file in enumerate(item.said.files):
            name = re.sub(r"[^\w.+-]+", "_", PurePosixPath(file.name).name).lstrip(".")[-60:] or "file"
            if file.voice:
                spoken.append(await self._transcribe(item, line, file, name))
            else:
                content = await _download(line, file, MAX_FILE_BYTES)
                folder = f"chat/{self._instance.clock():%Y-%m-%d}-{item.seq}{f'-{number + 1}' * bool(number)}"
                place = Workspace(self._instance.home, agent.name).locate(f"{folder}/{name}")
                await asyncio.to_thread(place.write, content)
                paths.append(place.name)
        item = replace(item, notes=item.notes | {"files": paths, "spoken": "\n".join(spoken)})
        await self._app.db.write(lambda tx: item.mark(tx, "waiting"))
        return item

    async def _transcribe(self, item: Item, line: Line, file: Attachment, name: str) -> str:
        if (model := self._instance.settings.section(ChatSettings).speech) is None:
            raise StellwerkError("Voice notes need a speech model. An admin can add [chat.speech] to the settings.")
        audio = await _download(line, file, speech.MAX_BYTES)

        def begin(tx: Connection) -> Run:
            item.mark(tx, "transcribing")
            taint = "a forwarded voice note" if item.said.forwarded else None
            return self._app.runs.open(tx, replace(self._order(tx, item), purpose="speech", taint=taint))

        try:
            return await speech.transcribe(self._instance, await self._app.db.write(begin), model, name, audio)
        except StellwerkError as error:
            raise StellwerkError(f"The voice note was not transcribed. {error}") from error


async def _download(line: Line, file: Attachment, most: int) -> bytes:
    try:
        return await line.use(lambda channel: channel.download(file, most))
    except StellwerkError as error:
        raise StellwerkError(f'"{shorten(file.name, 80)}" could not be fetched, so nothing ran. {error}') from error
