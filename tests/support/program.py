"""Running the installed `stellwerk` program, each command in a process of its own.

Importing the model layer takes seconds. So by default the installed script runs in a fork of an interpreter that has
the libraries loaded. With `cold=True` it is executed as a shell would execute it.
"""

import json
import multiprocessing
import os
import re
import runpy
import signal
import sys
import tempfile
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("stellwerk"))

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.preload"])
_PROVIDER_VARIABLE = re.compile(
    r"(OPENAI|ANTHROPIC|CLAUDE|GOOGLE|GEMINI|OPENROUTER|OLLAMA|AZURE|STELLWERK)_.*|.*_(API_KEY|BASE_URL|AUTH_TOKEN)"
)


def clean_environment():
    """This machine's variables, without those of any model provider."""
    kept = {name: value for name, value in os.environ.items() if not _PROVIDER_VARIABLE.fullmatch(name)}
    return kept | {"TZ": "UTC", "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def _become_program(argv, environment, cwd, folder, cold, at, first):
    for number, (name, flags) in enumerate([("in", os.O_RDONLY), ("out", os.O_WRONLY), ("err", os.O_WRONLY)]):
        os.dup2(os.open(os.path.join(folder, name), flags), number)
    if first:
        first()
    os.chdir(cwd)
    if cold:
        os.execve(argv[0], argv, environment)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv, sys.stdin = argv, open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
    if at:
        import time_machine

        time_machine.travel(datetime.fromisoformat(at).timestamp()).start()
    runpy.run_path(argv[0], run_name="__main__")


class Process:
    def __init__(self, args, *, env=None, cwd=None, stdin="", cold=False, at=None, program=PROGRAM, first=None):
        """`at` sets the program's clock to an ISO time, from where it runs on. `first` runs in its process."""
        self._folder = tempfile.TemporaryDirectory()
        for name, text in (("in", stdin), ("out", ""), ("err", "")):
            Path(self._folder.name, name).write_text(text)
        argv, environment = [str(program), *map(str, args)], clean_environment() | (env or {})
        arguments = (argv, environment, str(cwd or self._folder.name), self._folder.name, cold, at, first)
        self._process = _FORKS.Process(target=_become_program, args=arguments)
        self._process.start()
        self.pid = self._process.pid

    @property
    def out(self):
        return Path(self._folder.name, "out").read_text()

    @property
    def err(self):
        return Path(self._folder.name, "err").read_text()

    @property
    def alive(self):
        return self._process.is_alive()

    def signal(self, number):
        if self.alive:
            os.kill(self.pid, number)

    def wait(self, seconds=120):
        self._process.join(seconds)
        if self.alive:
            self.kill()
            raise AssertionError(f"the command did not end:\n{self.err}")
        assert "Traceback" not in self.err and "STELLWERK_DEBUG" not in self.err, self.err
        return Finished(self._process.exitcode, self.out, self.err)

    def stop(self):
        self.signal(signal.SIGTERM)
        return self.wait()

    def kill(self):
        self._process.kill()
        self._process.join()
