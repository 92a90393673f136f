"""The writer's part for stellwerk.toml and the vault, and the notes on what has no place in either."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain, count
from typing import Any

from stellwerk.base.errors import StellwerkError
from stellwerk.base.files import write_atomic
from stellwerk.desk import Desk, settings
from stellwerk.desk.importing.description import Item, Secret, Section
from stellwerk.desk.importing.keys import slug
from stellwerk.desk.importing.ledger import Ledger, digest
from stellwerk.features.mail.settings import MailSettings
from stellwerk.features.mcp.settings import Server, servers_in


def free_name(wanted: str, source: str, taken: Iterable[str]) -> str:
    used, wanted = {slug(name, 200) for name in taken}, wanted or source
    choices = chain([wanted, f"{wanted}-{source}"], (f"{wanted}-{number}" for number in count(2)))
    return next(name for name in choices if slug(name, 200) not in used)


class Sections:
    def __init__(self, desk: Desk, source: str, ledger: Ledger, vault: dict[str, list[str]], *, dry: bool) -> None:
        self._desk, self._instance, self._ledger, self._vault = desk, desk.instance, ledger, vault
        self.source, self.dry = source, dry
        self._names: dict[str | None, str] = {}  # in the vault, by value
        self._added: set[str] = set()

    def store(self, secret: Secret, item: Item) -> None:
        """Known again by its value, which the vault also remembers for one rotation."""
        assert secret.value
        self._instance.scrubber.register([secret.value])
        name = next((name for name, values in self._vault.items() if secret.value in values), None)
        is_new, name = name is None, name or free_name(secret.name, "2", self._vault)
        if is_new and not self.dry:  # in a dry run, the vault's key would be left in the system's keyring
            settings.set_secret(self._desk, name, secret.value)
        self._vault.setdefault(name, [secret.value])
        self._names[secret.value] = name
        item.outcome, item.target = "added" if is_new else "present", f"secret:{name}"

    def store_stray(self, key: str, item: Item) -> None:
        self.store(Secret(f"{self.source}-found", key), item)
        item.remark("works", "It is masked wherever it stood.")

    def _written(self, value: Any, item: Item) -> Any:
        """With a reference for each secret."""
        if isinstance(value, dict):
            return {key: self._written(each, item) for key, each in value.items()}
        if isinstance(value, list):
            return [self._written(each, item) for each in value]
        if not isinstance(value, Secret):
            return value
        if value.value:
            if value.value not in self._names:
                raise StellwerkError(f"Its key {value.name} could not be stored.")
            return f"{value.scheme}secret:{self._names[value.value]}"
        if value.variable:
            if not os.environ.get(value.variable):
                item.remark("needs_step", f"The folder does not hold {value.variable}.", "Export that variable.")
            return f"{value.scheme}env:{value.variable}"
        if value.name not in self._vault:
            item.remark("needs_step", "The folder does not hold its key.", f"Run: stellwerk secret set {value.name}")
        return f"{value.scheme}secret:{value.name}"

    def _add(self, kind: str, wanted: str, values: dict[str, Any], present: Iterable[str], item: Item) -> str:
        same = {key: value for key, value in values.items() if key != "fallback"}
        name = self._ledger.get(kind, item.name, same)
        if name not in present:
            if self._instance.scrubber.finds([values.get(key) for key in ("base_url", "url", "command")]):
                raise StellwerkError("Its address or command holds a key, which may not stand in a file.")
            name = free_name(wanted, self.source, list(present))
            settings.update(self._desk, [kind, name], values)
            self._ledger.put(kind, item.name, same, value=name)
            self._added.add(f"{kind}.{name}")
        item.outcome, item.target = "added" if f"{kind}.{name}" in self._added else "present", f"[{kind}.{name}]"
        return str(name)

    def model(self, section: Section, fallbacks: list[str] | None) -> str | None:
        """`fallbacks` is None for a model that is one itself. Any other becomes the default, if there is none."""
        if section.settings is None:
            return None
        present, values = self._instance.settings.models, self._written(section.settings, section.item)
        wanted = slug(section.item.name.rpartition("/")[2])
        if fallbacks is not None and "default" not in present:
            wanted = "default"
        elif wanted in ("default", "cheap"):
            wanted = f"{wanted}-{self.source}"
        name = self._add("models", wanted, values | {"fallback": fallbacks or None}, present, section.item)
        if missing := [
            each for each in fallbacks or [] if each not in (name, *self._instance.settings.models[name].fallback)
        ]:
            reason = f"Its section was there already, without the fallback {', '.join(missing)}."
            section.item.remark("works", reason, "Add that if you want it.")
        return name

    def server(self, section: Section) -> str | None:
        item = section.item
        if section.settings is None:
            self.keep_note(item, section.original)
            return None
        wanted = slug(item.name.encode("ascii", "ignore").decode(), 22)
        name = self._add("mcp", wanted, self._written(section.settings, item), self._servers(), item)
        if self._servers()[name].oauth:
            item.remark("needs_step", "Its log-in stays behind.", f"Run: stellwerk mcp login {name}")
        if not self._servers()[name].effects:
            reason = "Each call waits for approval until you say which of its tools only read."
            item.remark("needs_grant", reason, f"Run: stellwerk mcp confirm {name}")
        return name

    def _servers(self) -> Mapping[str, Server]:
        return servers_in(self._instance.settings)

    def channel(self, section: Section) -> None:
        item, mail = section.item, self._instance.settings.section(MailSettings)
        self.keep_note(item, section.original, item.agent or "")
        if section.settings is None:
            reason = f"Stellwerk has no adapter for {item.name}. Its settings are in a note, its keys in the vault."
            item.remark("cannot_run", reason, "Use the console's chat, and mail for reports.")
            return
        if not mail.model_fields_set:
            settings.update(self._desk, ["mail"], self._written(section.settings, item))
            item.outcome = "added"
        elif (mail.address or "").lower() != section.settings["address"].lower():
            item.remark("needs_step", "The home has a [mail] already.", f"To change over, see {item.target}.")
            return
        else:
            item.outcome = "present"
        item.target = "[mail]"
        item.remark("works", "Every agent's mail now leaves through this server. Incoming mail is not read.")

    def keep_note(self, item: Item, original: Any, owner: str = "", id: str = "") -> None:
        """In imported/, which lies outside every workspace."""
        shown = self._instance.scrubber.data(self._written(original, replace(item, remarks=[])))
        key = ("note", item.kind, owner, item.name, id or digest(shown))
        if (name := self._ledger.get(*key)) is None:
            folder = self._instance.home.root / "imported" / self.source
            wanted = slug(self._instance.scrubber.text(f"{item.kind} {owner} {item.name}"), 60)
            name = f"imported/{self.source}/{free_name(wanted, '2', [path.stem for path in folder.glob('*')])}.md"
            text = json.dumps(shown, indent=2, ensure_ascii=False, default=str)
            head = f"# {item.kind}: {item.name}\n\nIts settings as they were. Nothing reads this file."
            text = f"{head}\n\n```json\n{text}\n```\n"
            write_atomic(self._instance.home.root / name, self._instance.scrubber.text(text).encode(), mode=0o600)
            self._ledger.put(*key, value=name)
        item.target = name
