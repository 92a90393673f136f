"""The attributes that only `content = true` adds. Reasoning text and pictures are never among them."""

import json
from collections.abc import Iterator
from typing import Any

from stellwerk.base.errors import describe
from stellwerk.base.text import ends_of
from stellwerk.brakes import arguments
from stellwerk.brakes.scrub import Scrubber
from stellwerk.brakes.spans import CallSpan, ModelSpan, RunSpan, Span
from stellwerk.features.telemetry.faults import message

HEAD, TAIL = 12_000, 4_000  # of each text


def content_of(span: Span, scrubber: Scrubber) -> dict[str, str | None]:
    def text(value: object) -> str:
        value = scrubber.data(value)
        return ends_of(value if isinstance(value, str) else _json(value), HEAD, TAIL)

    def said(role: str, words: str) -> dict[str, Any]:
        return {"role": role, "parts": [{"type": "text", "content": text(words)}]}

    def asked(parts: Any) -> Iterator[dict[str, Any]]:
        for part in parts:
            if part.part_kind == "tool-return":
                result = {"type": "tool_call_response", "id": part.tool_call_id, "response": text(part.content)}
                yield {"role": "tool", "parts": [result]}
            else:
                yield said("user", part.content if isinstance(part.content, str) else part.content[0])

    def answered(response: Any) -> dict[str, Any]:
        parts = said("assistant", response.text)["parts"] if response.text else []
        for call in response.tool_calls:
            given = text(arguments.parse(call.args))
            parts.append({"type": "tool_call", "id": call.tool_call_id, "name": call.tool_name, "arguments": given})
        return {"role": "assistant", "parts": parts, "finish_reason": response.finish_reason or "stop"}

    def whole(*items: Any) -> str:
        return _json(scrubber.data(items))

    if isinstance(span, RunSpan):
        result, detail = span.row.result, span.row.detail
        return {
            "gen_ai.input.messages": whole(said("user", span.prompt)) if span.prompt else None,
            "gen_ai.output.messages": whole(said("assistant", result) | {"finish_reason": "stop"}) if result else None,
            "stellwerk.run.detail": detail and text(detail),
        }
    if isinstance(span, ModelSpan):
        return {
            "gen_ai.system_instructions": whole(*said("system", span.instructions)["parts"]),
            "gen_ai.input.messages": whole(*asked(span.messages[-1].parts)),  # earlier spans have the rest
            "gen_ai.output.messages": whole(answered(span.response)) if span.response else None,
            "stellwerk.error.message": None if span.error is None else message(describe(span.error), scrubber),
        }
    assert isinstance(span, CallSpan)
    return {
        "gen_ai.tool.call.arguments": text(span.args),
        "gen_ai.tool.call.result": text(span.result.value),
        "stellwerk.gate.rule": text(span.rule),
    }


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
