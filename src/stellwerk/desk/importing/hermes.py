"""Reads a Hermes Agent home, and each of its profiles."""

import os
import re
from pathlib import Path
from typing import Any

from stellwerk.desk.importing import models, needs, notes
from stellwerk.desk.importing.description import Agent, Item, Notes, Remark, Schedule, Section
from stellwerk.desk.importing.folder import Folder, is_off, listed, table
from stellwerk.desk.importing.keys import Keys
from stellwerk.desk.importing.servers import servers
from stellwerk.desk.importing.skills import skills

TITLE = "Hermes Agent"
SIGNS = "config.yaml with a model, or beside SOUL.md or memories/"

_PLATFORMS = (
    *("telegram", "discord", "whatsapp", "slack", "signal", "mattermost", "matrix", "rocketchat", "email", "sms"),
    *("dingtalk", "feishu", "wecom", "weixin", "bluebubbles", "qqbot", "yuanbao", "teams", "irc", "line", "webhook"),
)
_AUTOMATIC = {"OPENROUTER_API_KEY": "openrouter", "ANTHROPIC_API_KEY": "anthropic", "OPENAI_API_KEY": "openai"}


def recognises(root: Path) -> bool:
    if any(os.path.lexists(root / name) for name in ("memories/MEMORY.md", "memories/USER.md")):
        return True
    if not os.path.lexists(root / "config.yaml"):
        return any(root.glob("profiles/*/config.yaml"))
    signs = any(os.path.lexists(root / name) for name in ("SOUL.md", "memories", "profiles", "cron/jobs.json"))
    return signs or bool(re.search(r"(?m)^(model|mcp_servers):", Folder(root, ()).text(root / "config.yaml")))


def read(folder: Folder) -> None:
    homes = {path.name: path for path in folder.children(folder.root / "profiles") if path.is_dir()}
    if any(os.path.lexists(folder.root / name) for name in ("config.yaml", "SOUL.md", "memories")):
        own = folder.root.name if folder.root.parent.name == "profiles" else "hermes"
        homes = {"default" if own in homes else own: folder.root} | homes
    active = folder.text(folder.root / "active_profile").strip()
    for name in sorted(homes, key=lambda name: name != active):
        with folder.attempt("agent", name):
            folder.setup.agents.append(_Profile(folder, name, homes[name]).agent())


class _Profile:
    def __init__(self, folder: Folder, name: str, root: Path) -> None:
        self._folder, self._name, self._root = folder, name, root
        self._config: dict[str, Any] = {}
        with folder.attempt("file", folder.name(root / "config.yaml")):
            self._config = table(folder.yaml(root / "config.yaml"))
        prefix = "hermes" if root == folder.root else f"hermes-{name}"
        self._keys = Keys(folder.setup, prefix, folder.variables(root / ".env"))
        self._zone = self._keys.variables.get("HERMES_TIMEZONE") or self._config.get("timezone")

    def _at(self, *keys: str) -> dict[str, Any]:
        with self._folder.attempt("setting", ".".join(keys)):
            return table(self._config, *keys)
        return {}

    def agent(self) -> Agent:
        folder, root = self._folder, self._root
        folder.setup.timezone = folder.setup.timezone or self._zone
        identity = {"system_prompt": str(self._at("agent").get("system_prompt") or "").strip()}
        agent = Agent(Item("agent", self._name), identity, folder.text(root / "SOUL.md").strip())
        agent.withheld = needs.toolsets(listed(self._at("agent").get("disabled_toolsets")))
        agent.servers = servers(folder, self._keys, self._config, "mcp_servers")
        for entry in self._chosen_models():
            with folder.attempt("model", f"of {self._name}"):
                agent.models.append(self._model(table(entry)))
        roots = [root / "skills", *map(folder.locate, map(str, listed(self._at("skills").get("external_dirs"))))]
        agent.skills = skills(folder, roots, lambda name: name not in listed(self._at("skills").get("disabled")))
        profile, curated = (
            notes.from_entries(folder.text(root / "memories" / name)) for name in ("USER.md", "MEMORY.md")
        )
        agent.notes = [
            Notes(Item("memory", "USER.md"), profile, "profile"),
            Notes(Item("memory", "MEMORY.md"), curated, "curated"),
        ]
        stored = folder.json(root / "cron/jobs.json")
        for number, job in enumerate(listed(stored.get("jobs") if isinstance(stored, dict) else stored), 1):
            with folder.attempt("schedule", f"{folder.name(root / 'cron/jobs.json')}, job {number}"):
                agent.schedules.append(self._job(table(job)))
        with folder.attempt("channel", f"of {self._name}"):
            self._channels()
        if provider := self._at("memory").get("provider"):
            reason = f'What the memory provider "{provider}" holds stays behind.'
            folder.report(
                "memory", str(provider), Remark("needs_step", reason, "Export it for: stellwerk memory import.")
            )
        for name in ("hooks", "plugins"):
            if folder.children(root / name):
                remark = Remark("cannot_run", f"Its {name} do not run here.", "Use a task's webhook, or an MCP server.")
                folder.report("setting", folder.name(root / name), remark)
        return agent

    def _chosen_models(self) -> list[Any]:
        config = self._config
        own = config.get("model") or self._keys.variables.get("LLM_MODEL")
        own = own if isinstance(own, dict) else {"default": own}
        own = {key: config.get(key) for key in ("provider", "base_url")} | own  # once at the top level
        first = [own] if own.get("default") or own.get("model") else []
        return first + listed(config.get("fallback_providers")) + listed(config.get("fallback_model"))

    def _model(self, entry: dict[str, Any]) -> Section:
        keys = self._keys
        name = keys.expand(str(entry.get("default") or entry["model"]))
        provider = str(entry.get("provider") or "auto").lower()
        named = {str(each.get("name")): each for each in map(table, listed(self._config.get("custom_providers")))}
        named = {key.lower().replace(" ", "-"): value for key, value in (named | self._at("providers")).items()}
        server = table(named.get(provider.removeprefix("custom:").replace(" ", "-")))
        given = server | {key: value for key, value in entry.items() if value}
        url = server.get("base_url") or server.get("url") or server.get("api") or entry.get("base_url")
        key = keys.secret(f"{provider}-key", given.get("api_key"))
        if not key and (variable := given.get("key_env") or given.get("api_key_env")):
            key = keys.variable(variable)
        if provider in ("auto", "custom") and not url and (url := keys.variables.get("OPENAI_BASE_URL")):
            key = key or keys.named("OPENAI_API_KEY")
        if provider == "auto":
            found = (each for variable, each in _AUTOMATIC.items() if variable in keys.variables)
            provider = "custom" if url else next(found, "openrouter")
        elif provider not in ("openrouter", "custom") and not server and "//openrouter.ai" in (url or ""):
            url = None  # left over from the example settings
        if provider in ("anthropic", "gemini", "openai", "openai-api") and not url:
            name = name.rpartition("/")[2]
            name = name.replace(".", "-") if provider == "anthropic" else name
        if provider in ("nous", "openai-codex", "copilot", "copilot-acp", "bedrock") or provider.endswith("-oauth"):
            url = None  # these take a log-in, which their address alone does not give
        key = key or self._pooled_key(provider)
        if not key and url and not server and not provider.startswith("custom"):
            key = keys.named(f"{re.sub(r'[^A-Z]', '_', provider.upper())}_API_KEY")
        protocol = given.get("api_mode") or given.get("transport")
        protocol = protocol or ("anthropic_messages" if str(url).rstrip("/").endswith("/anthropic") else None)
        limits = {"context_tokens": given.get("context_length"), "max_output_tokens": given.get("max_tokens")}
        return models.model(keys, provider, name, url, protocol, key, **limits)

    def _pooled_key(self, provider: str) -> Any:
        pool = table(self._folder.json(self._root / "auth.json"), "credential_pool")
        entries = (each for each in map(table, listed(pool.get(provider))) if each.get("auth_type") == "api_key")
        return next(
            filter(None, (self._keys.secret(f"{provider}-key", each.get("access_token")) for each in entries)), None
        )

    def _job(self, job: dict[str, Any]) -> Schedule:
        name = str(job.get("name") or job["id"])
        schedule = Schedule(item := Item("schedule", name), str(job.get("id") or name), job)
        schedule.prompt = str(job.get("prompt") or "")
        schedule.skills = list(map(str, listed(job.get("skills") or job.get("skill"))))
        schedule.needs = needs.toolsets(listed(job.get("enabled_toolsets"))) & {"shell", "web"}
        if job.get("script") or job.get("no_agent"):
            reason = f"It runs the script {job.get('script')}, and a task runs an agent."
            item.remark("cannot_run", reason, "Offer the program as an MCP server, and call it from a task.")
        else:
            schedule.when = self._when(table(job, "schedule"))
        targets = [each.strip() for each in ",".join(listed(job.get("deliver"))).split(",")]
        targets = sorted(filter(lambda each: each not in ("", "local"), targets), key=lambda each: each[:5] != "email")
        if targets:
            channel, _, recipient = targets[0].partition(":")
            if channel == "origin":
                channel, recipient = table(job, "origin").get("platform", ""), table(job, "origin").get("chat_id", "")
            if channel == "email":
                channel, recipient = "mail", recipient or self._keys.variables.get("EMAIL_HOME_ADDRESS", "")
            schedule.channel, schedule.recipient = channel, recipient
        if targets[1:]:
            item.remark("works", f"A report has one destination, so it does not go to {', '.join(targets[1:])}.")
        if is_off(job) or job.get("state") in ("paused", "completed"):
            item.remark("works", "It was switched off.")
        if job.get("model"):
            item.remark("works", f"It uses its agent's model, not {job['model']}.")
        if (times := table(job, "repeat").get("times")) and "at" not in (schedule.when or {}):
            item.remark("needs_step", f"It was to stop after {times} runs, and a task goes on.", "Cancel it in time.")
        if job.get("context_from"):
            item.remark("needs_step", "It was given other jobs' output.", "Have them write it to a file in common/.")
        if job.get("workdir"):
            item.remark("needs_step", f"It worked in {job['workdir']}.", "Copy what it needs to the agent's workspace.")
        return schedule

    def _when(self, schedule: dict[str, Any]) -> dict[str, str]:
        zone = {"timezone": str(self._zone)} if self._zone else {}
        match str(schedule.get("kind")).strip().lower():
            case "interval":
                return {"every": f"{schedule['minutes']}m"}
            case "once":
                return {"at": schedule["run_at"]} | zone
            case "cron":
                fields = schedule["expr"].split()
                if len(fields) == 6:  # there the seconds come last
                    fields.insert(0, fields.pop())
                return {"cron": " ".join(fields)} | zone
        raise ValueError(f'"{schedule.get("kind")}" is not a kind of schedule. Write once, interval or cron.')

    def _channels(self) -> None:
        older = table(self._folder.json(self._root / "gateway.json"), "platforms")
        platforms = older | self._at("gateway", "platforms") | self._at("platforms")
        for name in dict.fromkeys((*_PLATFORMS, *platforms)):
            own = {key: value for key, value in self._keys.variables.items() if key.startswith(f"{name.upper()}_")}
            if own or platforms.get(name):  # a top-level section alone is only the defaults
                original = self._keys.lift(self._at(name) | table(platforms, name) | own, name)
                section = Section(Item("channel", name, self._name), None, original)
                if name == "email" and own.get("EMAIL_ADDRESS") and own.get("EMAIL_SMTP_HOST"):
                    section.settings = self._mail(own)
                self._folder.setup.channels.append(section)

    def _mail(self, own: dict[str, str]) -> dict[str, Any]:
        port = own.get("EMAIL_SMTP_PORT", "587")
        settings: dict[str, Any] = {
            "address": own["EMAIL_ADDRESS"],
            "smtp_url": f"{'smtps' if port == '465' else 'smtp+starttls'}://{own['EMAIL_SMTP_HOST']}:{port}",
            "password": self._keys.variable("EMAIL_PASSWORD"),
        }
        if host := own.get("EMAIL_IMAP_HOST"):
            settings["imap_url"] = f"imaps://{host}:{own.get('EMAIL_IMAP_PORT', '993')}"
        return settings
