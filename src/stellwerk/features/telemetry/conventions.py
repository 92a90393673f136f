"""Runs and calls in the words of OpenTelemetry's semantic conventions for generative AI."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from stellwerk.brakes.spans import CallSpan, ModelSpan, RunSpan

_PROVIDERS = {"google": "gcp.gemini"}  # the others are called as in the settings
_HOSTS = {
    "anthropic": "https://api.anthropic.com",
    "openai": "https://api.openai.com",
    "google": "https://generativelanguage.googleapis.com",
    "openrouter": "https://openrouter.ai",
}


@dataclass
class Described:
    """An attribute that is None is left out."""

    name: str
    attributes: dict[str, Any] = field(default_factory=dict)
    is_client: bool = False


def of_run(span: RunSpan) -> Described:
    row = span.row
    attributes = {
        "error.type": row.reason if row.status in ("failed", "interrupted") else None,
        "stellwerk.run.status": row.status,
        "stellwerk.run.reason": row.reason,
        "stellwerk.run.purpose": row.purpose,
        "stellwerk.run.parent": row.parent_run,
        "stellwerk.run.tainted": row.taint is not None,
        "stellwerk.run.rehearsal": row.rehearsal or None,
    }
    if row.model is None:  # one tool call, and no agent at work
        return Described("run", attributes)
    provider, _, model = row.model.partition(":")
    attributes |= {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.provider.name": _PROVIDERS.get(provider, provider),
        "gen_ai.request.model": model,
        "gen_ai.usage.input_tokens": row.input_tokens,
        "gen_ai.usage.output_tokens": row.output_tokens,
        "stellwerk.cost_usd": None if row.unpriced else float(row.cost_usd),
    }
    return Described(f"invoke_agent {row.agent}", attributes)


def error_type(error: BaseException) -> str:
    return str(getattr(error, "status_code", None) or type(error).__name__)


def of_model_call(span: ModelSpan) -> Described:
    model, response, usage = span.model, span.response, span.usage
    server = urlsplit(model.base_url or _HOSTS.get(model.provider, ""))
    attributes: dict[str, Any] = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": _PROVIDERS.get(model.provider, model.provider),
        "gen_ai.request.model": model.name,
        "gen_ai.request.stream": model.stream or None,
        "server.address": server.hostname,
        "server.port": server.hostname and (server.port or (443 if server.scheme == "https" else 80)),
        "error.type": None if span.error is None else error_type(span.error),
    }
    if response is not None:
        attributes |= {
            "gen_ai.response.id": response.provider_response_id,
            "gen_ai.response.model": response.model_name,
            "gen_ai.response.finish_reasons": response.finish_reason and [response.finish_reason],
            "gen_ai.usage.input_tokens": usage.input,
            "gen_ai.usage.output_tokens": usage.output,
            "gen_ai.usage.cache_read.input_tokens": usage.cached,
            "gen_ai.usage.cache_write.input_tokens": usage.cache_written,
            "stellwerk.usage.estimated": usage.estimated or None,
            "stellwerk.cost_usd": span.cost_usd,
        }
    return Described(f"chat {model.name}", attributes, is_client=model.provider != "local")


def of_tool_call(span: CallSpan) -> Described:
    """A call that is denied or staged is the gate at work, and no error."""
    status = span.result.status
    attributes = {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": span.tool,
        "gen_ai.tool.type": "function",
        "gen_ai.tool.call.id": span.call_id,
        "error.type": status if status in ("failed", "unknown", "invalid") else None,
        "stellwerk.gate.decision": span.decision,
        "stellwerk.call.status": status,
        "stellwerk.proposal.id": span.proposal,
    }
    return Described(f"execute_tool {span.tool}", attributes)
