"""The test's side of `mcp_server.py`."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from tests.support.program import wait_until

EFFECTS = 'effects = {"list_*" = "read", surroundings = "read"}'


class Notes:
    def __init__(self, folder):
        self.folder, self.url = folder, None
        folder.mkdir(exist_ok=True)
        self.command = [sys.executable, str(Path(__file__).with_name("mcp_server.py")), str(folder)]
        self.reset()

    def reset(self):
        (self.folder / "log").write_text("")
        self.lists({})

    def lists(self, extra):
        (self.folder / "extra.json").write_text(json.dumps(extra))

    def logged(self, kind):
        lines = (line.partition(" ") for line in (self.folder / "log").read_text().splitlines())
        return [rest for first, _, rest in lines if first == kind]

    @contextmanager
    def serving(self, mode="http"):
        with subprocess.Popen([*self.command, mode]) as process:
            try:
                (self.url,) = wait_until(lambda: self.logged("serving"))
                yield self
            finally:
                process.kill()

    def write_into(self, home, more="", agent="toolsets: [mcp__notes]"):
        where = f'url = "{self.url}"' if self.url else f"command = {json.dumps(self.command)}"
        home.append_settings(f"[mcp.notes]\n{where}\n{EFFECTS}\n{more}")
        home.agent("assistant", agent)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return bool(state.strip()) and not state.startswith("Z")
