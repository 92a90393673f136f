"""What ties a home to its PostgreSQL database: a random token that both hold. No backup has the home's.

The file is written before the database is, so for a while it names the token that is there and the one to come.
"""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

from stellwerk.base.errors import StellwerkError
from stellwerk.base.files import write_atomic
from stellwerk.base.home import Home

KEY = "home:tie"  # in `state`


@dataclass(frozen=True)
class Tie:
    stage: Literal["new", "moving", "done"]
    tokens: list[str]
    name: str  # of the database, for a person
    fingerprint: str  # which tells the database from a dump of it
    settings: dict[str, str]  # [database] as it was written when it last worked

    def write(self, home: Home) -> None:
        write_atomic(path_of(home), json.dumps({"format": 1} | asdict(self)).encode(), mode=0o600)


def path_of(home: Home) -> Path:
    return home.data / "stellwerk.postgres"


def read(home: Home) -> Tie | None:
    try:
        written = json.loads(path_of(home).read_bytes())
        return Tie(*(written[name] for name in Tie.__annotations__))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (ValueError, LookupError, TypeError):
        raise StellwerkError(f"{path_of(home)} is damaged. Delete it, and run: stellwerk database rehome") from None


def has_sqlite(home: Home) -> bool:
    """A file that is lost counts too, as long as the witness remembers it."""
    return any(os.path.exists(home.database.with_suffix(end)) for end in (".db", ".mark"))


def in_force(home: Home) -> Tie | None:
    """If the instance lives in PostgreSQL. A move takes effect at the moment when the SQLite file goes."""
    tie = read(home)
    return tie if tie and (tie.stage == "done" or (tie.stage == "moving" and not has_sqlite(home))) else None
