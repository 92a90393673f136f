"""What a home needs of its service. The home is only read, and its database is not opened: root may be asking."""

import os
import re
import sys
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from dotenv import dotenv_values

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.files import read_edited
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.base.providers import PROVIDERS
from stellwerk.base.settings import Schema, Settings, parse_settings
from stellwerk.brakes.vault import KEY_VARIABLE, Vault
from stellwerk.features.server import unit
from stellwerk.features.server.manager import Manager

_TO_CLOSE = timedelta(minutes=5)  # after the longest run


@dataclass(frozen=True)
class Plan:
    units: dict[str, str]  # by the name of the file
    obstacle: str | None  # why the service would not start
    notes: list[str]


def plan(
    home: Home, schema: Schema, manager: Manager, *, host: str, port: int, code_worker: bool, allow_sudo: bool
) -> Plan:
    if not home.exists:
        raise UsageError(f"{home.root} is not a home. Name one with --home, or create it with: stellwerk init")
    if not re.fullmatch(r"[\w.:%-]{1,253}", host, re.ASCII):
        raise UsageError(f'"{host[:100]}" is not an address. Give one such as 127.0.0.1 or 0.0.0.0.')
    settings = parse_settings(read_edited(home.settings, SETTINGS_FILE).text, schema)
    account, own_folder = _owner(home)
    service = unit.Service(
        manager.name,
        home.root,
        _program(),
        account if manager.is_system else None,
        _written_outside(home, settings, own_folder),
        settings.limits.max_run_time + _TO_CLOSE,
        allow_sudo,
    )
    up = ["up", "--host", host, "--port", str(port), "--no-browser"]
    units = {manager.main: unit.text(service, "Stellwerk", up)}
    if code_worker:
        units[manager.worker] = unit.text(service, "Stellwerk's code worker", ["code-worker"])
    given = _variables_in(manager.environment)
    notes = [
        f"The service does not have {name}. Add the line {name}=VALUE to {manager.environment}, and restart it."
        for name in sorted(_variables_of(settings) - given)
    ]
    return Plan(units, _locked_out(home, given, manager.environment), notes + _cautions(home, service))


def _owner(home: Home) -> tuple[unit.Account, Path]:
    """Of the home folder, with what ~ means to them."""
    if sys.platform == "win32":
        raise StellwerkError("Windows has no systemd. Have the Task Scheduler start: stellwerk up")
    import pwd

    uid = home.root.stat().st_uid
    try:
        entry = pwd.getpwuid(uid)
    except KeyError:
        raise StellwerkError(f"{home.root} belongs to {uid}, which is no user. Give it to one with chown -R.") from None
    name = entry.pw_name if re.fullmatch(r"[a-z_][\w-]*", entry.pw_name, re.ASCII) else str(uid)
    return unit.Account(uid, name), Path(entry.pw_dir)


def _program() -> tuple[str, ...]:
    """As it was called. Links stay, since an upgrade may turn them elsewhere."""
    called = os.path.abspath(sys.argv[0])
    return (called,) if os.path.basename(called) == "stellwerk" else (sys.executable, "-P", "-m", "stellwerk")


def _written_outside(home: Home, settings: Settings, own_folder: Path) -> tuple[Path, ...]:
    """Where the home's folders link to, the folder for backups, and those of SQLite databases."""

    def place(written: str) -> Path:
        return home.root / re.sub(r"^~(?=/|$)", lambda _: str(own_folder), written)

    folders = [each for each in (*home.root.iterdir(), *home.agents.glob("*/workspace")) if each.is_dir()]
    folders += [place(backup.folder)] if (backup := settings.entries("backup")) else []
    folders += [place(each.file).parent for each in settings.entries("sql").values() if each.file]
    real = {Path(os.path.realpath(folder)) for folder in folders}
    return tuple(sorted(folder for folder in real if not folder.is_relative_to(home.root)))


def _variables_of(settings: Settings) -> set[str]:
    written = (credential.written for credential in settings.credentials())
    names = {each.removeprefix("env:").strip() for each in written if each.startswith("env:")}
    for model in settings.models.values():
        usual = PROVIDERS[model.provider].key_variables
        if not (model.api_key or model.base_url or model.provider == "ollama"):
            names.update([name for name in usual if name in os.environ][:1] or usual[:1])
    return names


def _variables_in(file: Path) -> set[str]:
    try:
        return {name for name, value in dotenv_values(file, interpolate=False).items() if value}
    except (OSError, ValueError):
        return set()


def _locked_out(home: Home, given: set[str], file: Path) -> str | None:
    place = next((secret["key_in"] for secret in Vault(home).describe()), None)
    move = "move the key into a file, as the home's user: stellwerk secret rotate-key --to file"
    if place == "keyring":
        return f"The key of the secrets is in a keyring, which a service cannot unlock. First {move}"
    if place == "variable" and KEY_VARIABLE not in given:
        return f"The service would lack {KEY_VARIABLE}. Add the line {KEY_VARIABLE}=KEY to {file}, or {move}"
    return None


def _cautions(home: Home, service: unit.Service) -> list[str]:
    notes = [
        f"{folder} does not exist, and the service cannot create it. Create it for the home's user, and restart."
        for folder in service.writable
        if service.has_walls and not folder.exists()
    ]
    if service.account and service.account.uid == 0:
        notes.append("The home belongs to root, so the service runs as root. Better give it a user of its own.")
    if service.allow_sudo:
        notes.append("With --allow-sudo, the unit does not confine the service.")
    else:
        files = (home.settings, *filter(Path.is_file, home.pipelines.glob("*.toml")))
        users = [file.name for file in files if re.search(rb"(?m)^[^#\n]*\bsudo\b", file.read_bytes())]
        notes += [f"{name} names sudo, which works on this machine only with --allow-sudo." for name in users]
    return notes
