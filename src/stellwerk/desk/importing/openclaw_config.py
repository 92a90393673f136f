"""openclaw.json with its includes and references to secrets, and the databases beside it."""

import json
import os
from functools import reduce
from pathlib import Path
from typing import Any

from stellwerk.desk.importing.folder import Folder, listed, table
from stellwerk.desk.importing.keys import Keys

CONFIGS = ("openclaw.json", "clawdbot.json", "moltbot.json")
_MAX_INCLUDES = 10
_STATE = ("cron_jobs", "cron_job_scratch", "config_machine_state", "secret_store_entries")


def merged(base: Any, over: Any) -> Any:
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: merged(base.get(key), value) for key, value in over.items()}
    return over


class Config:
    def __init__(self, folder: Folder) -> None:
        self.folder, root = folder, folder.root
        self.data: dict[str, Any] = {}
        self.state = folder.tables(root / "state/openclaw.sqlite", *_STATE)
        self._auth: dict[Path, list[Any]] = {}
        path = next(filter(os.path.lexists, (root / name for name in CONFIGS)), root / CONFIGS[0])
        with folder.attempt("file", path.name):
            self.data = table(self._included(folder.json(path), (path,)))
        rows = self.state.get("secret_store_entries", [])
        live = (row for row in rows if not row.get("deleted_at_ms") and row.get("scope_kind") == "team")
        self._stored = {row["name"]: row["value"] for row in live}
        inline = {
            name: value for name, value in (self.at("env") | self.at("env", "vars")).items() if type(value) is str
        }
        self.keys = Keys(folder.setup, "openclaw", self._stored | inline | folder.variables(root / ".env"))
        self.data = self.resolved(self.data, "")

    def at(self, *keys: str) -> dict[str, Any]:
        with self.folder.attempt("setting", ".".join(keys)):
            return table(self.data, *keys)
        return {}

    def _included(self, value: Any, files: tuple[Path, ...]) -> Any:
        if isinstance(value, list):
            return [self._included(item, files) for item in value]
        if not isinstance(value, dict):
            return value
        parts = []
        for written in listed(value.get("$include")):
            with self.folder.attempt("file", str(written)):
                path = Path(os.path.normpath(files[-1].parent / written))
                if path in files or len(files) > _MAX_INCLUDES:
                    raise ValueError(f"{self.folder.name(path)} includes itself, or is nested too deeply.")
                if not os.path.lexists(path):
                    raise ValueError(f"{self.folder.name(files[-1])} includes it, but it is missing.")
                parts.append(self._included(self.folder.json(path) or {}, (*files, path)))
        own = {key: self._included(item, files) for key, item in value.items() if key != "$include"}
        return reduce(merged, [*parts, own] if own or not parts else parts)

    def resolved(self, value: Any, name: str) -> Any:
        """With a `Secret` for each reference. One that a program would give has no value, since nothing is run."""
        if isinstance(value, list):
            return [self.resolved(item, name) for item in value]
        if not isinstance(value, dict):
            return value
        if "id" not in value or value.get("source") not in ("env", "file", "exec", "store"):
            return {key: self.resolved(item, f"{name}-{key}") for key, item in value.items()}
        id, found = str(value["id"]), None
        if value["source"] == "env":
            return self.keys.variable(id)
        if value["source"] == "store":
            return self.keys.keep(id, self._stored.get(id))
        if value["source"] == "file":
            with self.folder.attempt("key", name.strip("-")):
                provider = self.at("secrets", "providers", value.get("provider") or "default")
                path = self.folder.locate(provider["path"])
                if provider.get("mode") == "singleValue":
                    found = self.folder.text(path)
                else:
                    *steps, last = (step.replace("~1", "/").replace("~0", "~") for step in id.split("/")[1:])
                    found = table(self.folder.json(path), *steps).get(last)
        return self.keys.keep(name, found if isinstance(found, str) else None)

    def auth_stores(self, agent: Path) -> list[Any]:
        if agent not in self._auth:
            rows = self.folder.tables(agent / "openclaw-agent.sqlite", "auth_profile_store").get("auth_profile_store")
            self._auth[agent] = [json.loads(row["store_json"]) for row in rows or []]
            self._auth[agent].append(self.folder.json(agent / "auth-profiles.json"))
        return self._auth[agent]
