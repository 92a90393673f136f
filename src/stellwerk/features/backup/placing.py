"""Which database a restore fills: always that of the home that is restored into, never the one that a backup names."""

from contextlib import suppress

from tomlkit.exceptions import TOMLKitError

from stellwerk.base.clock import system_clock
from stellwerk.base.errors import FileError
from stellwerk.base.files import read_edited, write_atomic
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.base.settings_file import with_database
from stellwerk.brakes import connecting
from stellwerk.brakes.moving import Move
from stellwerk.brakes.vault import Vault
from stellwerk.store import tie


def notes(home: Home, move: Move | None, *, from_postgres: bool) -> list[str]:
    if move:
        return [f"Its records replace those in the PostgreSQL database {move.db.name}, which this home names."]
    if not (from_postgres or tie.in_force(home)):
        return []
    return ["Its records go into a SQLite file, and no PostgreSQL database is touched. See: stellwerk database move"]


def prepare(staged: Home, move: Move | None, *, has_own_vault: bool) -> None:
    """The staged home names that database, and has the secrets that open it today."""
    wanted, named = move.written if move else {}, connecting.named(staged)
    if not named or named.written != wanted:
        with suppress(FileError, TOMLKitError):  # a person has to mend it. The tie keeps it from a wrong database
            text, encoding = read_edited(staged.settings, SETTINGS_FILE)
            write_atomic(staged.settings, with_database(text, wanted).encode(encoding), follow=False)
    if move:
        for name in sorted(move.section.secrets) if has_own_vault else ():
            Vault(staged).set(name, Vault(move.home).open()[name][0], system_clock())
        move.begin(staged)
