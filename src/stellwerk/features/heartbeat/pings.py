"""Healthchecks' ping API and its pause call, and the body of a ping. Nothing here needs a database."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from typing import Annotated, Literal

import httpx2
from pydantic import BaseModel, Field, ValidationError

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.http import Fetched, FetchError, Http, parse_url, place_of
from stellwerk.base.text import shorten
from stellwerk.brakes.config import Config
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features.heartbeat.settings import NO_ADDRESS, HeartbeatSettings

SECONDS = 10
LONGEST_TEXT = 300
LONGEST_MAINTENANCE = 366 * 86400
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_REMEDIES = {
    400: "Check url under [heartbeat].",
    401: "Check api_key under [heartbeat]: it takes a read-write key of the check's project.",
    404: "It knows no such check. Check url under [heartbeat].",
    409: "Several checks have that slug. Rename one.",
}


class Report(BaseModel):
    """The body of a ping. Spans are in seconds, so that the two clocks need not agree."""

    stellwerk: Literal[1] = 1  # the version of this format
    status: Literal["ok", "failing", "maintenance", "shutdown", "test"]
    failed: dict[str, str] = {}
    reason: str | None = None
    expected_seconds: Annotated[int, Field(ge=0, le=LONGEST_MAINTENANCE)] | None = None
    instance: str | None = None
    version: str | None = None

    @classmethod
    def read(cls, body: bytes) -> "Report | None":
        """None for the body of anything but Stellwerk."""
        with suppress(ValidationError):
            if "stellwerk" in (report := cls.model_validate_json(body)).model_fields_set:
                return report
        return None

    def short(self, scrubber: Scrubber) -> "Report":
        """Scrubbed first, or the cut could leave half a secret."""

        def line(text: str, length: int = LONGEST_TEXT) -> str:
            return shorten(scrubber.text(text), length)

        failed = {line(name, 30): line(fault) for name, fault in list(self.failed.items())[:12]}
        texts = {name: line(text) for name in ("reason", "instance", "version") if (text := getattr(self, name))}
        return self.model_copy(update={"failed": failed, **texts})


class Unreachable(StellwerkError):
    """It may well pass, unlike a refusal."""


@dataclass(frozen=True)
class Monitor:
    """The server that takes the pings. Its errors quote neither the address nor an answer, which may repeat it."""

    config: Config
    scrubber: Scrubber
    http: Http

    @property
    def settings(self) -> HeartbeatSettings:
        return self.config.current().section(HeartbeatSettings)

    @property
    def url(self) -> httpx2.URL:
        try:
            url = parse_url(self.config.reveal(self.settings.url) if self.settings.url else "")
        except FetchError:
            raise UsageError(NO_ADDRESS[0].upper() + NO_ADDRESS[1:]) from None
        return url.copy_with(path=url.path.rstrip("/"))

    async def ping(self, signal: Literal["", "/fail", "/log"], report: Report) -> None:
        url, told = self.url, report.model_copy(update={"version": version("stellwerk")}).short(self.scrubber)
        body = json.dumps({key: value for key, value in told if value not in (None, {})}, ensure_ascii=False)
        answer = await self._ask("POST", url.copy_with(path=url.path.rstrip("/") + signal), body.encode())
        if answer.body.strip() == b"OK (not found)":  # as the hosted service answers, with status 200
            raise StellwerkError(f"{url.host} ignored the ping. {_REMEDIES[404]}")
        if answer.body.strip() == b"OK (rate limited)":
            raise Unreachable(f"{url.host} ignored the ping, as one too many. Give each instance a check of its own.")

    async def pause(self) -> None:
        """A paused check raises no alarm, and the next beat wakes it."""
        await self._manage("POST", f"{await self.find_check()}/pause")

    async def find_check(self) -> str:
        if _UUID.fullmatch(last := self.url.path.rpartition("/")[2]):
            await self._manage("GET", last)
            return last
        answer = await self._manage("GET", "", slug=last)
        with suppress(ValueError, LookupError, TypeError):
            (check,) = json.loads(answer.body)["checks"]
            if _UUID.fullmatch(check["uuid"]):
                return str(check["uuid"])
        raise StellwerkError(f"{self.url.host} names no single check to pause. {_REMEDIES[401]}")

    async def _manage(self, method: str, path: str, **query: str) -> Fetched:
        url, key = self.url, self.settings.api_key
        site, marker, _ = url.path.rpartition("/ping/")
        if not key or not (marker or url.host == "hc-ping.com"):
            raise UsageError("api_key under [heartbeat] works only with a ping URL of Healthchecks. Remove it.")
        host = url.host if marker else "healthchecks.io"
        target = url.copy_with(host=host, path=f"{site}/api/v3/checks/{path}", params=query)
        return await self._ask(method, target, None, {"X-Api-Key": self.config.reveal(key).strip()})

    async def _ask(
        self, method: str, url: httpx2.URL, body: bytes | None, headers: dict[str, str] | None = None
    ) -> Fetched:
        try:
            answer = await self.http.fetch(
                str(url),
                method=method,
                content=body,
                headers=headers or {"Content-Type": "application/json"},
                private_hosts=[place_of(url)],
                follows=lambda _: False,
                seconds=SECONDS,
            )
        except FetchError as error:
            outside = "" if error.sent else error.outside  # a garbled answer is quoted there
            raise Unreachable(f"{url.host} {error.fault.replace('fetched', 'reached')} {outside}".strip()) from None
        if answer.status >= 500 or answer.status == 429:
            raise Unreachable(f"{url.host} answered {answer.status}.")
        if answer.status // 100 != 2:
            remedy = _REMEDIES[401] if headers else _REMEDIES.get(answer.status, _REMEDIES[400])
            raise StellwerkError(f"{url.host} answered {answer.status}. {remedy}")
        return answer
