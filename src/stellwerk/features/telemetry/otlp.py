"""OTLP's protobuf messages. With no SDK there is no tracer that a library or an OTEL_ variable could use or change."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from google.protobuf.message import DecodeError
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import (
    ExportTraceServiceRequest,
    ExportTraceServiceResponse,
)
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, ArrayValue, InstrumentationScope, KeyValue
from opentelemetry.proto.resource.v1.resource_pb2 import Resource
from opentelemetry.proto.trace.v1.trace_pb2 import ResourceSpans, ScopeSpans, Span, Status

from stellwerk.base.errors import StellwerkError
from stellwerk.base.http import Fetched
from stellwerk.base.text import shorten
from stellwerk.brakes.scrub import Scrubber

if TYPE_CHECKING:
    from stellwerk.features.telemetry.traces import Finished

SAMPLED = 1
LARGEST_INT = 2**63 - 1


def encode(
    resource: Mapping[str, Any], spans: "Iterable[Finished]", scrubber: Scrubber, *, with_content: bool
) -> bytes:
    scope = ScopeSpans(scope=InstrumentationScope(name="stellwerk", version=resource["service.version"]))
    for each in spans:
        attributes = each.described.attributes
        scope.spans.add(
            trace_id=each.place.trace,
            span_id=each.place.span,
            parent_span_id=each.parent.span if each.parent else b"",
            flags=SAMPLED,
            name=scrubber.text(each.described.name),
            kind=Span.SPAN_KIND_CLIENT if each.described.is_client else Span.SPAN_KIND_INTERNAL,
            start_time_unix_nano=each.began,
            end_time_unix_nano=each.ended,
            attributes=_pairs(scrubber.data(attributes | each.content if with_content else attributes)),
            links=[Span.Link(trace_id=each.origin.trace, span_id=each.origin.span)] if each.origin else [],
            status=Status(code=Status.STATUS_CODE_ERROR if attributes.get("error.type") else Status.STATUS_CODE_UNSET),
        )
    whole = ResourceSpans(resource=Resource(attributes=_pairs(resource)), scope_spans=[scope])
    return ExportTraceServiceRequest(resource_spans=[whole]).SerializeToString()


def _pairs(attributes: Mapping[str, Any]) -> list[KeyValue]:
    return [KeyValue(key=key, value=_value(value)) for key, value in attributes.items() if value is not None]


def _value(value: Any) -> AnyValue:
    match value:
        case bool():
            return AnyValue(bool_value=value)
        case int():
            return AnyValue(int_value=min(value, LARGEST_INT))
        case float():
            return AnyValue(double_value=value)
        case list():
            return AnyValue(array_value=ArrayValue(values=map(_value, value)))
    return AnyValue(string_value=str(value))


def check_answer(answer: Fetched, scrubber: Scrubber) -> None:
    """A collector may take a request and yet refuse some of its spans."""
    with suppress(DecodeError):
        if (partly := ExportTraceServiceResponse.FromString(answer.body).partial_success).rejected_spans:
            why = shorten(scrubber.text(partly.error_message), 200).rstrip(".") or "no reason given"
            raise StellwerkError(f"The collector refused {partly.rejected_spans} of the spans: {why}.")
