"""Tool calls for any chat template: each reply is one JSON object, held to a schema while it is generated."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic_ai.messages import (
    ModelMessage,
    ModelResponse,
    RetryPromptPart,
    SystemPromptPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.tools import ToolDefinition
from pydantic_core import from_json

from stellwerk.brakes.framing import frame

_CALL = re.compile(r'\s*\{\s*"tool"\s*:\s*"([^"]+)"(?:\s*,\s*"arguments"\s*:\s*(.*))?', re.DOTALL)
_ANSWER = re.compile(r'\s*\{\s*"answer"\s*:\s*(".*)', re.DOTALL)
_SHAPE = ("type", "enum", "const", "required", "minItems", "maxItems", "minimum", "maximum", "minLength")
_DEEPEST = 6

_FORMAT = """\
Reply with one JSON object.
To use a tool: {"tool": "NAME", "arguments": {...}}
When every step is done, or no tool is needed: {"answer": "TEXT"}
Copy names and paths exactly. The first two requests are only examples, with other tools."""

_RESULT = "Result of {}:\n{}\n\nGo on with the next step. If none is left, answer."

# Small models copy claims from examples, so nothing in these has an effect.
_EXAMPLES = (
    ("user", "1. Open the page ferry.html.\n2. Translate it into German.\n3. Count the words."),
    ("assistant", '{"tool": "page_open", "arguments": {"path": "ferry.html"}}'),
    ("user", _RESULT.format("page_open", frame("It is late."))),
    ("assistant", '{"tool": "translate", "arguments": {"text": "It is late."}}'),
    ("user", _RESULT.format("translate", "Es ist spät.")),
    ("assistant", '{"tool": "count", "arguments": {"text": "Es ist spät."}}'),
    ("user", _RESULT.format("count", "3")),
    ("assistant", '{"answer": "In German it has 3 words."}'),
    ("user", "What is the capital of Peru?"),
    ("assistant", '{"answer": "Lima."}'),
)


def chat(instructions: str, messages: Sequence[ModelMessage], tools: Sequence[ToolDefinition]) -> list[dict[str, str]]:
    """Turns that alternate, as many templates demand. A longer history only appends, so the prompt cache hits."""
    listing = "\n".join(["Tools:", *map(_signature, tools)])
    turns = [("system", text) for text in (instructions, *((listing, _FORMAT) if tools else ())) if text]
    turns.extend(_EXAMPLES if tools else ())
    for message in messages:
        turns.extend(_turns(message, bool(tools)))
    merged: list[dict[str, str]] = []
    for role, text in turns:
        if merged and merged[-1]["role"] == role:
            merged[-1]["content"] += f"\n\n{text}"
        else:
            merged.append({"role": role, "content": text})
    return merged


def grammar(tools: Sequence[ToolDefinition]) -> str:
    """One of the tools, or an answer, in llguidance's notation."""
    calls = [
        _object(tool={"const": tool.name}, arguments=_shape(tool.parameters_json_schema, tool.parameters_json_schema))
        for tool in tools
    ]
    spacing = {"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "}
    schema = {"anyOf": [*calls, _object(answer={"type": "string"})], "x-guidance": spacing}
    return f"%llguidance {{}}\nstart: %json {json.dumps(schema)}"


def answer_in(reply: str) -> str:
    """As much of the answer as a reply holds so far."""
    if not (found := _ANSWER.match(reply)):
        return ""
    try:
        return from_json(
            f"[{found[1]}".removesuffix("}") if _is_whole(reply) else f"[{found[1]}", allow_partial="trailing-strings"
        )[0]
    except (ValueError, IndexError):
        return ""


def call_in(reply: str) -> ToolCallPart | None:
    """A call that was cut off keeps its broken arguments, so that the gate refuses it and says why."""
    if not (found := _CALL.match(reply)):
        return None
    arguments = (found[2] or "{").rstrip()
    return ToolCallPart(found[1], arguments.removesuffix("}") if _is_whole(reply) else arguments)


def _is_whole(reply: str) -> bool:
    try:
        from_json(reply)
    except ValueError:
        return False
    return True


def _turns(message: ModelMessage, as_json: bool) -> Iterator[tuple[str, str]]:
    if isinstance(message, ModelResponse):
        for call in message.tool_calls:
            yield "assistant", _json({"tool": call.tool_name, "arguments": _arguments(call)})
        if message.text and not message.tool_calls:
            yield "assistant", _json({"answer": message.text}) if as_json else message.text
        return
    for part in message.parts:
        if isinstance(part, ToolReturnPart):
            yield "user", _RESULT.format(part.tool_name, part.model_response_str())
        elif isinstance(part, RetryPromptPart):
            yield "user", part.model_response()
        elif isinstance(part, UserPromptPart | SystemPromptPart):
            texts = [part.content] if isinstance(part.content, str) else part.content
            yield (
                "user",
                "\n".join(text if isinstance(text, str) else "[A file that you cannot see.]" for text in texts),
            )


def _arguments(call: ToolCallPart) -> Any:
    if not isinstance(call.args, str):
        return call.args or {}
    return from_json(call.args) if _is_whole(call.args) else {}


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _signature(tool: ToolDefinition) -> str:
    """The grammar sees to the types. Only the first sentence is kept: small models copy asides into arguments."""
    purpose = re.split(r"(?<=\.)\s+(?=[A-Z])", tool.description or "", maxsplit=1)[0]
    schema = tool.parameters_json_schema
    names = (name if name in schema.get("required", ()) else f"{name}?" for name in schema.get("properties", ()))
    return f"- {tool.name}({', '.join(names)}): {purpose}".rstrip()


def _object(**properties: Any) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _shape(schema: Any, root: Mapping[str, Any], depth: int = 0) -> dict[str, Any]:
    """The part of a schema that the grammar compiler is sure to take. The gate validates the rest."""
    if not isinstance(schema, dict) or depth > _DEEPEST:
        return {}
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        return _shape(root.get("$defs", root.get("definitions", {})).get(name), root, depth + 1)
    shape = {key: schema[key] for key in _SHAPE if key in schema}
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        shape["anyOf"] = [_shape(choice, root, depth + 1) for choice in choices]
    if "items" in schema:
        shape["items"] = _shape(schema["items"], root, depth + 1)
    if "properties" in schema:
        shape["properties"] = {name: _shape(each, root, depth + 1) for name, each in schema["properties"].items()}
        shape["additionalProperties"] = bool(schema.get("additionalProperties"))
    return shape
