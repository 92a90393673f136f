"""stellwerk.toml without the credentials that are written in it."""

import re
from collections.abc import Iterable, MutableMapping, MutableSequence
from typing import Any

import tomlkit
from pydantic import BaseModel
from tomlkit.exceptions import TOMLKitError

from stellwerk.base.postgres_url import PostgresUrl
from stellwerk.base.schema import Credential, plain_word
from stellwerk.base.settings import Settings

MARK = "left-out"
_DISTINCT = 12  # a shorter secret, such as "postgres", may also stand there as an ordinary word
_IN_URL = re.compile(r"(\b[\w+]+://[^/:\s\"']*:)[^/\s\"]+@")
_LOOKS_SECRET = (
    r"""((?:key|token|secret|password|passphrase)["']?[ \t]*=[ \t]*+(?:["']{3}|["'“])?+)(?!secret:|env:)[^"'”\r\n]+"""
)


def without_credentials(text: str, settings: Settings, secrets: Iterable[str], *, broken: bool) -> str:
    """Each becomes a reference to a secret that is yet to be set. In a broken file they are also told by their key."""
    if (url := settings.database.url) and not url.is_reference and not PostgresUrl.of(url.written).passwords:
        settings = settings.model_copy(update={"database": settings.database.model_copy(update={"url": None})})
    literals = _literals(settings.credentials())
    try:
        document = tomlkit.parse(text)
        _blank(document, settings, (), [])
        text = tomlkit.dumps(document)
    except TOMLKitError:
        broken = True
    for value in sorted({*literals, *secrets}, key=len, reverse=True):
        if len(value) >= _DISTINCT or (broken and value in literals):
            text = text.replace(value, MARK)
    text = _IN_URL.sub(rf"\g<1>{MARK}@", text)
    return re.sub(r"(?im)" + ("()" if broken else r"^([ \t]*#.*?)") + _LOOKS_SECRET, rf"\1\2{MARK}", text)


def _literals(credentials: Iterable[Credential]) -> list[str]:
    return [each.written for each in credentials if each.written and not each.is_reference]


def _blank(node: Any, parsed: Any, path: tuple[str, ...], loose: list[str]) -> None:
    """Walks the file beside what it was parsed into. `loose` are credentials inside a section's plain text values."""
    twins = dict(parsed) if isinstance(parsed, BaseModel | dict) else {}
    if isinstance(parsed, BaseModel):
        loose = _literals(twins.get("credentials", ()))
    elif isinstance(parsed, tuple):
        twins = dict(enumerate(parsed))
    for key, value in list(node.items() if isinstance(node, MutableMapping) else enumerate(node)):
        twin, here = twins.get(key, twins.get(plain_word(str(key)))), (*path, str(key))
        if isinstance(value, MutableMapping | MutableSequence):
            _blank(value, twin, here, loose)
        elif not isinstance(value, str):
            continue
        elif isinstance(twin, Credential):
            if _literals([twin]):
                node[key] = "secret:" + re.sub(r"[^\w.-]", "_", ".".join(here).lower())[:100]
        elif found := [each for each in loose if each in value]:
            node[key] = re.sub("|".join(map(re.escape, found)), MARK, str(value))
