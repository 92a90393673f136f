"""The MCP servers of both runtimes, which write them almost alike, as [mcp.NAME]."""

import re
import shlex
import shutil
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from stellwerk.desk.importing.description import Item, Section
from stellwerk.desk.importing.folder import Folder, is_off, listed, table
from stellwerk.desk.importing.keys import Keys, is_key, unknown_variables


def servers(folder: Folder, keys: Keys, config: Any, *path: str) -> list[Section]:
    found = []
    with folder.attempt("mcp", ".".join(path)):
        for name, entry in table(config, *path).items():
            with folder.attempt("mcp", name):
                found.append(_server(keys, name, table(entry)))
    return found


def _server(keys: Keys, name: str, entry: dict[str, Any]) -> Section:
    item = Item("mcp", name)
    url = keys.expand(entry.get("url") or entry.get("baseUrl") or "")
    program = entry.get("command")
    if isinstance(program, str) and not entry.get("args") and not shutil.which(program) and "\\" not in program:
        program = shlex.split(program)
    command = [] if url else [keys.expand(str(word)) for word in (*listed(program), *listed(entry.get("args")))]
    lifted = {key: keys.lift(table(entry, key), "mcp", name, key) for key in ("env", "headers")}
    inline = [keys.keep(f"mcp-{name}-{label}", value) for label, value in _inline_keys(command, url)]
    rest = {key: value for key, value in entry.items() if key not in ("env", "headers", "command", "args", "url")}
    original = {"url": url, "command": command} | lifted | keys.lift(rest, "mcp", name)
    original = {key: value for key, value in original.items() if value not in ("", [], {})}
    by_hand = "Add it with: stellwerk mcp add."
    if is_off(entry) or entry.get("disabled"):
        item.remark("needs_step", "It was switched off.", by_hand)
    elif url and "sse" in (entry.get("transport"), entry.get("type"), urlsplit(url).path.rstrip("/").split("/")[-1]):
        item.remark("cannot_run", "It uses the old SSE transport.", f"Find its streamable HTTP address. {by_hand}")
    elif inline:
        reason = "Its command or address holds a key, which may not stand in a file and is now in the vault."
        item.remark("needs_step", reason, f"Pass secret:{inline[0].name} as a variable or header. {by_hand}")
    elif unknown := unknown_variables(" ".join([url, *command])):
        item.remark("needs_step", f"Its command or address uses ${unknown[0]}, which the folder does not set.", by_hand)
    if item.remarks:
        return Section(item, None, original)

    if command and not shutil.which(command[0]):
        item.remark("needs_step", f'The program "{command[0]}" is not installed.', "Install it.")
    for variable in unknown_variables(" ".join(each for part in lifted.values() for each in map(str, part.values()))):
        item.remark("needs_step", f"It uses ${variable}, which the folder does not set.", "Write its value in.")
    if any(table(entry, key).get(side) for key in ("toolFilter", "tools") for side in ("include", "exclude")):
        item.remark("needs_step", "Its filter on tools is not carried over.", "Add deny rules under [[policy]].")
    if any(entry.get(key) for key in ("clientCert", "client_cert")):
        item.remark("cannot_run", "It asks for a client certificate, which Stellwerk cannot present.")
    seconds = entry.get("timeout") or float(entry.get("requestTimeoutMs") or 0) / 1000
    settings: dict[str, Any] = {"timeout": seconds and f"{max(1, round(float(seconds)))}s"}
    if url:
        has_header = "authorization" in map(str.lower, lifted["headers"])
        settings |= {"url": url, "headers": lifted["headers"], "oauth": entry.get("auth") == "oauth" and not has_header}
    else:
        settings |= {"command": command, "env": lifted["env"], "cwd": entry.get("cwd") or entry.get("workingDirectory")}
    return Section(item, {key: value for key, value in settings.items() if value}, original)


def _inline_keys(command: list[str], url: str) -> list[tuple[str, str]]:
    pairs = []
    for before, word in zip(["", *command], [*command, url], strict=True):
        if "://" in word and (parts := urlsplit(word[word.index("://") + 1 :])):
            pairs += [*parse_qsl(parts.query), ("password", parts.password or "")]
            pairs += [("address", step) for step in parts.path.split("/")]
        elif named := re.fullmatch(r"-*([\w-]+)(?:=|: ?)(.+)", word):
            pairs.append((named[1], named[2]))
        elif before.startswith("--") and not word.startswith("-"):
            pairs.append((before, word))
    return [(label, value) for label, value in pairs if is_key(label, value) and not unknown_variables(value)]
