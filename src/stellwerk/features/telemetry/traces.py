"""[traces]: a trace for each run, sent over OTLP/HTTP.

A run's ids follow from its own, so any process can point to its span at any later time.
"""

import hashlib
import os
import time
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from stellwerk.base.errors import UsageError
from stellwerk.base.extras import require
from stellwerk.base.headers import REFERENCE
from stellwerk.base.schema import Credential
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.proposals import run_of
from stellwerk.brakes.spans import CallSpan, ModelSpan, RunSpan, Span
from stellwerk.engine.runs import ASIDES
from stellwerk.features.telemetry import conventions
from stellwerk.features.telemetry.content import content_of
from stellwerk.features.telemetry.outlet import Outlet, member_of
from stellwerk.features.telemetry.settings import TraceSettings

PATH = "/v1/traces"
BARE_SIZE = 1500  # about what a span without content takes in memory


class Place(NamedTuple):
    trace: bytes
    span: bytes


class _Run(NamedTuple):
    place: Place
    context: str
    parent: str | None
    is_helper: bool  # that its parent waits for


@dataclass(frozen=True)
class Finished:
    described: conventions.Described
    place: Place
    parent: Place | None
    origin: Place | None  # in another trace
    began: int
    ended: int
    content: dict[str, str | None]


class Traces(Outlet[TraceSettings, Finished]):
    section = "traces"
    what = "Traces cannot be delivered."
    linger = 1.0

    def __init__(self, instance: Instance) -> None:
        super().__init__(instance)
        self._run = lru_cache(1000)(self._look_up)

    def attach(self, settings: TraceSettings, until: ExitStack) -> None:
        until.enter_context(member_of(self.instance.observers, self._hear))
        self._headers(settings)

    def _look_up(self, id: str) -> _Run:
        with self.instance.db.reading() as connection:
            row = run_of(connection, id)
        digest = hashlib.sha256(f"{self.id} {id}".encode()).digest()
        is_helper = bool(row.parent_run) and row.purpose in ASIDES
        trace = self._run(row.parent_run).place.trace if is_helper else digest[:16]
        return _Run(Place(trace, digest[16:24]), row.context, row.parent_run, is_helper)

    def _hear(self, span: Span) -> None:
        caller, ended, settings = span.caller, time.time_ns(), self.settings
        run = self._run(caller.run)
        place, origin = Place(run.place.trace, os.urandom(8)), None
        parent: Place | None = run.place
        if isinstance(span, RunSpan):
            described, place = conventions.of_run(span), run.place
            above = self._run(run.parent).place if run.parent else None
            parent, origin = (above, None) if run.is_helper else (None, above)
        elif isinstance(span, ModelSpan):
            described = conventions.of_model_call(span)
        else:
            assert isinstance(span, CallSpan)
            described = conventions.of_tool_call(span)
            if span.decision == "approved":  # perhaps days after its run
                place, parent, origin = Place(os.urandom(16), place.span), None, run.place
        described.attributes |= {
            "gen_ai.agent.name": caller.agent.name,
            "gen_ai.conversation.id": run.context,
            "stellwerk.run.id": caller.run,
            "stellwerk.run.root": caller.stamp.root_run,
            "stellwerk.task.id": caller.task,
        }
        content = content_of(span, self.instance.scrubber) if settings and settings.content else {}
        size = BARE_SIZE + sum(len(text or "") for text in content.values())
        self.put(Finished(described, place, parent, origin, span.began, max(ended, span.began), content), size)

    def _headers(self, settings: TraceSettings) -> dict[str, str]:
        require("watch", "[traces]", "opentelemetry", "opentelemetry.proto")
        headers = {}
        for name, value in settings.headers.items():
            if reference := REFERENCE.fullmatch(value):
                value = (reference[1] or "") + self.instance.config.reveal(Credential(written=reference[2]))
            headers[name] = value = value.strip()
            if not (value.isascii() and value.isprintable()):
                raise UsageError(f'The header "{name}" has a line break or a character outside ASCII. Remove it.')
        return headers | {"Content-Type": "application/x-protobuf"}

    def deliver(self, settings: TraceSettings, items: list[Finished]) -> None:
        headers, scrubber, url = self._headers(settings), self.instance.scrubber, urlsplit(settings.url)
        from stellwerk.features.telemetry import otlp
        from stellwerk.features.telemetry.posting import post

        resource: dict[str, Any] = {
            "service.name": "stellwerk",
            "service.version": self.version,
            "service.instance.id": self.id,
            "process.pid": os.getpid(),
        }
        body = otlp.encode(resource, items, scrubber, with_content=settings.content)
        endpoint = url._replace(path=url.path.rstrip("/").removesuffix(PATH) + PATH).geturl()
        with self.asking():
            answer = post(endpoint, headers, body, scrubber)
        otlp.check_answer(answer, scrubber)


async def check(instance: Instance) -> str:
    from stellwerk.features.telemetry.posting import name_of

    settings, now = instance.settings.section(TraceSettings), time.time_ns()
    test = Finished(conventions.Described("doctor"), Place(os.urandom(16), os.urandom(8)), None, None, now, now, {})
    await instance.shared(Traces).probe(settings, test)
    told = "with prompts, replies and tool results" if settings.content else "without content"
    return f"{name_of(settings.url)} took a test span. Traces go there {told}."
