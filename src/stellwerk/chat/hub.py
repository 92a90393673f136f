"""Running the channels beside the scanner: all the time for `up` and `worker`, and once through for `tick`."""

import asyncio
from contextlib import suppress
from functools import partial

from stellwerk.app import App
from stellwerk.base.crashes import crashed
from stellwerk.base.errors import describe
from stellwerk.base.events import Notice
from stellwerk.chat.listening import hear, listen
from stellwerk.chat.prompts import Prompts
from stellwerk.chat.reception import Reception
from stellwerk.chat.turns import Turns
from stellwerk.features.chat import health, routing
from stellwerk.features.chat.courier import Courier
from stellwerk.features.chat.lines import configured
from stellwerk.features.chat.settings import ChatSettings

WATCH_SECONDS = 0.15
RETRY_SECONDS = 0.5
LAST_SECONDS = 3  # for which a process that is about to end goes on trying to send
_MOST_BATCHES = 50


class Hub:
    def __init__(self, app: App, *, streams: bool = False) -> None:
        self._app, self._instance = app, app.instance
        self._courier = app.instance.shared(Courier)
        self._lines = self._courier.lines
        self._wake = asyncio.Event()
        self._prompts = Prompts(app)
        self._reception = Reception(app, self._lines, self._wake.set)
        self._turns = Turns(app, self._lines, self._wake.set, streams=streams)
        self._listeners: dict[str, asyncio.Task[None]] = {}
        self._names: set[str] | None = None

    async def tick(self) -> list[str]:
        """Hear and answer what has come, scan, and send. Gives the ids of the model runs."""
        app = self._app
        async with self._courier.on_duty() as on_duty:
            if not on_duty:
                return await app.scanner.tick()
            await app.db.write(self._turns.recover)
            await self._follow_settings()
            await asyncio.gather(*map(self._catch_up, self._settings.chats))
            while not app.scanner.stopping:
                await self._reception.sort()
                await self._turns.start()
                if not (working := [*self._reception.deciding.values(), *self._turns.under_way.values()]):
                    break
                await asyncio.wait(working, return_when=asyncio.FIRST_COMPLETED)
            await self._flush(0)
            ids = await app.scanner.tick()
            await self._flush(LAST_SECONDS)
        return [*self._turns.started, *ids]

    async def serve(self, ended: asyncio.Event) -> None:
        """Until the scanner has `ended`, so that the answers of its last runs still go out."""
        while not self._is_over(ended):
            async with self._courier.on_duty() as on_duty:
                if on_duty:
                    try:
                        await self._serve(ended)
                    finally:
                        await self._stop_listening(*self._listeners)
            with suppress(TimeoutError):
                await asyncio.wait_for(ended.wait(), RETRY_SECONDS)

    def _is_over(self, ended: asyncio.Event) -> bool:
        """A process that stops takes no more turns, so it leaves the channels to one that goes on."""
        return ended.is_set() or not (self._app.scanner.is_last or self._turns.under_way or self._reception.deciding)

    @property
    def _settings(self) -> ChatSettings:
        return self._instance.settings.section(ChatSettings)

    async def _serve(self, ended: asyncio.Event) -> None:
        loop, seen, again_at = asyncio.get_running_loop(), None, 0.0
        await self._app.db.write(self._turns.recover)
        with self._app.db.watching() as version:
            while not self._is_over(ended):
                if self._wake.is_set() or seen != (version(), id(self._instance.settings)) or loop.time() >= again_at:
                    self._wake.clear()
                    seen = version(), id(self._instance.settings)
                    try:
                        again_at = loop.time() + (RETRY_SECONDS if await self._pass() else 20)
                    except Exception as error:  # noqa: BLE001 - a worker's edge: one bad pass must not end the night's work
                        crashed("channel", error)
                        self._instance.events.emit(Notice(f"The chat channels will try again: {describe(error)}"))
                        await asyncio.sleep(RETRY_SECONDS * 4)
                        again_at = 0
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._wake.wait(), WATCH_SECONDS)
        await self._stop_listening(*self._listeners)
        await self._flush(0)

    async def _pass(self) -> bool:
        """Says whether something waits for its time."""
        await self._follow_settings()
        for name in self._settings.chats:
            if name not in self._listeners and (line := self._lines.get(name)):
                self._listeners[name] = asyncio.create_task(listen(self._instance, line, self._wake.set))
        waits = any([await self._reception.sort(), await self._turns.start()])
        await asyncio.to_thread(routing.take, self._instance, self._prompts.steps)
        return await self._courier.start() or waits

    async def _follow_settings(self) -> None:
        for name in self._lines.outdated():
            await self._stop_listening(name)
            await self._courier.rest(name)
            await self._lines.drop(name)
            await self._app.db.write(partial(health.try_anew, name=name))
        if self._names != (names := set(configured(self._settings))):
            await self._app.db.write(partial(health.forget_others, self._instance, names=names))
            self._names = names

    async def _stop_listening(self, *names: str) -> None:
        stopped = [self._listeners.pop(name) for name in names if name in self._listeners]
        for listener in stopped:
            listener.cancel()
        await asyncio.gather(*stopped, return_exceptions=True)

    async def _catch_up(self, name: str) -> None:
        for _ in range(_MOST_BATCHES):
            if (line := self._lines.get(name)) is None or await hear(self._instance, line, wait=False) != 0:
                return

    async def _flush(self, seconds: float) -> None:
        """Sending can raise alerts, which the second round sends."""
        for patience in (seconds, 0):
            await asyncio.to_thread(routing.take, self._instance, self._prompts.steps)
            await self._courier.flush(patience)
