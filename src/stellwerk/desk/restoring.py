"""A restore that the console asks for. It is a process of its own, since the server has to let go of the home."""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from stellwerk.app import App
from stellwerk.base.clock import system_clock
from stellwerk.base.crashes import crashed
from stellwerk.base.errors import StellwerkError, describe
from stellwerk.base.events import Events
from stellwerk.base.home import Home
from stellwerk.brakes.alerts import Alerts
from stellwerk.brakes.opening import held, open_any_way
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features import backup
from stellwerk.store.maintenance import UnderMaintenance

_HELD = "held"


def start(home: Home, path: Path, passphrase: str | None, person: str) -> None:
    """Returns once the home is held. A later fault becomes an alert."""
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
    )
    assert child.stdin and child.stdout
    with child.stdin:
        child.stdin.write(json.dumps([str(home.root), str(path), passphrase, person]).encode())
    with child.stdout:
        answer = json.loads(child.stdout.readline() or '"The restore did not start. The log of Stellwerk says why."')
    if answer != _HELD:
        child.wait()
        raise StellwerkError(answer)


def _answer(text: str) -> None:
    sys.stdout.write(json.dumps(text) + "\n")
    sys.stdout.flush()


def _restore(home: Home, path: Path, passphrase: str | None, person: str) -> None:
    with held(home, f"A restore of {path.name}", Scrubber()) as hold:
        _answer(_HELD)
        try:
            hold.drain(backup.DRAIN_SECONDS)
            backup.restore(path, home, passphrase, person=person, overwrite=True)
        except Exception as error:  # noqa: BLE001 - a worker's edge: the fault becomes an alert
            text = f"The restore of {path.name} has failed. {describe(error)}"
            with closing(open_any_way(home, Scrubber())) as db, db.transaction() as tx:
                Alerts(system_clock, Scrubber(), Events()).report(tx, "backup", "restore", text)
            if not isinstance(error, StellwerkError):
                with closing(App(home)) as app:
                    app.recover()  # which connects the error stream and the log
                    crashed("restore", error)


if __name__ == "__main__":
    root, file, *rest = json.load(sys.stdin)
    try:
        _restore(Home(Path(root)), Path(file), *rest)
    except UnderMaintenance as error:
        _answer(str(error))
