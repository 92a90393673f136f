"""The units of one service at the system's or the user's systemd."""

import os
import re
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.files import write_atomic
from stellwerk.base.text import shorten
from stellwerk.features.server import unit

_WORKER = "-code-worker"


@dataclass(frozen=True)
class Manager:
    name: str
    is_system: bool
    on_wait: Callable[[str], object]  # is told what may take as long as a run

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,99}", self.name) or self.name.endswith(_WORKER):
            raise UsageError(f'"{shorten(self.name, 100)}" is not a name for a service. Write it like "stellwerk-2".')

    @property
    def main(self) -> str:
        return f"{self.name}.service"

    @property
    def worker(self) -> str:
        return f"{self.name}{_WORKER}.service"

    @property
    def folder(self) -> Path:
        return self._config / "systemd" / ("system" if self.is_system else "user")

    @property
    def environment(self) -> Path:
        return self._config / "stellwerk" / f"{self.name}.env"

    @property
    def _config(self) -> Path:
        """What %E stands for in a unit."""
        return Path("/etc" if self.is_system else os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")

    def install(self, units: Mapping[str, str], home: Path) -> list[str]:
        """Have exactly these units, enabled and running. Gives those that changed, and only they are restarted."""
        present = self._present()
        for name, text in present.items():
            if not unit.is_for(text, home):
                raise StellwerkError(f"{name} serves another home. Choose a --name for this one, or uninstall that.")
        self._require_systemd()
        changed = [name for name, text in units.items() if present.get(name) != text]
        for name in changed:
            try:
                write_atomic(self.folder / name, units[name].encode(), mode=0o644)
            except OSError as error:
                raise self._unwritable(name, error) from None
        self._remove(dropped := [name for name in present if name not in units])
        self._systemctl("daemon-reload")
        self._systemctl("enable", *units)
        for name in units:
            if name in changed:
                self.on_wait(f"Starting {name}{' again, once its runs have finished' * (name in present)}.")
            log = f"journalctl {'-u' if self.is_system else '--user-unit'} {name}"
            remedy = f"It is installed, and systemd keeps trying. The cause is in: {log}"
            self._systemctl("restart" if name in changed else "start", name, remedy=remedy)
        return changed + dropped

    def uninstall(self, home: Path | None) -> list[str]:
        """With a home, only if the units are that one's."""
        present = self._present()
        if home and not all(unit.is_for(text, home) for text in present.values()):
            raise StellwerkError(f"{self.main} serves another home. Give this one's --name, or leave --home out.")
        if names := list(present):
            self._require_systemd()
            self._remove(names)
            self._systemctl("daemon-reload")
        return names

    def linger(self) -> list[str]:
        """A user's services end with their last session, unless that is switched off. Gives a note if it is not."""
        if self.is_system or _run("loginctl", "--no-ask-password", "enable-linger") is None:
            return []
        return ["The service runs only while you are logged in. To change that: sudo loginctl enable-linger $USER"]

    def _present(self) -> dict[str, str]:
        paths = [path for name in (self.main, self.worker) if (path := self.folder / name).exists()]
        found = {path.name: path.read_text(encoding="utf-8", errors="replace") for path in paths}
        for name, text in found.items():
            if not text.startswith(unit.MARK):
                raise StellwerkError(
                    f"{self.folder / name} is masked or was written by someone else, so nothing was changed. "
                    "Remove it, or choose another --name."
                )
        return found

    def _remove(self, names: list[str]) -> None:
        for name in names:
            self.on_wait(f"Stopping {name}, once its runs have finished.")
            self._systemctl("disable", "--now", name)
            try:
                (self.folder / name).unlink()
            except OSError as error:
                raise self._unwritable(name, error) from None

    def _unwritable(self, name: str, error: OSError) -> StellwerkError:
        remedy = "Use sudo, or --user, or --print." if self.is_system else "Use --print, and put it there yourself."
        return StellwerkError(f"{self.folder / name} cannot be changed: {error.strerror}. {remedy}")

    def _require_systemd(self) -> None:
        remedy = "Nothing was changed. Where systemd is out of reach, use --print, or a container."
        self._systemctl("show", "--property=Version", remedy=remedy)

    def _systemctl(self, *arguments: str, remedy: str = "Mend that, and run this again.") -> None:
        if fault := _run("systemctl", "--system" if self.is_system else "--user", "--no-ask-password", *arguments):
            raise StellwerkError(f"systemctl {' '.join(arguments)} failed: {fault.rstrip('.')}. {remedy}")


def _run(*command: str) -> str | None:
    """Gives the fault. A start or a stop takes no longer than the unit allows."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    except OSError as error:
        return f"it cannot be started: {error.strerror}"
    said = shorten(done.stderr.decode(errors="replace"), 400)
    return (said or f"exit status {done.returncode}") if done.returncode else None
