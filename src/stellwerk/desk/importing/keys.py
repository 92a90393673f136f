"""Telling keys and tokens from settings, so that they go into the vault and nowhere else."""

import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote

from stellwerk.base.headers import bare, is_credential
from stellwerk.desk.importing.description import Secret, Setup

_VARIABLE = re.compile(r"(\$?)\$\{(?:env:)?([A-Za-z_]\w*)\}")
_WELL_KNOWN = re.compile(
    r"\b(?:sk-(?=[\w-]*\d)[\w-]{20,}|gh[pousr]_\w{30,}|github_pat_\w{30,}|xox[abpr]-[\w-]{20,}|xapp-[\w-]{20,}"
    r"|AIza[\w-]{35}|hf_[A-Za-z0-9]{30,}|glpat-[\w-]{20,}|syt_\w{20,}|\d{8,10}:[\w-]{35})",
    re.ASCII,
)
_URL_PASSWORD = re.compile(r"://[^/\s:@]*:([^/\s]+)@")
_NO_KEY = re.compile(r"(?i)(tokens|model|policy|_?ids?|users|env|source|(^|_)auth|session_?key|_channel|_room)$")


def slug(text: str, length: int = 40) -> str:
    return re.sub(r"[\W_]+", "-", text.lower())[:length].strip("-")


def is_key(name: str, value: Any) -> bool:
    if isinstance(value, int) and not isinstance(value, bool):
        return bool(re.search(r"(?i)(password|secret|token)$", name))
    if not isinstance(value, str) or not value or _NO_KEY.search(name):
        return False
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)
    is_hook = "webhook" in name.lower() and "://" in value
    if is_hook or _URL_PASSWORD.search(value) or _WELL_KNOWN.search(value):
        return True
    # By its look alone, a package such as "mcp-server-sqlite3-tools" would pass for one.
    is_jumble = bare(value) != value or bool(re.search(r"(?=[A-Za-z]*\d)[A-Za-z\d]{12}", value))
    return is_credential(words, value) and (is_jumble or is_credential(words, ""))


def stray_keys(text: str) -> Iterator[str]:
    """Those that can be told by their form, in any text."""
    yield from _WELL_KNOWN.findall(text)
    for password in _URL_PASSWORD.findall(text):
        if re.search(r"\d", password) and not re.search(r"[<${]", password):  # not the placeholder of a manual
            yield unquote(password)


class Keys:
    """The variables of one setup or profile. Those of this process play no part."""

    def __init__(self, setup: Setup, prefix: str, variables: Mapping[str, str]) -> None:
        self._setup, self._prefix, self.variables = setup, prefix, variables
        for name, value in variables.items():
            if is_key(name, value):
                self.keep(name, value)

    def keep(self, name: str, value: str | None, variable: str | None = None) -> Secret:
        """One value is stored once, under the name by which it was first met."""
        plain = value and bare(value.strip())
        known = next((each for each in self._setup.secrets if plain and each.value == plain), None)
        if known is None:
            self._setup.secrets.append(known := Secret(slug(f"{self._prefix}-{name}", 90), plain or None, variable))
        return Secret(known.name, known.value, known.variable, (value or "").strip().removesuffix(plain or ""))

    def expand(self, text: str) -> str:
        """${NAME} stays if the folder does not say what it is."""
        return _VARIABLE.sub(lambda found: found[0][1:] if found[1] else self.variables.get(found[2], found[0]), text)

    def named(self, *variables: str) -> Secret | None:
        return next((self.keep(name, self.variables[name]) for name in variables if name in self.variables), None)

    def variable(self, name: str) -> Secret:
        return self.named(name) or self.keep(name, None, name)

    def secret(self, name: str, written: Any) -> Secret | None:
        if written is None or written == "" or isinstance(written, Secret):
            return written or None
        text = self.expand(str(written))
        if unknown := _VARIABLE.fullmatch(bare(text)):
            kept = self.variable(unknown[2])
            return Secret(kept.name, None, kept.variable, text.removesuffix(unknown[0]))
        return self.keep(name, None if _VARIABLE.search(text) else text)

    def lift(self, value: Any, *path: str) -> Any:
        """The same settings, with variables filled in and a `Secret` for each key."""
        if isinstance(value, dict):
            return {str(key): self.lift(item, *path, str(key)) for key, item in value.items()}
        if isinstance(value, list):
            return [self.lift(item, *path) for item in value]
        plain = self.expand(value) if isinstance(value, str) else value
        if is_key(path[-1], plain) or (isinstance(plain, str) and _VARIABLE.fullmatch(bare(plain))):
            return self.secret("-".join(path), value)
        return plain


def unknown_variables(text: str) -> list[str]:
    return [found[2] for found in _VARIABLE.finditer(text)]
