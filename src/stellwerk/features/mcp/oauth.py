"""Signing in to a server with the SDK's OAuth client. Its tokens live in the vault, where all processes share them."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from mcp.client.oauth import InMemoryOAuthStore, OAuthApp, OAuthError, StoreKey, UserAuth, authorize_in_browser
from sqlalchemy import Connection

from stellwerk.base.errors import StellwerkError, describe
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.vault import Vault

_SECRET_FIELDS = ("access_token", "refresh_token", "id_token", "client_secret", "registration_access_token")


def secret_prefix(server: str) -> str:
    return f"mcp.{server}.oauth-"


class VaultStore:
    """The SDK's `OAuthStore`. A sign-in that is under way concerns one process, and stays in memory."""

    def __init__(self, instance: Instance, server: str) -> None:
        self._instance = instance
        self._server = server
        self._vault = Vault(instance.home)
        self._passing = InMemoryOAuthStore()

    async def get(self, key: StoreKey, /) -> str | None:
        if key.context is None:
            return await self._passing.get(key)
        value = self._read(key)
        self._instance.config.open_secrets()  # another process may have renewed the tokens
        return value

    async def compare_and_set(self, key: StoreKey, expected: str | None, value: str | None, ttl: int | None, /) -> bool:
        if key.context is None:
            return await self._passing.compare_and_set(key, expected, value, ttl)

        def swap(tx: Connection) -> bool:
            if self._read(key) != expected:
                return False
            if value is None:
                self._vault.delete(self._name(key))
            else:
                now = self._instance.clock()
                record = json.dumps({"value": value, "until": ttl and now.timestamp() + ttl})
                self._vault.keep(self._name(key), record, list(_secrets_in(json.loads(value))), now)
            self._instance.config.open_secrets()
            return True

        return await self._instance.db.write(swap)

    def _name(self, key: StoreKey) -> str:
        return f"{secret_prefix(self._server)}{key.kind}-{hashlib.sha256(str(key).encode()).hexdigest()[:8]}"

    def _read(self, key: StoreKey) -> str | None:
        record = json.loads(self._vault.record(self._name(key)) or "{}")
        expired = record.get("until") and record["until"] <= self._instance.clock().timestamp()
        return None if expired else record.get("value")


def _secrets_in(record: dict[str, Any]) -> Iterator[str]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _secrets_in(value)
        elif key in _SECRET_FIELDS and isinstance(value, str):
            yield value


def auth(instance: Instance, server: str, url: str) -> UserAuth:
    """It renews tokens, but never opens a browser: nobody may be there."""
    app = OAuthApp("Stellwerk", store=VaultStore(instance, server), http_client_factory=instance.http.dedicated)
    return app.auth(url, user_id="owner")


async def sign_in(instance: Instance, server: str, url: str) -> None:
    """Print and open the server's sign-in page, and wait on loopback for the browser to come back."""
    try:
        await authorize_in_browser(auth(instance, server, url))
    except OAuthError as error:
        raise StellwerkError(
            f"Signing in to {server} failed: {describe(error)}. Try again, or use a token with --header."
        ) from error


async def sign_out(instance: Instance, server: str, url: str) -> None:
    """Have the tokens revoked, if the server can be reached."""
    with suppress(OAuthError):
        await auth(instance, server, url).delete_tokens()
