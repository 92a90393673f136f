"""The model providers that settings can name."""

from typing import NamedTuple

EMBEDDED_MODEL = "local:HuggingFaceTB/SmolLM2-1.7B-Instruct"


class Provider(NamedTuple):
    key_variables: tuple[str, ...] = ()
    starter_model: str | None = None  # what a new home uses when one of the key variables is set


PROVIDERS = {
    "anthropic": Provider(("ANTHROPIC_API_KEY",), "claude-sonnet-5-5"),
    "openai": Provider(("OPENAI_API_KEY",), "gpt-6.1-terra"),
    "google": Provider(("GOOGLE_API_KEY", "GEMINI_API_KEY"), "gemini-3.8-flash"),
    "openrouter": Provider(("OPENROUTER_API_KEY",), "anthropic/claude-sonnet-5.5"),
    "ollama": Provider(("OLLAMA_API_KEY",)),
    "local": Provider(),
}
