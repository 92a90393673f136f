"""Reading the accounts beside the scanner: all the time for `up`, and once for `tick`. One process does it."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from stellwerk.base.errors import StellwerkError
from stellwerk.base.events import Notice
from stellwerk.base.schema import Credential
from stellwerk.brakes.instance import Instance
from stellwerk.features.inbox.imap import accounts, filing, health
from stellwerk.features.inbox.imap.account import Account
from stellwerk.features.inbox.imap.listening import Listener

T = TypeVar("T")
WATCH_SECONDS = 0.5


class Duty:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._lock = instance.presence.lock("imap")
        self._listeners: dict[str, Listener] = {}
        self._made_from: dict[str, object] | None = None
        self._to_file: dict[str, set[int]] = {}

    async def around(self, scan: Callable[[], Awaitable[T]], stopping: Callable[[], bool]) -> T:
        """Take in what has come, scan, and file the replies that the scan has sent."""
        await asyncio.to_thread(health.forget_others, self._instance, accounts(self._instance))
        await self._once(Listener.poll, self._accounts(), stopping)
        before = await asyncio.to_thread(self._unfiled)
        scanned = await scan()
        after = await asyncio.to_thread(self._unfiled)
        replied = [each for each in self._accounts() if after.get(each.name, set()) - before.get(each.name, set())]
        await self._once(Listener.file, replied, stopping)
        return scanned

    async def serve(self, ended: asyncio.Event) -> None:
        try:
            while not ended.is_set():
                try:
                    if await self._lock.try_for():
                        await asyncio.to_thread(self._follow)
                except StellwerkError as error:
                    self._instance.events.emit(Notice(f"The mail accounts will be tried again: {error}"))
                    await _pause(ended, 30)
                await _pause(ended, WATCH_SECONDS)
        finally:
            await self._stop(self._listeners.values())

    def _accounts(self) -> list[Account]:
        return [Account(self._instance, name, settings) for name, settings in accounts(self._instance).items()]

    async def _stop(self, listeners: Iterable[Listener]) -> None:
        await asyncio.gather(*(asyncio.to_thread(each.stop) for each in listeners))
        await asyncio.to_thread(self._lock.release)

    async def _once(self, work: Callable[[Listener], None], some: list[Account], stopping: Callable[[], bool]) -> None:
        if some and not stopping() and await self._lock.try_for():
            listeners = [Listener(account, work) for account in some]
            try:
                while any(each.busy for each in listeners) and not stopping():
                    await asyncio.sleep(0.02)
            finally:
                await self._stop(listeners)

    def _follow(self) -> None:
        """Bring the listeners in line with the settings, and tell them of replies, which any process may send."""
        wanted = self._accounts()
        made_from: dict[str, object] = {each.name: (each.settings, self._secrets(each)) for each in wanted}
        if made_from != self._made_from:
            for name in [*self._listeners]:
                if made_from.get(name) != (self._made_from or {}).get(name):
                    self._listeners.pop(name).stop()
            health.forget_others(self._instance, made_from)
            new = (each for each in wanted if each.name not in self._listeners)
            self._listeners |= {each.name: Listener(each, Listener.listen) for each in new}
            self._made_from = made_from
        before, self._to_file = self._to_file, self._unfiled()
        for name, listener in self._listeners.items():
            if self._to_file.get(name, set()) - before.get(name, set()):
                listener.wake()

    def _secrets(self, account: Account) -> list[str]:
        """A new value counts as a change of the settings."""
        values, found = [account.settings.password, *dict(account.settings.oauth or {}).values()], []
        for credential in (each for each in values if isinstance(each, Credential)):
            with suppress(StellwerkError):  # its listener reports that
                found.append(self._instance.config.reveal(credential))
        return found

    def _unfiled(self) -> dict[str, set[int]]:
        with self._instance.db.reading() as connection:
            return {each.name: {reply.id for reply in filing.due(connection, each)} for each in self._accounts()}


async def _pause(ended: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(ended.wait(), seconds)
