"""Secrets at rest: data/secrets.json, with each value encrypted by AES-256-GCM and bound to its name.

The key is in the system keyring, in a file that only the owner can read, or in a variable. Callers that change the
vault hold a write transaction, which keeps other writers out.
"""

import base64
import hashlib
import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from stellwerk.base.errors import NotFound, StellwerkError, UsageError, describe, suggest
from stellwerk.base.files import write_atomic
from stellwerk.base.home import Home
from stellwerk.base.ids import new_id

KeyPlace = Literal["keyring", "file", "variable"]

KEY_VARIABLE = "STELLWERK_SECRET_KEY"
NEW_KEY_VARIABLE = "STELLWERK_NEW_SECRET_KEY"
MAX_SECRET_CHARS = 20_000
_FORMAT = 1
_SERVICE = "stellwerk"
_SHORTEST_KEY = 16


def check(name: str, value: str) -> None:
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise UsageError(f'"{name[:100]}" is not a name for a secret. Use letters, digits, ".", "-" and "_".')
    if not 0 < len(value) <= MAX_SECRET_CHARS:
        raise UsageError(f"A secret has 1 to {MAX_SECRET_CHARS:,} characters. Nothing was stored.")


def place_without_keyring() -> KeyPlace:
    """For a server. A keyring may ask to be unlocked, and a service has none."""
    if not os.environ.get(KEY_VARIABLE):
        return "file"
    _require_key_in(KEY_VARIABLE)
    return "variable"


def _require_key_in(variable: str) -> None:
    if len(os.environ.get(variable, "")) < _SHORTEST_KEY:
        raise UsageError(f"Set {variable} to a random key of at least {_SHORTEST_KEY} characters.")


class Vault:
    def __init__(self, home: Home) -> None:
        self._home = home
        self.path = home.data / "secrets.json"

    def describe(self) -> list[dict[str, Any]]:
        """Names and dates. This needs no key."""
        stored = self._load()
        return [
            {"name": name, "updated_at": datetime.fromisoformat(entry["at"]), "key_in": stored["key"]["place"]}
            for name, entry in sorted(stored["secrets"].items())
        ]

    def open(self) -> dict[str, list[str]]:
        """For each name its value, then the one before, which is kept only so that it stays masked."""
        stored = self._load()
        if not stored["secrets"]:
            return {}
        key = self._key(stored["key"])
        return {name: _decrypt(key, name, entry["sealed"]) for name, entry in stored["secrets"].items()}

    def set(self, name: str, value: str, now: datetime, *, first_key_in: KeyPlace | None = None) -> bool:
        """Returns whether an older value was replaced."""
        check(name, value)
        stored, older = self._load(), self.open().get(name, [])
        if not stored["secrets"]:
            stored["key"] = self._new_key(first_key_in, KEY_VARIABLE)
        values = list(dict.fromkeys([value, *older]))[:2]
        stored["secrets"][name] = {"sealed": _encrypt(self._key(stored["key"]), name, values), "at": now.isoformat()}
        self._save(stored)
        return bool(older)

    def keep(self, name: str, record: str, secrets: Sequence[str], now: datetime) -> None:
        """Store a program's record, such as a sign-in. Not the record is masked but the `secrets` in it."""
        stored, older = self._load(), self.open().get(name, [])
        if not stored["secrets"]:
            stored["key"] = self._new_key(None, KEY_VARIABLE)
        key, values = self._key(stored["key"]), list(dict.fromkeys([*secrets, *older]))[: 2 * len(secrets)] or [""]
        sealed = {"sealed": _encrypt(key, name, values), "record": _encrypt(key, name, [record])}
        stored["secrets"][name] = sealed | {"at": now.isoformat()}
        self._save(stored)

    def record(self, name: str) -> str | None:
        stored = self._load()
        sealed = stored["secrets"].get(name, {}).get("record")
        return sealed and _decrypt(self._key(stored["key"]), name, sealed)[0]

    def delete(self, name: str) -> None:
        stored = self._load()
        if stored["secrets"].pop(name, None) is None:
            raise NotFound(f'There is no secret "{name}". {suggest(name, stored["secrets"])}')
        self._save(stored)
        if not stored["secrets"]:
            self._forget_key(stored["key"])

    def rotate_key(self, place: KeyPlace | None) -> KeyPlace:
        """The new key is in place before the file changes, and the old one goes after. So a crash loses nothing."""
        stored, values = self._load(), self.open()
        if not values:
            raise StellwerkError("There are no secrets yet, and so no key.")
        old = stored["key"]
        stored["key"] = self._new_key(place or old["place"], NEW_KEY_VARIABLE)
        key = self._key(stored["key"], NEW_KEY_VARIABLE)
        for name, entry in stored["secrets"].items():
            entry["sealed"] = _encrypt(key, name, values[name])
            if record := self.record(name):
                entry["record"] = _encrypt(key, name, [record])
        self._save(stored)
        self._forget_key(old)
        return stored["key"]["place"]

    def export(self) -> dict[str, Any]:
        """Everything in clear, for a backup to seal under its passphrase."""
        stored = self._load()
        key = self._key(stored["key"]) if stored["secrets"] else b""
        return {
            name: {part: kept if part == "at" else _decrypt(key, name, kept) for part, kept in entry.items()}
            for name, entry in stored["secrets"].items()
        }

    def take_in(self, exported: dict[str, Any]) -> None:
        """Fill an empty vault from `export`, under a new key."""
        if exported:
            key = self._key(place := self._new_key(None, KEY_VARIABLE))
            secrets = {
                name: {part: kept if part == "at" else _encrypt(key, name, kept) for part, kept in entry.items()}
                for name, entry in exported.items()
            }
            self._save({"format": _FORMAT, "secrets": secrets, "key": place})

    def _load(self) -> dict[str, Any]:
        try:
            stored = json.loads(self.path.read_bytes())
            newer = stored["format"] > _FORMAT
        except FileNotFoundError:
            return {"format": _FORMAT, "secrets": {}}
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise StellwerkError(f"{self.path} cannot be read: {describe(error)}. Restore or remove it.") from None
        if newer:
            raise StellwerkError(f"{self.path} was written by a newer Stellwerk. Upgrade Stellwerk.")
        return stored

    def _save(self, stored: dict[str, Any]) -> None:
        write_atomic(self.path, json.dumps(stored, indent=1).encode(), mode=0o600)

    def _new_key(self, place: KeyPlace | None, variable: str) -> dict[str, str]:
        """Without a choice: the variable if it is set, else the keyring if there is one, else a file."""
        id, material = new_id("key-"), base64.b64encode(os.urandom(32)).decode()
        if place == "variable" or (place is None and os.environ.get(variable)):
            _require_key_in(variable)
            return {"id": id, "place": "variable"}
        if place != "file":
            import keyring

            try:
                keyring.set_password(_SERVICE, id, material)
                if keyring.get_password(_SERVICE, id) == material:
                    return {"id": id, "place": "keyring"}
                fault = "it keeps nothing"
            except Exception as error:  # noqa: BLE001 - each platform's backend has errors of its own
                fault = describe(error)
            if place == "keyring":
                raise StellwerkError(f"The system keyring cannot be used: {fault}")
        write_atomic(self._key_file(id), material.encode(), mode=0o600)
        return {"id": id, "place": "file"}

    def _key(self, key: dict[str, str], variable: str = KEY_VARIABLE) -> bytes:
        material, where = None, f"the system keyring, as {_SERVICE}/{key['id']}. Unlock it"
        if key["place"] == "variable":
            if written := os.environ.get(variable):  # it may be a passphrase, so guessing is made slow
                return hashlib.scrypt(os.fsencode(written), salt=key["id"].encode(), n=2**14, r=8, p=1, dklen=32)
            where = f"the variable {variable}. Export it"
        elif key["place"] == "file":
            where = f"{self._key_file(key['id'])}. Put it back"
            with suppress(OSError):
                material = self._key_file(key["id"]).read_text()
        else:
            import keyring

            with suppress(Exception):  # reported below, as a missing key
                material = keyring.get_password(_SERVICE, key["id"])
        if not material:
            raise StellwerkError(
                f"The secrets cannot be opened, so they could not be masked. Their key belongs in {where}, "
                "or give them up with: stellwerk secret delete NAME"
            )
        return base64.b64decode(material)

    def _forget_key(self, key: dict[str, str]) -> None:
        self._key_file(key["id"]).unlink(missing_ok=True)
        if key["place"] == "keyring":
            import keyring

            with suppress(Exception):  # a key that opens nothing does no harm
                keyring.delete_password(_SERVICE, key["id"])

    def _key_file(self, id: str) -> Path:
        return self._home.data / f"{id}.key"


def _encrypt(key: bytes, name: str, values: list[str]) -> str:
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    nonce = os.urandom(12)
    return base64.b64encode(nonce + AESGCM(key).encrypt(nonce, json.dumps(values).encode(), name.encode())).decode()


def _decrypt(key: bytes, name: str, sealed: str) -> list[str]:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    try:
        raw = base64.b64decode(sealed)
        return json.loads(AESGCM(key).decrypt(raw[:12], raw[12:], name.encode()))
    except (InvalidTag, ValueError):
        raise StellwerkError(
            f'The secret "{name}" cannot be decrypted: the key is wrong, or the file was changed.'
        ) from None
