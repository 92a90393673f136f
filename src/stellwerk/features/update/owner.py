"""Root may update a home that belongs to a service's user. It is root only for the program's files.

All else it does as that user. So whatever it creates in the home stays usable, and no link there can lead it astray.
"""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from stellwerk.base.home import Home


def is_standing_in() -> bool:
    return sys.platform != "win32" and os.getuid() == 0 and os.geteuid() != 0


@contextmanager
def as_owner_of(home: Home) -> Iterator[None]:
    if sys.platform == "win32" or os.geteuid() != 0 or not home.exists:
        yield
        return
    owner, groups = (home.data if home.data.exists() else home.root).stat(), os.getgroups()
    if owner.st_uid == 0:
        yield
        return
    os.setgroups([owner.st_gid])
    try:
        with _as(owner.st_uid, owner.st_gid):
            yield
    finally:
        os.setgroups(groups)


@contextmanager
def as_installer() -> Iterator[None]:
    """For the program's files, which a service's user must be able to read whatever root's umask is."""
    if sys.platform == "win32":
        yield
        return
    mask = os.umask(0o022)
    try:
        with _as(os.getuid(), os.getgid()):
            yield
    finally:
        os.umask(mask)


def child_options(home: Home, variables: Mapping[str, str]) -> dict[str, Any]:
    """For a `subprocess` of the installed version that opens the home. It cannot become root again.

    It gets no PYTHONPATH, by which this process may be running the previous version.
    """
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | dict(variables)
    if sys.platform == "win32" or not is_standing_in():
        return {"env": env}
    env = {name: value for name, value in env.items() if not name.startswith("XDG_") and name != "HOME"}  # root's
    return {"env": env, "cwd": home.root, "user": os.geteuid(), "group": os.getegid()}


@contextmanager
def _as(user: int, group: int) -> Iterator[None]:
    if sys.platform == "win32":
        raise OSError("Windows has no user ids")
    before = os.geteuid(), os.getegid()
    _become(user, group)
    try:
        yield
    finally:
        _become(*before)


def _become(user: int, group: int) -> None:
    if sys.platform != "win32":
        os.seteuid(os.getuid())
        os.setegid(group)
        os.seteuid(user)
