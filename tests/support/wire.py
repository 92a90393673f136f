"""Streamed replies in each provider's own format, after the types in the providers' SDKs."""

import json
from dataclasses import dataclass

from tests.support.scripted import Raw


@dataclass
class Turn:
    """Signed reasoning, and then text or one call. The counts are apart: each format sums them in its own way."""

    id: str
    thought: str
    signature: str
    text: str = ""
    call: tuple | None = None  # name and arguments
    fresh: int = 100
    cached: int = 0
    written: int = 0
    output: int = 30  # reasoning included
    reasoning: int = 10

    @property
    def input(self):
        return self.fresh + self.cached + self.written

    @property
    def arguments(self):
        return json.dumps(self.call[1])


def _pieces(text):
    return [text[start : start + 7] for start in range(0, len(text), 7)]


def _stream(events, end=""):
    names = [f"event: {event['type']}\n" if "type" in event else "" for event in events]
    body = "".join(f"{name}data: {json.dumps(event)}\n\n" for name, event in zip(names, events, strict=True))
    return Raw(200, body + end, {"Content-Type": "text/event-stream"})


def anthropic(model, turn):
    thinking = [{"type": "thinking_delta", "thinking": piece} for piece in _pieces(turn.thought)]
    thinking.append({"type": "signature_delta", "signature": turn.signature})
    if turn.call:
        block = {"type": "tool_use", "id": f"call_{turn.id}", "name": turn.call[0], "input": {}}
        deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in _pieces(turn.arguments)]
    else:
        block = {"type": "text", "text": ""}
        deltas = [{"type": "text_delta", "text": piece} for piece in _pieces(turn.text)]
    usage = {
        "input_tokens": turn.fresh,
        "cache_read_input_tokens": turn.cached,
        "cache_creation_input_tokens": turn.written,
        "output_tokens": 1,
    }
    message = {"id": turn.id, "type": "message", "role": "assistant", "model": model, "content": [], "usage": usage}
    events = [{"type": "message_start", "message": message}, {"type": "ping"}]
    blocks = [({"type": "thinking", "thinking": "", "signature": ""}, thinking), (block, deltas)]
    for index, (start, changes) in enumerate(blocks):
        events.append({"type": "content_block_start", "index": index, "content_block": start})
        events += [{"type": "content_block_delta", "index": index, "delta": delta} for delta in changes]
        events.append({"type": "content_block_stop", "index": index})
    end = {"stop_reason": "tool_use" if turn.call else "end_turn", "stop_sequence": None}
    events.append({"type": "message_delta", "delta": end, "usage": {"output_tokens": turn.output}})
    return _stream([*events, {"type": "message_stop"}])


def google(model, turn):
    """The signature is base64, and comes on the first part after the thoughts."""
    if turn.call:
        said = [{"functionCall": {"name": turn.call[0], "args": turn.call[1]}}]
    else:
        said = [{"text": piece} for piece in _pieces(turn.text)]
    said[0]["thoughtSignature"] = turn.signature
    parts = [*({"text": piece, "thought": True} for piece in _pieces(turn.thought)), *said]
    frame = {"modelVersion": model, "responseId": turn.id}
    events = [frame | {"candidates": [{"index": 0, "content": {"role": "model", "parts": [part]}}]} for part in parts]
    events[-1]["candidates"][0]["finishReason"] = "STOP"
    events[-1]["usageMetadata"] = {
        "promptTokenCount": turn.input,
        "cachedContentTokenCount": turn.cached,
        "candidatesTokenCount": turn.output - turn.reasoning,
        "thoughtsTokenCount": turn.reasoning,
        "totalTokenCount": turn.input + turn.output,
    }
    return _stream(events)


def openrouter(model, turn):
    detail = {"type": "reasoning.text", "format": "anthropic-claude-v1", "index": 0}
    deltas = [{"reasoning": piece, "reasoning_details": [detail | {"text": piece}]} for piece in _pieces(turn.thought)]
    deltas.append({"reasoning_details": [detail | {"signature": turn.signature}]})
    return _chat_completion(model, turn, deltas, provider="Anthropic")


def ollama(model, turn):
    """Ollama's OpenAI-compatible endpoint. It signs nothing."""
    return _chat_completion(model, turn, [{"reasoning": piece} for piece in _pieces(turn.thought)])


def _chat_completion(model, turn, reasoning, **more):
    deltas = [*reasoning, *({"content": piece} for piece in _pieces(turn.text))]
    if turn.call:
        start = {"id": f"call_{turn.id}", "type": "function", "function": {"name": turn.call[0], "arguments": ""}}
        calls = [start, *({"function": {"arguments": piece}} for piece in _pieces(turn.arguments))]
        deltas += [{"tool_calls": [{"index": 0} | call]} for call in calls]
    choices = [{"delta": {"role": "assistant", "content": ""} | delta, "finish_reason": None} for delta in deltas]
    choices.append({"delta": {}, "finish_reason": "tool_calls" if turn.call else "stop"})
    usage = {
        "prompt_tokens": turn.input,
        "completion_tokens": turn.output,
        "total_tokens": turn.input + turn.output,
        "prompt_tokens_details": {"cached_tokens": turn.cached, "cache_write_tokens": turn.written},
        "completion_tokens_details": {"reasoning_tokens": turn.reasoning},
    }
    frame = {"id": turn.id, "object": "chat.completion.chunk", "created": 1, "model": model} | more
    events = [frame | {"choices": [{"index": 0} | choice]} for choice in choices]
    return _stream([*events, frame | {"choices": [], "usage": usage}], end="data: [DONE]\n\n")


def openai_responses(model, turn):
    """The signature is the reasoning item's encrypted content."""
    summary = {"type": "summary_text", "text": turn.thought}
    reasoning = {"type": "reasoning", "id": f"rs_{turn.id}", "summary": [summary], "encrypted_content": turn.signature}
    at = {"item_id": reasoning["id"], "output_index": 0, "summary_index": 0}
    events = [
        ("output_item.added", {"output_index": 0, "item": reasoning | {"summary": [], "encrypted_content": None}}),
        ("reasoning_summary_part.added", at | {"part": summary | {"text": ""}}),
        *(("reasoning_summary_text.delta", at | {"delta": piece}) for piece in _pieces(turn.thought)),
        ("output_item.done", {"output_index": 0, "item": reasoning}),
    ]
    if turn.call:
        item = {"type": "function_call", "id": f"fc_{turn.id}", "call_id": f"call_{turn.id}", "name": turn.call[0]}
        empty, whole = {"arguments": ""}, {"arguments": turn.arguments}
        kind, deltas = "function_call_arguments.delta", [{"delta": piece} for piece in _pieces(turn.arguments)]
    else:
        item = {"type": "message", "id": f"msg_{turn.id}", "role": "assistant"}
        empty, whole = {"content": []}, {"content": [{"type": "output_text", "text": turn.text, "annotations": []}]}
        kind, deltas = (
            "output_text.delta",
            [{"delta": p, "content_index": 0, "logprobs": []} for p in _pieces(turn.text)],
        )
    done = item | whole | {"status": "completed"}
    events.append(("output_item.added", {"output_index": 1, "item": item | empty | {"status": "in_progress"}}))
    events += [(kind, {"item_id": item["id"], "output_index": 1} | delta) for delta in deltas]
    events.append(("output_item.done", {"output_index": 1, "item": done}))
    usage = {
        "input_tokens": turn.input,
        "input_tokens_details": {"cached_tokens": turn.cached, "cache_write_tokens": turn.written},
        "output_tokens": turn.output,
        "output_tokens_details": {"reasoning_tokens": turn.reasoning},
        "total_tokens": turn.input + turn.output,
    }
    response = {"id": f"resp_{turn.id}", "object": "response", "created_at": 1, "model": model, "output": []}
    response |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": [], "status": "in_progress"}
    completed = response | {"status": "completed", "output": [reasoning, done], "usage": usage}
    events = [("created", {"response": response}), *events, ("completed", {"response": completed})]
    return _stream([{"type": f"response.{name}", "sequence_number": n} | body for n, (name, body) in enumerate(events)])
