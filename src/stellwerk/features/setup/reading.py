"""A setup file: the settings as JSON, and what else a new home needs. It is checked before anything is written."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field

from stellwerk.base.agents import AgentSettings
from stellwerk.base.errors import FileError, UsageError
from stellwerk.base.files import suits_windows
from stellwerk.base.schema import REFERENCES, Credential, KeyPath, Section, plain_word, validate
from stellwerk.base.settings import Schema, Settings, check_settings
from stellwerk.brakes import vault


class NewAgent(AgentSettings):
    identity: str = ""


class Owner(Section):
    name: str
    password: Credential | None = None

    @classmethod
    def from_single_value(cls, value: Any) -> Any:
        return {"name": value}


class Plan(Section):
    """The keys that are not settings."""

    version: Annotated[int, Field(ge=1, le=1)] = 1
    agents: dict[str, NewAgent] = Field(default_factory=dict)
    example: bool = True
    secrets: dict[str, Credential] = Field(default_factory=dict)
    owner: Owner | None = None


@dataclass(frozen=True, repr=False)
class Setup:
    content: dict[str, Any]  # for `create_home`: it names its secrets, and holds none
    settings: Settings
    secrets: dict[str, str]
    owner: str | None
    password: str | None


def split(setup: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The keys of the plan, and the settings."""
    settings = {plain_word(key): value for key, value in _without_nulls(setup).items()}
    return {key: settings.pop(key) for key in Plan.model_fields if key in settings}, settings


def read_setup(text: str, file: str, schema: Schema) -> Setup:
    line_of = partial(_line_of, text)
    given, written = split(_parse(text, file))
    plan, secrets = validate(Plan, given, file, line_of), dict[str, str]()
    written = _vaulted(written, check_settings(written, schema, file, line_of), (), secrets)
    for name in plan.agents:
        if not (re.fullmatch(r"[\w-]{1,100}", name) and suits_windows(name)):
            fault = f'"{name}" is not a name for an agent. Use letters, digits, - and _.'
            raise FileError(file, line_of(["agents", name]), fault)
        if [each.lower() for each in plan.agents].count(name.lower()) > 1:
            raise FileError(file, line_of(["agents", name]), f'"{name}" is there in two letter cases. Rename one.')

    def value(credential: Credential, *path: str) -> str:
        if (found := credential.lookup()) is None:
            fault = f'"{credential.written}" has no value here. Write the value itself, or export the variable.'
            raise FileError(file, line_of(path), fault)
        return found

    for name, credential in plan.secrets.items():
        if secrets.setdefault(name, found := value(credential, "secrets", name)) != found:
            raise FileError(file, line_of(["secrets", name]), f'a setting is stored as "{name}". Choose another name.')
    for name, found in secrets.items():
        try:
            vault.check(name, found)
        except UsageError as error:
            raise FileError(file, line_of(["secrets", name]), str(error)) from None
    owner = plan.owner
    return Setup(
        {key: given[key] for key in ("agents", "example") if key in given} | written,
        check_settings(written, schema, file, line_of),
        secrets,
        owner.name if owner else None,
        value(owner.password, "owner", "password") if owner and owner.password else None,
    )


def _parse(text: str, file: str) -> dict[str, Any]:
    def once_each(pairs: list[tuple[str, Any]], spelling: Any = str) -> dict[str, Any]:
        seen = set()
        for key, _ in pairs:
            if spelling(key) in seen:
                raise FileError(file, None, f'"{key}" is given twice. Remove one.')
            seen.add(spelling(key))
        return dict(pairs)

    try:
        setup = json.loads(text, object_pairs_hook=once_each)
        json.dumps(setup, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        fault = f"this is not valid JSON: {error.msg}. Use straight double quotes, no comments and no last comma."
        raise FileError(file, error.lineno, fault) from None
    except (ValueError, RecursionError):
        raise FileError(file, None, "it has half a character, an endless number or too many levels.") from None
    if not isinstance(setup, dict):
        raise FileError(file, 1, "this should be one JSON object.")
    return once_each(list(setup.items()), plain_word)


def _line_of(text: str, path: KeyPath) -> int | None:
    """JSON parsers keep no positions, so this looks for one key after the other."""
    at = 0
    for key in path:
        if found := re.compile(rf'"{re.escape(str(key))}"\s*:', re.IGNORECASE).search(text, at):
            at = found.end()
    return text.count("\n", 0, at) + 1 if at else None


def _without_nulls(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def _vaulted(written: Any, checked: object, path: tuple[str, ...], secrets: dict[str, str]) -> Any:
    """The settings, with each credential that is spelled out moved into `secrets`."""
    if isinstance(checked, Credential) and written and written == checked.written:
        if written.startswith(REFERENCES):
            return written
        name = re.sub(r"[^\w.-]", "_", "-".join(path))
        while name in secrets:
            name += "_"
        secrets[name] = written
        return f"secret:{name}"
    if isinstance(written, dict) and isinstance(checked, BaseModel | dict):
        parts = dict(checked)
        names = {key: key if key in parts else plain_word(key) for key in written}
        return {key: _vaulted(written[key], parts.get(name), (*path, name), secrets) for key, name in names.items()}
    return written
