"""Loopback receivers of Sentry's envelopes and of OTLP, and a Stellwerk with faults built in."""

import json
import re
from dataclasses import dataclass
from textwrap import dedent

from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from tests.support.site import Answer

DSN_KEY = "0123456789abcdef0123456789abcdef"
ACCEPTED = Answer(b"", kind="application/x-protobuf")


class ErrorTracker:
    def __init__(self, site):
        self.site, self.dsn = site, f"http://{DSN_KEY}@{site.host}/7"
        self.settings = f'[sentry]\ndsn = "{self.dsn}"\n'
        site.pages["/api/7/envelope/"] = self._answer

    def _answer(self, asked):
        key = re.search(r"sentry_key=(\w+)", asked.headers["X-Sentry-Auth"])[1]
        return Answer({"id": "1"}, 200 if key == DSN_KEY else 403)

    @property
    def events(self):
        """Each envelope must hold one event and nothing else."""
        found = []
        for asked in (each for each in self.site.asked if each.path == "/api/7/envelope/"):
            head, item, payload = asked.body.splitlines()
            assert json.loads(item).items() >= {"type": "event", "length": len(payload)}.items()
            found.append(json.loads(payload))
            assert json.loads(head)["event_id"] == found[-1]["event_id"]
        return found


def _plain(value):
    kind = value.WhichOneof("value")
    return [_plain(each) for each in value.array_value.values] if kind == "array_value" else getattr(value, kind)


@dataclass
class Span:
    raw: object
    resource: dict

    def __getattr__(self, name):
        return getattr(self.raw, name)

    @property
    def says(self):
        return {each.key: _plain(each.value) for each in self.raw.attributes}

    def is_under(self, other):
        return (self.trace_id, self.parent_span_id) == (other.trace_id, other.span_id)

    def follows(self, other):
        links = [(link.trace_id, link.span_id) for link in self.links]
        return links == [(other.trace_id, other.span_id)] and not self.parent_span_id


class Collector:
    def __init__(self, site):
        self.site, self.settings = site, f'[traces]\nurl = "{site.url}"\n'
        self.answers(ACCEPTED)

    def answers(self, answer):
        self.site.pages["/v1/traces"] = answer

    @property
    def requests(self):
        return [each for each in self.site.asked if each.path == "/v1/traces"]

    def spans(self, name=""):
        found = []
        for asked in self.requests:
            assert asked.headers["Content-Type"] == "application/x-protobuf"
            for whole in ExportTraceServiceRequest.FromString(asked.body).resource_spans:
                resource = {each.key: _plain(each.value) for each in whole.resource.attributes}
                found += [Span(span, resource) for scope in whole.scope_spans for span in scope.spans]
        return [span for span in found if span.name.startswith(name)]


def log_of(home, name="stellwerk.jsonl"):
    file = home.root / "data/logs" / name
    return [json.loads(line) for line in file.read_bytes().split(b"\n")[:-1]] if file.exists() else []


def with_bugs(home, *targets):
    """The program, in which each of these functions raises. Its argument and its locals must go nowhere."""
    script = f"""
        import os, pkgutil
        from stellwerk.cli import main

        def buggy(*args, **options):
            private = os.environ.get("PRIVATE")
            raise RuntimeError("Broke with " + os.environ.get("SPILLED", "nothing"))

        for target in {targets!r}:
            owner, _, name = target.rpartition(".")
            setattr(pkgutil.resolve_name("stellwerk." + owner), name, buggy)
        main()
    """
    return home.write(home.root.parent / "buggy.py", dedent(script))
