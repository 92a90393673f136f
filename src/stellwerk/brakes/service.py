"""Requests that a tool makes, through the guarded client, with errors that a model can act on."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import httpx2

from stellwerk.base.http import MAX_BODY_BYTES, Fetched, FetchError, origin_of, place_of
from stellwerk.base.text import shorten
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.tools import OutcomeUnknown, ToolError

_REMEDIES = {
    401: "It refuses the credentials, which only the owner can mend.",
    403: "It does not allow this.",
    404: "Nothing is at that address.",
    410: "Nothing is at that address any more.",
    413: "The request is too large for it.",
    507: "It has no storage left.",
}


@contextmanager
def told_to_the_model(name: str, *, irreversible: bool = False) -> Iterator[None]:
    """Turns a failed request into a tool's error. An irreversible one that may have arrived has an unknown outcome."""
    try:
        yield
    except FetchError as error:
        kind = OutcomeUnknown if irreversible and error.sent else ToolError
        raise kind(f"{name} {error.fault}", error.outside) from error


def refusal(instance: Instance, name: str, fetched: Fetched, *, irreversible: bool = False) -> ToolError:
    """The error for an answer that is no success. A server that fails may have done the work first."""
    status = fetched.status
    if status == 429:
        seconds = f" for {wait} seconds" if (wait := _seconds_to_wait(instance, fetched)) > 0 else ""
        remedy = f"That is a rate limit. Do not ask it again{seconds}; go on with other work."
    elif moved := fetched.location:
        return ToolError(f"{name} answered {status}, a redirect. The owner checks its address in the settings.", moved)
    else:
        remedy = _REMEDIES.get(status, "The fault is on its side." if status >= 500 else "")
    kind = OutcomeUnknown if irreversible and status >= 500 and status not in (501, 507) else ToolError
    return kind(f"{name} answered {status}. {remedy}".strip(), _excerpt(instance, fetched))


def _seconds_to_wait(instance: Instance, fetched: Fetched) -> int:
    """Servers give a span, a date, or seconds since 1970."""
    now, until = instance.clock().timestamp(), fetched.time("retry-after")
    for name in ("retry-after", "x-rate-limit-reset", "x-ratelimit-reset"):
        if found := re.match(r"(?![0-9]{4}-)[0-9]{1,10}", fetched.headers.get(name, "")):
            return int(found[0]) - int(now) * (len(found[0]) == 10)
    return int(until.timestamp() - now) if until else 0


def _excerpt(instance: Instance, fetched: Fetched) -> str:
    """Scrubbed first, or the cut could leave half a secret."""
    return shorten(instance.scrubber.text(fetched.text), 1000)


@dataclass(frozen=True)
class Service:
    """A server that the owner has named in the settings, which puts it within reach even at a private address."""

    instance: Instance
    name: str  # as errors call it
    url: str
    credentials: Mapping[str, str] = field(default_factory=dict)  # headers, which go to this origin alone

    async def request(
        self,
        method: str,
        path: str = "",
        *,
        params: Mapping[str, Any] | None = None,
        headers: Mapping[str, str] | None = None,
        content: bytes | None = None,
        data: Any = None,
        expect: Collection[int] = (),
        irreversible: bool = False,
        max_bytes: int = MAX_BODY_BYTES,
        seconds: float = 30,
    ) -> Fetched:
        """Raises ToolError unless the status is 2xx or in `expect`. `data` is sent as JSON.

        `path` is percent-encoded already. It is added to `url`, unless it starts with a slash or is a whole address.
        """
        base = httpx2.URL(self.url)
        try:
            target = httpx2.URL(self.url.rstrip("/") + "/").join(path) if path else base
        except httpx2.InvalidURL:
            raise ToolError(f"{self.name} cannot be asked for that address.", shorten(path, 200)) from None
        if origin_of(target) != origin_of(base):
            raise ToolError(f"{self.name} names an address on another server, which is not followed.", str(target))
        if data is not None:
            content, headers = json.dumps(data).encode(), {"Content-Type": "application/json", **(headers or {})}
        with told_to_the_model(self.name, irreversible=irreversible):
            fetched = await self.instance.http.fetch(
                str(target.copy_merge_params(params) if params else target),
                method=method,
                content=content,
                headers={**(headers or {}), **self.credentials},
                private_hosts=[place_of(base)],
                max_bytes=max_bytes,
                seconds=seconds,
            )
        if fetched.status // 100 != 2 and fetched.status not in expect:
            raise refusal(self.instance, self.name, fetched, irreversible=irreversible)
        return fetched

    def json(self, fetched: Fetched) -> dict[str, Any]:
        try:
            if isinstance(found := json.loads(fetched.body), dict):
                return found
        except (ValueError, RecursionError):
            pass
        fault = f"{self.name} did not answer with a JSON object. Its address may be wrong."
        raise ToolError(fault, _excerpt(self.instance, fetched))
