"""Which parts of a home a backup holds. Paths are relative to the home, with forward slashes."""

import re
import shutil
import sys
from pathlib import Path

from stellwerk.base.clock import system_clock
from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import RESTORING, Home
from stellwerk.base.ids import new_id
from stellwerk.base.text import spell_size

DATA = "data"
DATABASE = "data/stellwerk.db"
VAULT = "data/secrets.json"
ASIDE = "before-restore-"
SPARE_BYTES = 50_000_000  # that stay free on a disk, for the instance to go on

_STAYS = re.compile(rf"(data/)?(lost\+found|{re.escape(RESTORING)})|data/(processes|backups|logs)|{ASIDE}[\d-]+\w+")
_PASSING = re.compile(
    r"data/(code-workers|transfers|update|[^/]*\.lock|stellwerk\.(db-\w+|mark|damaged|postgres)|key-[^/]*\.key|\.stellwerk-[^/]*)"
)
_SECRET = re.compile(r"data/(secrets\.json|[^/]*\.key|matrix(/.*)?)", re.DOTALL)


def stays(home: Home, path: str) -> bool:
    """Neither backed up nor replaced by a restore. That includes the program, if it is installed in the home."""
    return bool(_STAYS.fullmatch(path)) or home.root / path == Path(sys.prefix)


def aside_name() -> str:
    """Of a new folder for what a restore replaces."""
    return f"{ASIDE}{system_clock():%Y-%m-%d-%H%M%S}-{new_id('', 4)}"


def is_never_kept(path: str) -> bool:
    """Whether it is, or lies in, something that no backup holds. Some file systems ignore letter case."""
    parts = path.lower().split("/")
    return any(rule.fullmatch("/".join(parts[:depth])) for rule in (_STAYS, _PASSING) for depth in (1, 2))


def is_secret(path: str) -> bool:
    return bool(_SECRET.fullmatch(path))


def require_room(folder: Path, size: int, remedy: str) -> None:
    total, _, free = shutil.disk_usage(folder)
    if total and free < size + SPARE_BYTES:  # some network drives tell no size
        needed = spell_size(size + SPARE_BYTES)
        raise StellwerkError(f"{folder} has {spell_size(free)} free, and at least {needed} are needed. {remedy}")
