"""A program that opens a home as any command does, and stops itself at a bad moment: pausing.py HOME MOMENT [URL]

Unless the moment is `told`, it does not hear that it is continued, as a virtual machine does not.
"""

import asyncio
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.cli.restarting import fenced
from stellwerk.store import state
from stellwerk.store.postgres.database import driver
from tests.support.program import wait_until


def pause():
    os.write(1, b"pausing")
    signal.raise_signal(signal.SIGSTOP)


def in_a_transaction(app):
    with app.db.transaction() as tx:
        state.put(tx, "woke", True)
        pause()


def in_line_to_write(app):
    (
        writer := threading.Thread(target=asyncio.run, args=[app.db.write(lambda tx: state.put(tx, "woke", True))])
    ).start()
    wait_until(lambda: app.db.ask("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"))
    pause()
    writer.join()


def in_a_large_answer(app):
    """The server is not idle then, so no timeout of its own ends the session."""
    with app.db.transaction() as tx:
        driver(tx).pgconn.send_query(b"SELECT repeat('x', 1000) FROM generate_series(1, 100000)")
        pause()


def before_a_file(app):
    with app.instance.presence.lock("files"):
        pause()
        (app.instance.home.root / "woke").write_text("")


def before_a_child(app):
    pause()
    subprocess.run(["touch", app.instance.home.root / "woke"], check=True)


def told(app):
    pause()
    os.write(1, b", and woke")


def between_two_requests(app):
    async def ask_twice():
        client = app.instance.http.dedicated()
        await client.post(sys.argv[3], json={"model": "first"})
        pause()
        await client.post(sys.argv[3], json={"model": "second"})

    asyncio.run(ask_twice())


if __name__ == "__main__":
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCONT])  # or the lease's thread might take it, a moment late
    app = App(Home(Path(sys.argv[1])))
    with fenced(app.instance.presence.lease):
        if sys.argv[2] == "told":
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCONT])
        globals()[sys.argv[2]](app)
