"""How a command that runs for ever steps aside for maintenance or is taken for dead, and comes back."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NoReturn

from stellwerk.base import fencing, systemd
from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.cli import output, waiting
from stellwerk.store import maintenance
from stellwerk.store.faults import Fault, Unreachable

if TYPE_CHECKING:
    from stellwerk.store.postgres.leases import Lease

_AGAIN = "STELLWERK_RESTARTED"
_AGAIN_SECONDS = 3  # before the next look at what only the database can tell
_options: Sequence[str] | None = None  # of a command that runs for ever


def has_restarted() -> bool:
    return _AGAIN in os.environ


def across_maintenance(home: Home, serve: Callable[[], str | None], options: Sequence[str] = ()) -> None:
    """`serve` gives the reason of the maintenance that it stopped for. `options` are added when it starts again.

    The program's own files may be replaced meanwhile, so nothing is imported from then on.
    """
    global _options
    _options, is_refused = options, False
    systemd.take_over()
    try:
        if has_restarted() and not home.exists:
            raise StellwerkError(f"The home {home.root} is gone. Mount it, and start again.")
        if not (reason := maintenance.barring(home)) and (reason := serve()):
            os.environ[_AGAIN] = "1"
    except maintenance.UnderMaintenance as closed:
        reason, is_refused = closed.reason, True
    except StellwerkError as error:
        systemd.notify(f"STATUS={output.text(error)}")
        if not (isinstance(error, Unreachable) and has_restarted()) or waiting.asked_to_stop:
            raise
        output.tell(f"{error} Stellwerk starts again when it is back.", "yellow")
        with systemd.waiting("Waiting for the database"):
            time.sleep(_AGAIN_SECONDS)
        _start_again()
    if reason:
        output.tell(f"Closed for maintenance: {reason}. Stellwerk starts again when that is over.", "yellow")
        with systemd.waiting(f"Closed for maintenance: {reason}"):
            if is_refused and not maintenance.barring(home):  # the holder may be on another machine
                time.sleep(_AGAIN_SECONDS)
            while maintenance.barring(home):
                time.sleep(maintenance.POLL_SECONDS)
        _start_again()


@contextmanager
def fenced(lease: "Lease") -> Iterator[None]:
    """Once the lease has lapsed, no more code of this process runs, not even to clean up."""
    lease.on_lapse = _lapse
    for oddity in lease.oddities() if _options is not None else ():
        output.tell(oddity, "yellow")
    with fencing.behind(fencing.Fence(lease.check, lease.db.dead_after.total_seconds(), lease.on_beat)):
        yield


def _lapse(fault: Fault) -> NoReturn:
    """On any thread. It takes no lock, since those that are held up may hold any."""
    goes_on = _options is not None and not waiting.asked_to_stop and sys.platform != "win32"
    with suppress(OSError):
        os.write(2, f"{fault}{' Stellwerk starts again.' * goes_on}\n".encode(errors="replace"))
    with suppress(OSError):
        if goes_on:
            os.environ[_AGAIN] = "1"
            _become_anew()
    os._exit(fault.exit_status)


def _start_again() -> NoReturn:
    sys.stdout.flush()
    sys.stderr.flush()
    _become_anew()


def _become_anew() -> NoReturn:
    command = [sys.executable, "-P", "-m", "stellwerk", *sys.argv[1:], *(_options or ())]
    if sys.platform == "win32":  # where exec would end the process that the terminal or the service waits for
        sys.exit(subprocess.call(command))
    os.execve(command[0], command, {**os.environ, **systemd.variables()})
