"""Servers that speak Chat Completions, without the work that the libraries would redo at every step."""

from dataclasses import replace
from typing import Any

from openai import AsyncOpenAI, AsyncStream, NotGiven, Omit
from openai.types.chat import ChatCompletion, ChatCompletionChunk
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.tools import ToolDefinition
from pydantic_core import to_json

_Chunks = AsyncStream[ChatCompletionChunk]


def send_bodies_as_they_are(client: AsyncOpenAI) -> None:
    """The SDK checks each message against its types on every request, which grows with the history.

    The model layer hands over plain JSON data, so this posts it through the SDK's route for custom requests.
    """

    async def create(*, timeout: Any, extra_headers: Any, extra_body: Any, **fields: Any) -> Any:
        body = {
            key: value for key, value in (fields | (extra_body or {})).items() if not isinstance(value, Omit | NotGiven)
        }
        return await client.post(
            "/chat/completions",
            content=to_json(body),
            options={
                "timeout": timeout,
                "security": {"bearer_auth": True},
                "headers": {"Content-Type": "application/json", **extra_headers},
            },
            cast_to=ChatCompletion,
            stream=fields["stream"],
            stream_cls=_Chunks,
        )

    client.chat.completions.create = create  # type: ignore[assignment, method-assign]


class CompatibleModel(OpenAIChatModel):
    """Adapts the tools' schemas once for as long as the same tools are offered."""

    _adapted: tuple[list[ToolDefinition], list[ToolDefinition]] = ([], [])

    def customize_request_parameters(self, model_request_parameters: ModelRequestParameters) -> ModelRequestParameters:
        given, (known, adapted) = model_request_parameters.function_tools, self._adapted
        if given != known:
            adapted = super().customize_request_parameters(ModelRequestParameters(function_tools=given)).function_tools
            self._adapted = given, adapted
        rest = super().customize_request_parameters(replace(model_request_parameters, function_tools=[]))
        return replace(rest, function_tools=adapted)
