"""Adding, confirming and removing MCP servers."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from stellwerk.base.errors import FileError, NotFound, StellwerkError, UsageError, suggest
from stellwerk.base.headers import REFERENCE, bare, is_credential
from stellwerk.base.schema import plain_word, validate
from stellwerk.brakes.vault import Vault
from stellwerk.desk import Desk, settings
from stellwerk.features.mcp import catalogue, toolsets
from stellwerk.features.mcp.catalogue import Catalogue, Listing
from stellwerk.features.mcp.settings import Server, check_name, servers_in, toolset_name


def find(desk: Desk, name: str) -> Server:
    servers = servers_in(desk.instance.settings)
    if name not in servers:
        raise NotFound(f'There is no MCP server "{name}". {suggest(name, servers)}')
    return servers[name]


def checked(values: Mapping[str, Any]) -> Server:
    try:
        return validate(Server, values, "", lambda _: None)
    except FileError as error:
        raise UsageError(f"Nothing was saved: {error.fault}") from None


def require_new(desk: Desk, name: str) -> None:
    desk.require("admin", "Adding an MCP server")
    try:
        check_name(name)
    except ValueError as error:
        raise UsageError(str(error)) from None
    for other in servers_in(desk.instance.settings):
        if plain_word(other) == plain_word(name):
            raise StellwerkError(f'There is an MCP server "{other}" already. Choose another name, or remove it first.')


def known(desk: Desk, name: str) -> Catalogue:
    with desk.app.db.reading() as connection:
        return catalogue.read(connection, name)


def show(desk: Desk, name: str) -> dict[str, Any]:
    """From the stored catalogue. Nothing is started."""
    server, stored = find(desk, name), known(desk, name)
    changes = stored.changes()
    tools = [
        {
            "name": public,
            "effect": toolsets.effect_of(server, stored, tool, public),
            "declared": server.declared(tool, public) is not None,
            "hint": definition["hint"],
            "status": changes.get(tool, "unusable" if definition["defect"] else "ok"),
            "description": definition["description"],
            "defect": definition["defect"],
        }
        for tool, public in stored.public_names(name).items()
        for definition in [stored.listed.get(tool) or stored.accepted[tool]]
    ]
    status = "changed" if changes else "ok" if tools else "unknown"
    where = {"command": list(server.command), "url": server.url, "oauth": server.oauth}
    return desk.instance.scrubber.data(
        {"name": name, "toolset": toolset_name(name), **where, "status": status, "tools": tools}
    )


def list_(desk: Desk) -> list[dict[str, Any]]:
    return [show(desk, name) for name in servers_in(desk.instance.settings)]


async def ask(desk: Desk, name: str, server: Server) -> Listing:
    """What a server lists, whether or not it is in the settings. Nothing is recorded."""
    try:
        return await (await toolsets.pool(desk.instance)).list_tools(name, server)
    except StellwerkError as error:
        raise StellwerkError(f"Nothing was saved. {toolsets.in_full(error)}") from error


async def sign_in(desk: Desk, name: str, server: Server) -> None:
    from stellwerk.features.mcp import oauth

    desk.require("admin", "Signing in to an MCP server")
    if not (server.oauth and server.url):
        raise UsageError(f"{name} does not use OAuth. If it should, set oauth = true under [mcp.{name}].")
    await oauth.sign_in(desk.instance, name, server.url)
    await desk.app.db.write(lambda tx: desk.record(tx, "mcp.signed_in", server=name))


def add(desk: Desk, name: str, values: Mapping[str, Any], hidden: set[str], listed: Listing) -> dict[str, Any]:
    """Credentials go into the vault: the variables and headers named in `hidden`, and whatever looks like one."""
    require_new(desk, name)
    section, secrets = {key: value for key, value in values.items() if value}, {}
    for table in section.keys() & {"env", "headers"}:
        section[table] = dict(section[table])
        for key, written in section[table].items():
            if key in hidden or (is_credential(key, written) and not REFERENCE.fullmatch(written)):
                secrets[secret := f"{_secret_prefix(name)}{key}"] = bare(written)
                section[table][key] = f"{written.removesuffix(bare(written))}secret:{secret}"
    for secret, value in secrets.items():
        settings.set_secret(desk, secret, value)
    settings.update(desk, ["mcp", name], section)
    _accept(desk, name, listed)
    return show(desk, name)


def confirm(desk: Desk, name: str, listed: Listing, effects: Mapping[str, str]) -> dict[str, Any]:
    """Accept the tools as the person saw them, and no later version."""
    desk.require("admin", "Confirming an MCP server's tools")
    if effects:
        before = {pattern: effect.value for pattern, effect in find(desk, name).effects.items()}
        settings.update(desk, ["mcp", name], {"effects": before | dict(effects)})
    _accept(desk, name, listed)
    return show(desk, name)


def _accept(desk: Desk, name: str, listed: Listing) -> None:
    with desk.app.db.transaction() as tx:
        changes = Catalogue(listed, catalogue.read(tx, name).accepted).changes()
        catalogue.write(desk.instance, tx, name, Catalogue(listed, listed))
        desk.instance.alerts.resolve(tx, catalogue.DOWN, name)
        desk.record(tx, "mcp.confirmed", server=name, changes=changes)
    desk.instance.home.wake_scanner()


async def remove(desk: Desk, name: str) -> None:
    desk.require("admin", "Removing an MCP server")
    server = find(desk, name)
    for agent in desk.instance.agents.names():
        with suppress(UsageError):
            if toolset_name(name) in desk.instance.agent(agent).reach:
                raise StellwerkError(f"The agent {agent} uses {toolset_name(name)}. Take it out of its AGENT.md first.")
    await asyncio.to_thread(settings.remove_section, desk, ["mcp", name])
    await forget(desk, name, server)


async def forget(desk: Desk, name: str, server: Server) -> None:
    """Drop the catalogue, the alerts, the sign-in and the secrets that `add` stored, unless the settings name them."""
    instance = desk.instance
    if server.oauth and server.url:
        from stellwerk.features.mcp import oauth

        await oauth.sign_out(instance, name, server.url)
    await asyncio.to_thread(_drop_records, desk, name)


def _drop_records(desk: Desk, name: str) -> None:
    instance = desk.instance
    in_use = {credential.written.removeprefix("secret:") for credential in instance.settings.credentials()}
    for secret in (each["name"] for each in Vault(instance.home).describe()):
        if secret.startswith(_secret_prefix(name)) and secret not in in_use:
            settings.delete_secret(desk, secret)
    with desk.app.db.transaction() as tx:
        catalogue.write(instance, tx, name, None)
        instance.alerts.resolve(tx, catalogue.DOWN, name)


def _secret_prefix(name: str) -> str:
    return f"mcp.{name}."
