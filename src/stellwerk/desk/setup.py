"""Giving a home what a setup file has beside settings. Only what it lacks is added, so this can be repeated."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pydantic import BaseModel

from stellwerk.app import App, open_records
from stellwerk.base.clock import system_clock
from stellwerk.base.errors import UsageError
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.base.schema import plain_word
from stellwerk.brakes.audit import Stamp
from stellwerk.brakes.scrub import Scrubber
from stellwerk.brakes.vault import Vault, place_without_keyring
from stellwerk.desk import Desk, users
from stellwerk.features.access import passwords, tokens
from stellwerk.features.setup import Setup, create_home
from stellwerk.store import tables


def check(setup: Setup) -> str | None:
    """Before the home is made. Gives the hash of the owner's password."""
    if setup.owner is not None:
        users.check_name(users.plain_name(setup.owner))
    if setup.secrets:
        place_without_keyring()
    return None if setup.password is None else passwords.hashed(setup.password)


def try_agents(content: dict[str, Any], template: str) -> None:
    """In a home that is thrown away, since a corrected file would not change the real one."""
    content = {key: value for key, value in content.items() if plain_word(key) != "database"}
    with TemporaryDirectory(prefix="stellwerk-") as folder:
        create_home(home := Home(Path(folder).resolve()), content, team=template == "team")
        with closing(App(home)) as app:
            agents, settings = app.instance.agents, app.instance.settings
            is_added_later = template in ("paper", "analyst") and settings.default_agent == template
            try:
                for name in agents.names() + [None] * (not is_added_later):
                    agents.get(name, settings)
            except UsageError as error:
                raise UsageError(f"Nothing was written. Correct the setup file, which would give: {error}") from None


def store_secrets(home: Home, setup: Setup, person: str, scrubber: Scrubber) -> None:
    """Before the home is opened, which may take one of them."""
    vault = Vault(home)
    if new := {name: setup.secrets[name] for name in sorted(setup.secrets.keys() - vault.open().keys())}:
        with open_records(home, scrubber, new) as (db, audit), db.transaction() as tx:
            db.check()
            for name, value in new.items():
                if name not in vault.open():
                    vault.set(name, value, system_clock(), first_key_in=place_without_keyring())
                    audit.append(tx, "secret.set", Stamp(person), name=name)


def let_owner_in(desk: Desk, name: str | None, password: str | None) -> dict[str, Any] | None:
    """`password` is a hash. Without it, this gives an invitation. Once any owner has a password, it does nothing."""
    with desk.app.db.transaction() as tx:
        known = users.list_users(tx)
        if any(user["role"] == "owner" and user["has_password"] for user in known):
            return None
        if name is not None and (name := users.plain_name(name)) not in [user["name"] for user in known]:
            users.add(desk, tx, name, "owner")
        owner = users.named_or_owner(desk, tx, name)
        if password and owner.role == "owner":
            tx.execute(tables.users.update().filter_by(name=owner.name).values(password=password))
            tokens.revoke(tx, kind="invitation", user_name=owner.name)
            desk.record(tx, "user.password_set", user=owner.name)
            return None
    return users.invite(desk, owner.name, "owner")


def differences(desk: Desk, setup: Setup) -> list[str]:
    """The keys of the file for which the home has something else, or nothing."""
    stored, agents = Vault(desk.instance.home).open(), desk.instance.agents.names()
    return [
        *_differing(setup.settings, desk.instance.settings, ()),
        *(f"agents.{name}" for name in setup.content.get("agents", ()) if name not in agents),
        *(f"secrets.{name}" for name, value in setup.secrets.items() if stored[name][0] != value),
    ]


def _differing(wanted: object, present: object, path: tuple[str, ...]) -> list[str]:
    if wanted == present:
        return []
    if not (isinstance(wanted, BaseModel | dict) and isinstance(present, BaseModel | dict)):
        return [".".join(path).removesuffix(".written")]
    given = wanted.model_fields_set if isinstance(wanted, BaseModel) else wanted.keys()
    ours, theirs = dict(wanted), dict(present)
    return [each for key in sorted(given) for each in _differing(ours[key], theirs.get(key), (*path, key))]


def lacking(desk: Desk) -> list[str]:
    """Notes on the secrets that the settings name and the vault lacks."""
    named = {each.secret for each in desk.instance.settings.credentials() if each.secret}
    return [
        f'{SETTINGS_FILE} names the secret "{name}". Store it with: stellwerk secret set {name}'
        for name in sorted(named - Vault(desk.instance.home).open().keys())
    ]
