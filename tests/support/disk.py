"""Real faults: a small tmpfs in a mount namespace that only the test's processes enter, and damage to files."""

import ctypes
import errno
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from functools import partial
from itertools import count
from pathlib import Path

from tests.support.home import TestHome

_NEW_USER = 0x10000000


def _call(function, *arguments):
    assert getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments) == 0, os.strerror(ctypes.get_errno())


def _enter(pid):
    for namespace in [os.open(f"/proc/{pid}/ns/{kind}", os.O_RDONLY) for kind in ("user", "mnt")]:
        _call("setns", namespace, 0)


def without_privileges():
    """The same user, but one whom permissions bind even if it is root."""
    uid = os.geteuid()
    _call("unshare", _NEW_USER)
    Path("/proc/self/uid_map").write_text(f"{uid} {uid} 1")


def page_of(database, table):
    """Where a table's first page begins."""
    with closing(sqlite3.connect(database)) as connection:
        return 4096 * (
            connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table]).fetchone()[0] - 1
        )


def scribble(path, offset, size=4096):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xa5" * size)


class SmallDisk(TestHome):
    """Commands know the home as `inside`. The test reaches the same files at `root`, though SQLite does not."""

    def __init__(self, home, folder):
        folder.mkdir()
        script = 'mount -t tmpfs -o size=64m,nr_inodes=500 small "$0" && echo && exec cat'
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._holder = subprocess.Popen(["unshare", "--map-root-user", "--mount", "sh", "-c", script, folder], **pipes)
        assert self._holder.stdout.readline(), "no mount namespace could be made"
        self._folder, self._disk = folder, Path(f"/proc/{self._holder.pid}/root{folder}")
        self.inside, self.root = folder / "home", self._disk / "home"
        self.workspace = self.root / "agents/assistant/workspace"
        self.model_url, self.env, self.processes = home.model_url, {}, []
        shutil.copytree(home.root, self.root)

    def start(self, *args, **options):
        return super().start("--home", self.inside, *args, first=partial(_enter, self._holder.pid), **options)

    def fill(self, leaving=0):
        """A running program may take some of the room between the look and the filling."""
        while (room := shutil.disk_usage(self._disk).free - leaving) > 0:
            with open(self._disk / "ballast", "ab", buffering=0) as ballast:
                try:
                    os.posix_fallocate(ballast.fileno(), ballast.tell(), room)
                except OSError as error:
                    assert error.errno == errno.ENOSPC

    def use_up_inodes(self):
        for number in count():
            try:
                (self._disk / f"ballast{number}").touch()
            except OSError as error:
                assert error.errno == errno.ENOSPC
                return

    def free(self):
        for ballast in self._disk.glob("ballast*"):
            ballast.unlink()

    def mount_read_only(self):
        self._run("mount", "--bind", "-o", "ro", self.inside, self.inside)

    def mount_for_writing(self):
        self._run("mount", "-o", "remount,bind,rw", self.inside)

    def _run(self, *command):
        inside = ["nsenter", f"--target={self._holder.pid}", "--user", "--mount", "--preserve-credentials"]
        subprocess.run([*inside, *command], check=True)

    def close(self):
        for process in self.processes:
            process.kill()
        self._holder.communicate()
