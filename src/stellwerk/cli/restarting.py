"""How a command that runs for ever steps aside for maintenance, and comes back."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from typing import NoReturn

from stellwerk.base import systemd
from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.cli import output
from stellwerk.store import maintenance

_AGAIN = "STELLWERK_RESTARTED"


def has_restarted() -> bool:
    return _AGAIN in os.environ


def across_maintenance(home: Home, serve: Callable[[], str | None], options: Sequence[str] = ()) -> None:
    """`serve` gives the reason of the maintenance that it stopped for. `options` are added when it starts again.

    The program's own files may be replaced meanwhile, so nothing is imported from then on.
    """
    systemd.take_over()
    try:
        if not (reason := maintenance.barring(home)) and (reason := serve()):
            os.environ[_AGAIN] = "1"
    except maintenance.UnderMaintenance as closed:
        reason = closed.reason
    except StellwerkError as error:
        systemd.notify(f"STATUS={output.text(error)}")
        raise
    if reason:
        output.tell(f"Closed for maintenance: {reason}. Stellwerk starts again when that is over.", "yellow")
        with systemd.waiting(f"Closed for maintenance: {reason}"):
            while maintenance.barring(home):
                time.sleep(maintenance.POLL_SECONDS)
        _start_again([*sys.argv[1:], *options])


def _start_again(arguments: list[str]) -> NoReturn:
    command = [sys.executable, "-P", "-m", "stellwerk", *arguments]
    sys.stdout.flush()
    sys.stderr.flush()
    if sys.platform == "win32":  # where exec would end the process that the terminal or the service waits for
        sys.exit(subprocess.call(command))
    os.execve(command[0], command, {**os.environ, **systemd.variables()})
