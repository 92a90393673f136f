"""The models of both runtimes as [models.NAME]."""

from typing import Any

from stellwerk.base.providers import PROVIDERS
from stellwerk.desk.importing.description import Item, Secret, Section
from stellwerk.desk.importing.keys import Keys

_SPELLINGS = {"gemini": "google", "openai-api": "openai", "claude": "anthropic", "z-ai": "zai", "z.ai": "zai"}
# Providers that both runtimes know without an address, and that speak Chat Completions.
_COMPATIBLE = {
    "cerebras": ("https://api.cerebras.ai/v1", "CEREBRAS_API_KEY"),
    "deepseek": ("https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
    "groq": ("https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    "huggingface": ("https://router.huggingface.co/v1", "HF_TOKEN"),
    "lmstudio": ("http://127.0.0.1:1234/v1",),
    "mistral": ("https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
    "moonshot": ("https://api.moonshot.ai/v1", "MOONSHOT_API_KEY"),
    "nvidia": ("https://integrate.api.nvidia.com/v1", "NVIDIA_API_KEY"),
    "xai": ("https://api.x.ai/v1", "XAI_API_KEY"),
    "zai": ("https://api.z.ai/api/paas/v4", "ZAI_API_KEY", "GLM_API_KEY", "Z_AI_API_KEY"),
}
_PROTOCOLS = {
    "openai-completions": "openai",
    "openai-responses": "openai",
    "chat-completions": "openai",
    "openai-chat": "openai",
    "codex-responses": "openai",
    "anthropic-messages": "anthropic",
    "google-generative-ai": "google",
    "ollama": "ollama",
}
_OWN_ADDRESSES = {
    "anthropic": "https://api.anthropic.com",
    "google": "https://generativelanguage.googleapis.com",
    "openai": "https://api.openai.com",
    "openrouter": "https://openrouter.ai",
}


def provider_name(written: str) -> str:
    return _SPELLINGS.get(written.strip().lower(), written.strip().lower())


def model(
    keys: Keys, provider: str, name: str, url: str | None, protocol: str | None, key: Secret | None, **more: Any
) -> Section:
    item, provider = Item("model", f"{provider}/{name}"), provider_name(provider)
    usual, *variables = _COMPATIBLE.get(provider, (None,))
    url = keys.expand(url).rstrip("/") if url else usual
    own = next((each for each, address in _OWN_ADDRESSES.items() if f"{url}/".startswith(f"{address}/")), None)
    if own and not (own == "google" and str(url).endswith("/openai")):
        provider, url, protocol = own, None, None
    native = provider in PROVIDERS and provider != "local"
    kind = _PROTOCOLS.get(protocol.replace("_", "-")) if protocol else provider if native else "openai"
    if kind is None or not (url or native):
        reason = f'The provider "{provider}" is reached by a log-in or a protocol that Stellwerk does not have.'
        item.remark("cannot_run", reason, "Add the model to stellwerk.toml with an API key, or with a base_url.")
        return Section(item, None)
    if native and not url:
        kind, variables = provider, list(PROVIDERS[provider].key_variables)
    key = key or keys.named(*variables)
    if key and (key.value or "").startswith("sk-ant-oat"):
        item.remark("works", "A subscription's token is no API key, and is not used.")
        key = keys.named(*variables[:1]) if keys.named(*variables[:1]) != key else None
    if key is None and variables and provider != "ollama":
        key = keys.variable(str(variables[0]))
    if url and kind == "ollama":
        url = url.removesuffix("/v1") + "/v1"
    if url and kind in ("anthropic", "google"):
        url = url.removesuffix("/v1").removesuffix("/v1beta")
    if url and "responses" in (protocol or ""):
        item.remark("needs_step", "It is now asked through Chat Completions.", "Try it with: stellwerk doctor.")
    settings = {"model": f"{kind}:{name}", "base_url": url, "api_key": key} | more
    return Section(item, {key: value for key, value in settings.items() if value is not None})
