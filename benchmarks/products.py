"""How each product is set up and called. Each gets a scratch HOME and none of this machine's variables but PATH."""

import json
import os
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from benchmarks.environments import BENCH, VOCABULARY

DRIVERS = Path(__file__).with_name("drivers")
MAX_STEPS = 10_000


class Invalid(Exception):
    """A product did not do the work that was to be measured."""


@dataclass(frozen=True)
class Finished:
    out: str
    seconds: float
    peak_mb: float


class Product(ABC):
    label: str
    program: Path
    read_tool = "read_file"
    workspace: Path
    pid: int  # of the latest command

    def __init__(self, home: Path) -> None:
        home.mkdir()
        self.home = home
        self.environment = {"HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8", "TZ": "UTC"}

    @abstractmethod
    def ask(self, prompt: str) -> Finished:
        """One prompt in a new conversation."""

    def stored_bytes(self) -> int:
        """All that the product keeps: databases, their write-ahead logs, and any other file."""
        return sum(path.stat().st_size for path in self.home.rglob("*") if path.is_file())

    def command(self, *arguments: str | Path) -> Finished:
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            start = time.perf_counter()
            process = subprocess.Popen(
                [self.program, *arguments],
                cwd=self.home,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
            )
            self.pid = process.pid
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            out.seek(0)
            err.seek(0)
            if process.returncode:
                raise Invalid(f"{self.program.name} {arguments[0]} failed:\n{out.read()}{err.read()}")
            return Finished(out.read(), seconds, usage.ru_maxrss * 1024 / 1e6)


class Nanobot(Product):
    label = "nanobot"
    program = BENCH / "nanobot/bin/nanobot"

    def __init__(self, home: Path, url: str) -> None:
        super().__init__(home)
        self.environment["TIKTOKEN_CACHE_DIR"] = str(VOCABULARY.parent)
        self.workspace = home / ".nanobot/workspace"
        self.command("onboard")
        config = {
            "providers": {"custom": {"apiKey": "x", "apiBase": url}},
            "agents": {"defaults": {"provider": "custom", "model": "mock", "maxToolIterations": MAX_STEPS}},
        }
        (home / ".nanobot/config.json").write_text(json.dumps(config))

    def ask(self, prompt: str) -> Finished:
        return self.command("agent", "-m", prompt, "-s", f"cli:{uuid4().hex}")


class Library(Product):
    """A script in drivers/, run by the Python of the library's environment."""

    driver: str

    def __init__(self, home: Path, url: str) -> None:
        super().__init__(home)
        self.workspace, self._url = home, url

    def ask(self, prompt: str) -> Finished:
        return self.command(DRIVERS / self.driver, self._url, prompt)


class LangGraph(Library):
    label, program, driver = "LangGraph", BENCH / "langgraph/bin/python", "with_langgraph.py"


class OpenAIAgents(Library):
    label, program, driver = "openai-agents", BENCH / "openai-agents/bin/python", "with_openai_agents.py"


class BareLoop(Library):
    label, program, driver = "Bare loop", BENCH / "bare/bin/python", "bare_loop.py"


class Stellwerk(Product):
    label = "Stellwerk"
    program = BENCH / "stellwerk/bin/stellwerk"
    read_tool = "file_read"

    def __init__(self, home: Path, url: str) -> None:
        super().__init__(home)
        setup = home / "setup.json"
        settings = {
            "models": {"default": {"model": "openai:mock", "base_url": url}},
            "limits": {"max_steps": MAX_STEPS, "max_run_tokens": 100_000_000},
        }
        setup.write_text(json.dumps(settings))
        root = json.loads(self.command("init", "--from", setup, "--json").out)["home"]
        self.workspace = Path(root, "agents/assistant/workspace")

    def ask(self, prompt: str) -> Finished:
        return self.command("run", prompt)

    def check_audit(self, paths: list[str]) -> None:
        """The latest run has each model call and each read in an audit log that verifies."""
        (run,) = json.loads(self.command("runs", "list", "--limit", "1", "--json").out)
        entries = json.loads(self.command("audit", "list", "--run", run["id"], "--json").out)
        answers = [entry for entry in entries if (entry["kind"], entry["status"]) == ("model.call", "answered")]
        reads = [entry for entry in entries if entry["tool"] == self.read_tool]
        asked = [entry["args"]["path"] for entry in reads if entry["args"]]
        executed = [entry for entry in reads if entry["status"] == "executed"]
        if (len(answers), asked, len(executed)) != (len(paths) + 1, paths, len(paths)):
            raise Invalid("Stellwerk's audit log lacks a step.")
        self.command("audit", "verify")


PRODUCTS: dict[str, type[Product]] = {
    "stellwerk": Stellwerk,
    "nanobot": Nanobot,
    "langgraph": LangGraph,
    "openai-agents": OpenAIAgents,
    "bare": BareLoop,
}
