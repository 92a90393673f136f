"""The text of a unit file."""

import re
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from stellwerk.base.errors import UsageError
from stellwerk.base.text import printable

MARK = "# Written by: stellwerk service install (format 1). It replaces this file, so make changes with: systemctl edit"
_TEMPORARY = ("/tmp", "/var/tmp")

# Each of these is, or implies, NoNewPrivileges. A user's own systemd can apply them too.
_FILTERS = """\
UMask=0027
NoNewPrivileges=yes
LockPersonality=yes
RestrictRealtime=yes
RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK
SystemCallArchitectures=native
SystemCallFilter=~@clock @cpu-emulation @module @obsolete @raw-io @reboot @swap
SystemCallErrorNumber=EPERM"""

# Left out, because bubblewrap or Chromium fail under them:
#   ProtectKernelTunables, ProtectKernelLogs, ProtectHostname, ProcSubset: no new /proc while parts of it are covered
#   RestrictNamespaces, and filters on @mount or @privileged: the sandboxes are made of those
#   RestrictSUIDSGID: it takes openat2 away
#   MemoryDenyWriteExecute: JavaScript is compiled
_WALLS = """\
ProtectSystem=strict
ProtectHome=read-only
ProtectProc=invisible
ProtectClock=yes
ProtectControlGroups=yes
ProtectKernelModules=yes
PrivateDevices=yes"""


@dataclass(frozen=True)
class Account:
    uid: int
    name: str


@dataclass(frozen=True)
class Service:
    name: str
    home: Path
    program: tuple[str, ...]
    account: Account | None  # of a system unit
    writable: tuple[Path, ...]  # beside the home
    stop_within: timedelta
    allow_sudo: bool

    @property
    def has_walls(self) -> bool:
        """What sudo starts would be behind them too. A user's unit needs a user namespace for them, which ssh minds."""
        return self.account is not None and not self.allow_sudo


def text(service: Service, description: str, arguments: list[str]) -> str:
    if re.search(r"""["'\\]""", service.program[0]):
        raise UsageError(f"systemd cannot start {service.program[0]}. Install it at a path without quotes or \\.")
    account, command = service.account, [*service.program, "--home", str(service.home), *arguments]
    lines = [
        MARK,
        "[Unit]",
        f"Description={description}",
        *(["Wants=network-online.target", "After=network-online.target remote-fs.target"] if account else []),
        f"RequiresMountsFor={quoted(str(service.home))}",
        "StartLimitIntervalSec=0",
        "",
        "[Service]",
        "Type=notify",
        *([f"User={account.name}"] if account else []),
        f"ExecStart=:{' '.join(map(quoted, command))}",  # after a colon, $ is an ordinary character
        f"EnvironmentFile=-%E/stellwerk/{service.name}.env",
        "Environment=PYTHON_KEYRING_BACKEND=keyring.backends.fail.Keyring",  # so a first secret's key goes into a file
        f"SyslogIdentifier={service.name}",
        "TimeoutStartSec=15min",  # which a migration or a download puts off
        "WatchdogSec=5min",
        "Environment=PYTHONFAULTHANDLER=1",  # when the watchdog strikes, the log says where each thread was
        "LimitCORE=0",  # a core dump would hold the secrets
        "Restart=always",
        "RestartSec=30s",
        "KillMode=mixed",  # the programs of a run are not asked to stop, so that it can finish
        f"TimeoutStopSec={service.stop_within.total_seconds():.0f}s",
        "OOMPolicy=continue",
        *([] if service.allow_sudo else [_FILTERS]),
        *(_walls(service) if service.has_walls else []),
        "",
        "[Install]",
        f"WantedBy={'multi-user' if account else 'default'}.target",
    ]
    return "\n".join(lines) + "\n"


def _walls(service: Service) -> list[str]:
    needed = (service.home, Path(service.program[0]), *service.writable)
    shares_tmp = any(path.is_relative_to(top) for path in needed for top in _TEMPORARY)
    is_root = service.account is not None and service.account.uid == 0
    return [
        _WALLS,
        f"CapabilityBoundingSet={'CAP_SETFCAP' * is_root}",  # without it, root cannot enter a user namespace
        f"ReadWritePaths={' '.join(_TEMPORARY)}" if shares_tmp else "PrivateTmp=yes",
        f"ReadWritePaths={quoted(str(service.home))}",
        *(f"ReadWritePaths={quoted(f'-{path}')}" for path in service.writable),
        f"CacheDirectory={service.name}",
        f"Environment=XDG_CACHE_HOME=%C/{service.name}",
    ]


def quoted(word: str) -> str:
    """One word, which systemd neither splits nor expands."""
    if re.search("[\0-\x1f\x7f\ud800-\udfff]", word):
        shown = printable(word).replace("\n", "\\n")
        raise UsageError(f'"{shown}" has a character that a unit file cannot hold. Give it another name.')
    escaped = word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%")
    return escaped if re.fullmatch(r"[\w/.:=-]+", word, re.ASCII) else f'"{escaped}"'


def is_for(written: str, home: Path) -> bool:
    return f" --home {quoted(str(home))} " in written
