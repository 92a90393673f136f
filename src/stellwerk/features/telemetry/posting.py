"""One request to a receiver, from an outlet's thread."""

import asyncio
import socket
from collections.abc import Mapping

from stellwerk.base.errors import StellwerkError
from stellwerk.base.http import Fetched, FetchError, Http, parse_url, place_of
from stellwerk.base.text import shorten
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features.telemetry.outlet import Passing

SECONDS = 10
LONGEST_RETRY_AFTER = 3600
_PASSING = (429, 502, 503, 504)  # as OTLP has it


async def _resolve(host: str, port: int) -> list[str]:
    """On this thread, since the process would wait at its end for a pool's thread that hangs."""
    return list(dict.fromkeys(str(each[4][0]) for each in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)))


def name_of(url: str) -> str:
    return place_of(parse_url(url))


def post(url: str, headers: Mapping[str, str], body: bytes, scrubber: Scrubber) -> Fetched:
    name = name_of(url)
    asking = Http(_resolve).fetch(
        url, method="POST", content=body, headers=headers, private_hosts=[name], max_bytes=10**6, seconds=SECONDS
    )
    try:
        answer = asyncio.run(asking)
    except FetchError as error:
        fault = error.fault.replace("fetched", "reached")
        raise Passing(f"{name} {fault} {error.outside.rstrip('.')}".rstrip(". ") + ".") from error
    fault = f"{name} answered {answer.status}."
    if answer.status in _PASSING:
        asked = answer.headers.get("retry-after", "").partition(".")[0][:9]
        raise Passing(fault, min(int(asked), LONGEST_RETRY_AFTER) if asked.isdecimal() else 0)
    if answer.status in (401, 403):
        raise StellwerkError(f"{fault} It refuses the credentials.")
    if answer.status // 100 != 2:
        said = shorten(scrubber.text(answer.text), 200) if answer.kind in ("text/plain", "application/json") else ""
        raise StellwerkError(f"{fault} {said or 'Its address may be wrong.'}")
    if answer.kind == "text/html" and answer.body.lstrip().startswith(b"<"):
        raise StellwerkError(f"{name} answered with a web page. Its address or port is wrong.")
    return answer
