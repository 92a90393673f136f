"""Creating a home."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from stellwerk.base import extras, frontmatter
from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.files import write_atomic
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.base.providers import EMBEDDED_MODEL, PROVIDERS
from stellwerk.base.schema import plain_word, validate
from stellwerk.base.settings import Settings
from stellwerk.features.setup.reading import Plan, split
from stellwerk.features.setup.reading import Setup as Setup
from stellwerk.features.setup.reading import read_setup as read_setup
from stellwerk.store.faults import of_system

_TEMPLATES = Path(__file__).with_name("templates")

EMBEDDED_NOTE = (
    "The embedded model needs no key, but it is small and slow: it is for trying things out. "
    f"For real work, name another under [models.default] in {SETTINGS_FILE}."
)
_TEAM_NOTE = 'Give the team a job with: stellwerk run "..." --wait. It needs a model that is good with tools.'


def create_home(home: Home, setup: Mapping[str, Any], *, team: bool = False) -> list[str]:
    """Write a new home, and replace no file that is there. Returns what a person should know about it."""
    given, settings = split(setup)
    plan, notes = Plan.model_validate(given), []
    if "models" not in settings:
        model, note = starter_model()
        settings["models"] = {"default": model}
        notes.append(note)
    files = {
        f"agents/{name}/AGENT.md": frontmatter.render(
            agent.model_dump(mode="json", exclude_unset=True, exclude={"identity"}), agent.identity
        )
        for name, agent in plan.agents.items()
    }
    if team:
        roles = (_TEMPLATES / "team").glob("*.md")
        files = {f"agents/{role.stem}/AGENT.md": _template(f"team/{role.name}") for role in roles} | files
        notes.append(_TEAM_NOTE)
    if not files:
        files = starter_files(
            validate(Settings, {"models": settings["models"]}, SETTINGS_FILE, lambda _: None), example=plan.example
        )
    first = "orchestrator" if team else next(iter(plan.agents), "assistant")
    defaults = {"timezone": _local_zone(), "default_agent": first}
    chosen = {plain_word(key): value for key, value in settings.get("budget", {}).items()}
    budget = {"budget": {"run_usd": 1.0, "daily_usd": 5.0, "monthly_usd": 50.0} | chosen}
    try:
        home.root.mkdir(parents=True, exist_ok=True)
        home.complete()
        for name, text in files.items():
            if not (home.root / name).exists():
                write_atomic(home.root / name, text.encode())
        # Last, because this file is what makes the folder a home.
        write_atomic(home.settings, _settings_text(defaults | settings | budget).encode(), mode=0o600)
    except OSError as error:
        raise of_system(error) or UsageError(
            f"A home cannot be created at {home.root}: {error.strerror}. Choose one with --home."
        ) from None
    return notes


def add_paper(home: Home, settings: Settings, agents: Sequence[str]) -> list[str]:
    inbox = home.common / "paper/inbox"
    files = {"agents/paper/AGENT.md": "paper/AGENT.md", "tasks/paper.md": "paper/task.md"}
    notes = _add(home, settings, agents, "paper", files, inbox)
    notes.append(f"Put scans and photos into {inbox}, or upload them there. The answers appear in out/ beside it.")
    notes.append("Handwriting needs a model with vision. Without one, OCR reads printed text.")
    return notes + _missing("documents", "The example", "typst", "rapidocr")


def add_analyst(home: Home, settings: Settings, agents: Sequence[str]) -> list[str]:
    files = {f"tasks/{name}": f"analyst/{name}" for name in ("market-open.md", "scorecard.md")}
    files = {"agents/analyst/AGENT.md": "analyst/AGENT.md"} | files
    notes = _add(home, settings, agents, "analyst", files, home.root / "prices")
    notes.append(
        "The analyst writes a briefing at 09:50 in New York when the NYSE is open, and a scorecard on Fridays, into "
        f"{home.common}. It follows SPY, QQQ and the symbols in: stellwerk position list"
    )
    notes.append("It needs a model that is good with tools. Its budget is in agents/analyst/AGENT.md.")
    return notes + _missing("finance", "The analyst", "exchange_calendars", "talib")


def _add(
    home: Home, settings: Settings, agents: Sequence[str], agent: str, files: Mapping[str, str], folder: Path
) -> list[str]:
    """Add an example to a home, and replace no file that is there."""
    if settings.default_agent is None and len(agents) == 1 and agents[0] not in ("assistant", agent):
        raise StellwerkError(
            f"Nothing was added: {agents[0]} is the default agent only while it is the only one. "
            f'First put default_agent = "{agents[0]}" at the top of {SETTINGS_FILE}.'
        )
    notes = [f"{name} is there already, and is left as it is." for name in files if (home.root / name).exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, template in files.items():
            if not (home.root / name).exists():
                write_atomic(home.root / name, _template(template).encode())
    except OSError as error:
        raise StellwerkError(f"The example cannot be added to {home.root}: {error.strerror}.") from None
    return notes


def _missing(extra: str, what: str, *modules: str) -> list[str]:
    try:
        extras.require(extra, what, *modules)
    except UsageError as error:
        return [str(error)]
    return []


def starter_files(settings: Settings, *, example: bool) -> dict[str, str]:
    """The embedded model goes wrong with more than a few tools."""
    is_small = "default" in settings.models and settings.models["default"].provider == "local"
    toolsets = "[files, mail]" if is_small else "[files, mail, memory, skills]\non_demand: [tasks]"
    files = {"agents/assistant/AGENT.md": _template("AGENT.md").format(toolsets=toolsets)}
    if example:
        files["agents/assistant/workspace/welcome.txt"] = _template("welcome.txt")
        files["tasks/first-note.md"] = _template("first-note.md")
    return files


def starter_model() -> tuple[dict[str, Any], str]:
    for name, provider in PROVIDERS.items():
        for variable in provider.key_variables:
            if provider.starter_model and os.environ.get(variable):
                model = f"{name}:{provider.starter_model}"
                return {"model": model, "api_key": f"env:{variable}"}, f"{variable} is set, so the model is {model}."
    return {"model": EMBEDDED_MODEL, "context_tokens": 8192, "max_output_tokens": 512}, EMBEDDED_NOTE


def _local_zone() -> str:
    from tzlocal import get_localzone_name

    try:
        return get_localzone_name() or "UTC"
    except LookupError:  # the system's own files contradict each other, or Windows names a zone that is not known
        return "UTC"


def _settings_text(settings: Mapping[str, Any]) -> str:
    import tomlkit

    return tomlkit.dumps(settings) + "\n" + _template("hints.toml")


def _template(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")
