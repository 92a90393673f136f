"""An embedded model, as the model layer wants one."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

from pydantic_ai.exceptions import ModelAPIError, ModelContextWindowExceededError
from pydantic_ai.messages import ModelMessage, ModelResponse, ModelResponseStreamEvent
from pydantic_ai.models import Model, ModelRequestParameters, StreamedResponse
from pydantic_ai.settings import ModelSettings
from pydantic_ai.usage import RequestUsage

from stellwerk.engine.local import protocol
from stellwerk.engine.local.llama import Chunk, Llama
from stellwerk.engine.local.special import SpecialTokens


class LocalModel(Model):
    def __init__(self, name: str, llama: Llama) -> None:
        super().__init__()
        self._name = name
        self._llama = llama
        self._special = SpecialTokens(llama.special_tokens)

    @property
    def model_name(self) -> str:
        return self._name

    @property
    def system(self) -> str:
        return "local"

    async def request(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
    ) -> ModelResponse:
        async with self.request_stream(messages, model_settings, model_request_parameters) as stream:
            async for _ in stream:
                pass
        return stream.get()

    @asynccontextmanager
    async def request_stream(
        self,
        messages: list[ModelMessage],
        model_settings: ModelSettings | None,
        model_request_parameters: ModelRequestParameters,
        run_context: Any = None,
    ) -> AsyncGenerator[StreamedResponse]:
        settings, parameters = self.prepare_request(model_settings, model_request_parameters)
        settings, tools = settings or {}, parameters.function_tools
        instructions = "\n\n".join(part.content for part in self._get_instruction_parts(messages, parameters) or ())
        turns = protocol.chat(instructions, messages, tools)
        request: dict[str, Any] = {
            "messages": [turn | {"content": self._special.defuse(turn["content"])} for turn in turns],
            "max_tokens": settings.get("max_tokens", -1),
            "temperature": settings.get("temperature", 0),
            "cache_prompt": True,
        }
        if tools:
            request["grammar"] = protocol.grammar(tools)
        async with aclosing(self._llama.stream(request)) as chunks:
            yield _Reply(parameters, self._name, chunks, self._special)


@dataclass
class _Reply(StreamedResponse):
    _name: str
    _chunks: AsyncGenerator[Chunk]
    _special: SpecialTokens
    _began: datetime = field(default_factory=lambda: datetime.now(UTC))

    async def _get_event_iterator(self) -> AsyncIterator[ModelResponseStreamEvent]:
        as_json, reply, shown = bool(self.model_request_parameters.function_tools), "", 0
        async for chunk in self._chunks:
            if self.cancelled:
                return
            reply += self._take(chunk)
            if fresh := (protocol.answer_in(reply) if as_json else reply)[shown:]:
                shown += len(fresh)
                for event in self._parts_manager.handle_text_delta(vendor_part_id="answer", content=fresh):
                    yield event
        if self.finish_reason is None:
            raise ModelAPIError(self._name, "the reply broke off before its end")
        if as_json and (call := protocol.call_in(self._special.restore(reply))):
            if self.finish_reason == "stop":
                self.finish_reason = "tool_call"
            yield self._parts_manager.handle_tool_call_part(
                vendor_part_id="call", tool_name=call.tool_name, args=call.args
            )
        elif as_json and self.finish_reason == "stop" and not shown and '"answer"' not in reply:
            raise ModelAPIError(self._name, "the reply is neither a tool call nor an answer")

    def _take(self, chunk: Chunk) -> str:
        """Notes what a chunk says about the reply, and returns its text."""
        if error := chunk.get("error"):
            if error.get("type") == "exceed_context_size_error":
                fault = f"the prompt has {error['n_prompt_tokens']:,} tokens, and the context holds {error['n_ctx']:,}"
                raise ModelContextWindowExceededError(self._name, fault)
            raise ModelAPIError(self._name, str(error.get("message", error)))
        if usage := chunk.get("usage"):
            self._usage = RequestUsage(
                input_tokens=usage["prompt_tokens"],
                output_tokens=usage["completion_tokens"],
                cache_read_tokens=usage.get("prompt_tokens_details", {}).get("cached_tokens", 0),
            )
        for choice in chunk.get("choices", ()):
            if choice["finish_reason"]:
                self.finish_reason = "length" if choice["finish_reason"] == "length" else "stop"
            return choice["delta"].get("content") or ""
        return ""

    async def close_stream(self) -> None:
        with suppress(RuntimeError):  # it is being read, and the reader stops at the next chunk
            await self._chunks.aclose()

    @property
    def model_name(self) -> str:
        return self._name

    @property
    def provider_name(self) -> str:
        return "local"

    @property
    def provider_url(self) -> None:
        return None

    @property
    def timestamp(self) -> datetime:
        return self._began
