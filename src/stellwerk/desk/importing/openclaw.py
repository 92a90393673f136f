"""Reads an OpenClaw state folder, also from the days of Clawdbot and Moltbot, or a bare workspace."""

import json
import os
import re
from pathlib import Path
from typing import Any

from stellwerk.desk.importing import models, needs, notes, openclaw_jobs
from stellwerk.desk.importing.description import Agent, Item, Notes, Remark, Secret, Section
from stellwerk.desk.importing.folder import Folder, is_off, listed, table
from stellwerk.desk.importing.keys import Keys
from stellwerk.desk.importing.openclaw_config import CONFIGS, Config, merged
from stellwerk.desk.importing.servers import servers
from stellwerk.desk.importing.skills import skills

TITLE = "OpenClaw"
SIGNS = "openclaw.json, or a workspace with AGENTS.md or IDENTITY.md beside SOUL.md"

_IDENTITY = ("IDENTITY.md", "AGENTS.md", "TOOLS.md")
_KNOWN = (*_IDENTITY, "SOUL.md", "USER.md", "MEMORY.md", "memory.md", "HEARTBEAT.md", "BOOTSTRAP.md")
_OLD_CHANNELS = ("telegram", "whatsapp", "discord", "slack", "signal", "imessage")  # once at the top level
_PROFILES = {"full": needs.TOOLSETS, "messaging": {"mail", "mcp"}, "coding": needs.TOOLSETS - {"mail"}}


def recognises(root: Path) -> bool:
    signs = (*CONFIGS, "state/openclaw.sqlite", "workspace/AGENTS.md", "workspace/SOUL.md")
    return any(os.path.lexists(root / name) for name in signs) or _is_workspace(root)


def _is_workspace(path: Path) -> bool:
    found = [name for name in ("SOUL.md", "AGENTS.md", "IDENTITY.md") if os.path.lexists(path / name)]
    return len(found) > 1 and not any(os.path.lexists(path / name) for name in (*CONFIGS, "config.yaml"))


def read(folder: Folder) -> None:
    config, setup = Config(folder), folder.setup
    defaults = merged(config.at("agent"), config.at("agents", "defaults"))
    entries = _entries(config)
    setup.timezone = defaults.get("userTimezone")
    jobs = openclaw_jobs.Jobs(config, defaults, entries)
    for id, entry in entries.items():
        with folder.attempt("agent", id):
            workspace = _workspace(config, id, entries, defaults)
            if os.path.lexists(workspace) and not folder.has(workspace):
                continue  # made now, it would stay without its identity when the workspace is allowed later
            agent = _agent(config, id, entry, defaults, workspace)
            if not workspace.exists():
                remedy = "If it is elsewhere, correct its path in the settings."
                agent.item.remark("needs_step", f"Its workspace {folder.name(workspace)} is missing.", remedy)
            agent.servers = [
                *servers(folder, config.keys, config.data, "mcp", "servers"),
                *servers(folder, config.keys, folder.json(workspace / "config/mcporter.json"), "mcpServers"),
            ]
            agent.schedules = jobs.take(id, workspace)
            setup.agents.append(agent)
    jobs.report_the_rest()
    _channels(config)
    for key in ("hooks", "plugins"):
        if config.at(key) and not is_off(config.at(key)):
            reason = f"OpenClaw's {key} do not run here."
            folder.report("setting", key, Remark("cannot_run", reason, "Use a task's webhook, or an MCP server."))
    config.keys.lift({key: config.at(key) for key in ("gateway", "hooks", "plugins", "skills", "tools")}, "")


def _entries(config: Config) -> dict[str, dict[str, Any]]:
    """The agents by id, with the default one first."""
    found: dict[str, dict[str, Any]] = {}
    for id, entry in (config.at("routing", "agents") | config.at("agents", "entries")).items():
        with config.folder.attempt("agent", id):
            found[id] = table(entry)
    for number, entry in enumerate(listed(config.at("agents").get("list")), 1):
        with config.folder.attempt("agent", f"agents.list, entry {number}"):
            found.setdefault(str(entry["id"]), entry)
    if not config.data:  # which is missing or broken
        found = {path.name[10:]: {} for path in config.folder.root.glob("workspace-*") if _is_workspace(path)}
        found = {"main": {}} | found
    return dict(sorted(found.items(), key=lambda each: (not each[1].get("default"), each[0] != "main"))) or {"main": {}}


def _workspace(config: Config, id: str, entries: dict[str, dict[str, Any]], defaults: dict[str, Any]) -> Path:
    folder = config.folder
    if written := entries[id].get("workspace"):
        return folder.locate(config.keys.expand(written))
    if _is_workspace(folder.root):
        return folder.root
    base = folder.locate(config.keys.expand(defaults.get("workspace") or "workspace"))
    if len(entries) == 1:
        return base
    # In a roster, the default agent used to have the base itself.
    choices = [base / id] * bool(defaults.get("workspace")) + [folder.root / f"workspace-{id}"]
    choices += [base] * (id == next(iter(entries)))
    return next(filter(os.path.lexists, choices), choices[0])


def _agent(config: Config, id: str, entry: dict[str, Any], defaults: dict[str, Any], workspace: Path) -> Agent:
    folder = config.folder
    identity = {name: folder.text(workspace / name).strip() for name in _IDENTITY}
    given = table(entry, "identity") or config.at("identity")
    if (name := given.get("name") or entry.get("name")) and str(name) not in identity["IDENTITY.md"]:
        identity = {
            "the settings": f"You are {name}{', ' * bool(given.get('theme'))}{given.get('theme') or ''}."
        } | identity
    agent = Agent(Item("agent", id), identity, folder.text(workspace / "SOUL.md").strip())
    own = folder.locate(entry.get("agentDir") or f"agents/{id}/agent")

    chosen = entry.get("model") or defaults.get("model")
    if isinstance(chosen, dict):
        chosen = [chosen.get("primary") or _primary(defaults.get("model")), *listed(chosen.get("fallbacks"))]
    for written in filter(None, listed(chosen)):
        with folder.attempt("model", str(written)):
            agent.models.append(_model(config, own, config.keys.expand(written), table(defaults, "models")))

    allowed, switches = entry.get("skills", defaults.get("skills")), config.at("skills", "entries")
    roots = [workspace / "skills", workspace / ".agents/skills", folder.root / "skills", own / "workshop-skills"]
    roots += map(folder.locate, listed(config.at("skills", "load").get("extraDirs")))
    agent.skills = skills(folder, roots, lambda name: not is_off(table(switches, name)))
    agent.skills = [skill for skill in agent.skills if allowed is None or skill.item.name in allowed]

    agent.notes = _notes(folder, workspace)
    agent.delegates = list(map(str, listed(table(entry, "subagents").get("allowAgents"))))
    agent.withheld = _withheld(config.at("tools"), table(entry, "tools"))
    if rest := [
        each.name for each in folder.children(workspace) if each.name not in (*_KNOWN, "memory", "skills", "config")
    ]:
        reason = f"Its other files stay behind: {', '.join(rest[:5])}{', …' * (len(rest) > 5)}."
        remedy = "Copy those that it needs to its workspace/ here."
        folder.report("workspace", folder.name(workspace), Remark("needs_step", reason, remedy))
    return agent


def _primary(model: Any) -> Any:
    return model.get("primary") if isinstance(model, dict) else model


def _withheld(common: dict[str, Any], own: dict[str, Any]) -> set[str]:
    """An agent that was kept from some tools gets none of their counterparts."""
    profile = str(own.get("profile") or common.get("profile") or "full").strip().lower()
    kept = set(_PROFILES.get(profile, ()))  # "minimal" and any unknown one keep none
    kept |= needs.toolsets(listed(own.get("alsoAllow") or common.get("alsoAllow")))
    for rules in (common, own):
        if (allow := listed(rules.get("allow"))) and "*" not in allow:
            kept &= needs.toolsets(allow)
        kept -= needs.TOOLSETS if "*" in (deny := listed(rules.get("deny"))) else needs.toolsets(deny)
    return set(needs.TOOLSETS - kept - {"skills"})


def _notes(folder: Folder, workspace: Path) -> list[Notes]:
    curated = workspace / ("MEMORY.md" if os.path.lexists(workspace / "MEMORY.md") else "memory.md")
    daily = [file for file in folder.files(workspace / "memory") if file.suffix.lower() == ".md"]
    profile = notes.from_markdown(folder.text(workspace / "USER.md"), "The user")
    return [
        Notes(Item("memory", "USER.md"), profile, "profile"),
        Notes(Item("memory", curated.name), notes.from_markdown(folder.text(curated)), "curated"),
        Notes(
            Item("memory", "memory/"),
            [text for file in daily for text in notes.from_markdown(folder.text(file), file.stem)],
            "daily",
        ),
    ]


def _model(config: Config, own: Path, written: str, catalogue: dict[str, Any]) -> Section:
    written = next((name for name in catalogue if table(catalogue, name).get("alias") == written), written)
    provider, _, name = written.partition("/") if "/" in written else ("anthropic", "", written)
    if "/" not in written and not name.startswith("claude"):
        raise ValueError(f'"{written}" names no provider and is no alias of the settings. Write provider/model.')
    generated = table(config.folder.json(own / "models.json"), "providers", provider)
    server = generated | config.at("models", "providers", provider)
    entry = next((each for each in map(table, listed(server.get("models"))) if each.get("id") == name), {})
    key = _key(config.keys, provider, server.get("apiKey")) or _stored_key(config, own, provider)
    more = {"context_tokens": entry.get("contextTokens") or entry.get("contextWindow")}
    cost = table(entry, "cost")
    if cost.get("input") and cost.get("output"):  # zeros are also written for an unknown price
        more |= {
            "input_price": cost["input"],
            "output_price": cost["output"],
            "cached_price": cost.get("cacheRead") or None,
        }
    protocol = entry.get("api") or server.get("api")
    section = models.model(config.keys, provider, name, server.get("baseUrl"), protocol, key, **more)
    if config.keys.lift(table(server, "headers"), provider, "headers"):
        section.item.remark("needs_step", "Its extra headers cannot be sent.", "Try it with: stellwerk doctor.")
    return section


def _key(keys: Keys, provider: str, written: Any) -> Secret | None:
    if isinstance(written, str) and re.fullmatch(r"[A-Z][A-Z0-9]*(_[A-Z0-9]+)+", written):
        return keys.variable(written)
    return None if written == "secretref-managed" else keys.secret(f"{provider}-key", written)


def _stored_key(config: Config, own: Path, provider: str) -> Secret | None:
    """Log-ins stay behind: refreshing one here would sign the old runtime out."""
    folder, main = config.folder, config.folder.root / "agents/main/agent"
    stores = [*config.auth_stores(own), *config.auth_stores(main)]
    for row in config.state.get("config_machine_state", []):
        if row["state_key"] == "authProfiles.store":
            stores.append(json.loads(row["value_json"]))
    order = listed(config.at("auth", "order").get(provider))
    for store in stores:
        profiles = table(store, "profiles") or table(store)
        for id in sorted(profiles, key=lambda id: order.index(id) if id in order else len(order)):
            with folder.attempt("key", id):
                profile = table(config.resolved(profiles[id], id)) if isinstance(profiles[id], dict) else {}
                written = profile.get("keyRef") or profile.get("key") or profile.get("apiKey")
                if written and profile.get("provider", id) == provider:
                    return config.keys.secret(f"{provider}-key", written)
    return None


def _channels(config: Config) -> None:
    channels = {name: config.at(name) for name in _OLD_CHANNELS if config.at(name)} | config.at("channels")
    if imap := config.at("plugins", "entries", "imap"):
        channels["imap"] = imap
    for name in channels.keys() - {"defaults", "modelByChannel"}:
        with config.folder.attempt("channel", name):
            settings = table(channels, name)
            if file := settings.get("tokenFile"):
                settings["botToken"] = config.folder.text(config.folder.locate(file)).strip() or settings.get(
                    "botToken"
                )
            settings |= {
                key: value for key, value in config.keys.variables.items() if key.startswith(f"{name.upper()}_")
            }
            bindings = map(table, listed(config.data.get("bindings")))
            if own := [each for each in bindings if table(each, "match").get("channel") == name]:
                settings["bindings"] = own
            config.folder.setup.channels.append(Section(Item("channel", name), None, config.keys.lift(settings, name)))
    config.folder.setup.channels.sort(key=lambda channel: channel.item.name)
