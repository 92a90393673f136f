"""Whether the installed version is healthy: first on trial in a held home, then as the service."""

import asyncio
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.base.http import FetchError, Http, parse_url
from stellwerk.base.text import ends_of
from stellwerk.features.update.owner import child_options
from stellwerk.store.maintenance import POLL_SECONDS, Hold, Server, servers

# Only a hang costs this long, whereas haste would roll back a healthy version that migrates or fetches a model.
PATIENCE_SECONDS = 1800
STEADY_SECONDS = 3
_PAGES = ("/healthz", "/dashboard/login")


class Unhealthy(StellwerkError):
    """The new version does not work."""


def try_out(command: Path, home: Home, hold: Hold, version: str) -> None:
    """Start `up` and ask it. In a held home it migrates and serves, claims nothing, and ends when its input does."""
    arguments = [str(command), "--home", str(home.root), "up", "--port", "0", "--no-browser"]
    with tempfile.TemporaryFile() as log:
        options = child_options(home, hold.environment)
        with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=log, stderr=log, **options) as trial:
            try:
                deadline = time.monotonic() + PATIENCE_SECONDS
                while not (found := [each for each in servers(home) if each.pid == trial.pid]):
                    if trial.poll() is not None:
                        raise Unhealthy("It does not start.")
                    if time.monotonic() > deadline:
                        raise Unhealthy(f"It did not start within {PATIENCE_SECONDS // 60} minutes.")
                    time.sleep(POLL_SECONDS)
                _ask(found[0], version)
                with suppress(subprocess.TimeoutExpired):
                    trial.communicate(timeout=PATIENCE_SECONDS)
                if trial.returncode != 0:
                    raise Unhealthy("It does not stop cleanly.")
            except Unhealthy as error:
                log.seek(0)
                said = ends_of(log.read().decode(errors="replace").strip(), 300, 1200)
                raise Unhealthy(f"{error} It said: {said}" if said else str(error)) from None
            finally:
                trial.kill()


def await_return(home: Home, waiting: Sequence[Server], version: str) -> None:
    """Each `up` that stepped aside must serve again, and go on doing so. It keeps its process id."""
    deadline, pids = time.monotonic() + PATIENCE_SECONDS, {each.pid for each in waiting}

    def serving() -> list[Server]:
        if not all(map(is_running, pids)):
            raise Unhealthy("`up` ended when it started again. Its own output says why.")
        return [each for each in servers(home) if each.pid in pids]

    while len(back := serving()) < len(pids):
        if time.monotonic() > deadline:
            raise Unhealthy(f"`up` did not serve again within {PATIENCE_SECONDS // 60} minutes.")
        time.sleep(POLL_SECONDS)
    time.sleep(STEADY_SECONDS if back else 0)
    serving()
    for server in back:
        _ask(server, version)


def is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def _ask(server: Server, version: str) -> None:
    if server.version != version:
        raise Unhealthy(f"It calls itself {server.version}.")
    for page in _PAGES:
        try:
            fetched = asyncio.run(
                Http().fetch(server.url + page, private_hosts=[parse_url(server.url).host], seconds=PATIENCE_SECONDS)
            )
        except FetchError as error:
            raise Unhealthy(str(error)) from None
        if fetched.status != 200:
            raise Unhealthy(f"It answers {page} with {fetched.status}.")
