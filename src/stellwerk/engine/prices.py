"""What a model call costs: from the settings, else genai-prices, else the provider's own list of models."""

import json
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import genai_prices

from stellwerk.base.http import FetchError, Http
from stellwerk.base.settings import ModelSettings

_OPENROUTER = "https://openrouter.ai/api/v1"


@dataclass(frozen=True)
class Usage:
    input: int = 0  # cached and newly cached tokens included
    output: int = 0
    cached: int = 0
    cache_written: int = 0
    estimated: bool = False


Price = Callable[[Usage], float]


def flat_price(input: float, output: float, cached: float | None = None, written: float | None = None) -> Price:
    """From USD per million tokens. Cached input costs as much as other input unless it has a price of its own."""

    def price(usage: Usage) -> float:
        fresh = max(0, usage.input - usage.cached - usage.cache_written)
        reading = usage.cached * (input if cached is None else cached)
        writing = usage.cache_written * (input if written is None else written)
        return (fresh * input + reading + writing + usage.output * output) / 1e6

    return price


async def find_price(model: ModelSettings, key: str | None, http: Http) -> Price | None:
    """None means that the price is unknown, which is not the same as free."""
    if model.input_price is not None and model.output_price is not None:
        return flat_price(model.input_price, model.output_price, model.cached_price, model.cache_write_price)
    if model.provider == "local":
        return flat_price(0, 0)
    return _published_price(model) or await _listed_price(model, key, http)


def _published(model: ModelSettings) -> Any:
    """By the server's address if that is a known provider's, else by the provider's name."""
    nothing, known = genai_prices.Usage(), None
    if model.base_url:
        with suppress(LookupError):
            known = genai_prices.calc_price(nothing, model.name, provider_api_url=model.base_url)
    try:
        return known or genai_prices.calc_price(nothing, model.name, provider_id=model.provider)
    except LookupError:
        return None


def published_window(model: ModelSettings) -> int | None:
    """Only for the provider's own address: another server may give the same model less."""
    found = None if model.base_url or model.provider in ("local", "ollama") else _published(model)
    return found and found.model.context_window


def _published_price(model: ModelSettings) -> Price | None:
    if (found := _published(model)) is None:
        return None

    def price(usage: Usage) -> float:
        tokens = genai_prices.Usage(
            input_tokens=max(usage.input, usage.cached + usage.cache_written),
            output_tokens=usage.output,
            cache_read_tokens=usage.cached,
            cache_write_tokens=usage.cache_written,
        )
        return float(found.model.calc_price(tokens, found.provider).total_price)

    return price


async def _listed_price(model: ModelSettings, key: str | None, http: Http) -> Price | None:
    """Prices in OpenRouter's format, which several compatible servers share: USD per token under `pricing`."""
    base = model.base_url or (_OPENROUTER if model.provider == "openrouter" else None)
    if base is None or model.provider not in ("openai", "openrouter"):
        return None
    try:
        fetched = await http.fetch(
            f"{base.rstrip('/')}/models",
            private_hosts=[urlsplit(base).hostname or ""],
            headers={"Authorization": f"Bearer {key}"} if key else {},
            seconds=10,
        )
        pricing = next(entry["pricing"] for entry in json.loads(fetched.body)["data"] if entry["id"] == model.name)
        rates = [float(pricing[name]) * 1e6 for name in ("prompt", "completion")]
        rates += [
            float(pricing[name]) * 1e6 if pricing.get(name) else rates[0]
            for name in ("input_cache_read", "input_cache_write")
        ]
    except (FetchError, ValueError, LookupError, TypeError, StopIteration):
        return None
    return flat_price(*rates) if all(0 <= rate < math.inf for rate in rates) else None
