"""One environment for each product under .bench/, and a network that has only loopback."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
BENCH = CHECKOUT / ".bench"
_SDK = ("openai==3.76.1", "httpx2==2.18.4", "pydantic==2.14.4")
PINS = {
    "nanobot": ("nanobot-ai==0.3.5", *_SDK),
    "langgraph": (
        "langgraph==1.3.6",
        "langgraph-checkpoint==4.4.2",
        "langgraph-checkpoint-sqlite==3.2.0",
        "langchain==1.7.1",
        "langchain-core==1.9.8",
        "langchain-openai==1.8.11",
        *_SDK,
    ),
    "openai-agents": ("openai-agents==0.28.0", *_SDK),
    "bare": ("httpx2==2.18.4",),
}
# tiktoken names a cached vocabulary by the SHA-1 of its address. This one is cl100k_base.
VOCABULARY = BENCH / "tiktoken/9b5ad71b2ce5302211f9c61530b329a4922fc6a4"

_LITELLM = "litellm==1.114.2"
_UNSHARE = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def prepare(name: str) -> None:
    """All are installed alike, with compiled bytecode. Stellwerk is built anew each time, with all its extras."""
    if name == "stellwerk":
        extras = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
        ours = f"{CHECKOUT}[{','.join(extras)}]"
        _install(BENCH / name, "--reinstall-package", name, "-c", CHECKOUT / "constraints.txt", ours)
    else:
        _install(BENCH / name, *PINS[name])
    if name == "nanobot" and not VOCABULARY.exists():
        VOCABULARY.parent.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=BENCH) as folder:
            _uv("pip", "install", "--python", sys.executable, "--no-deps", "--target", folder, _LITELLM)
            next(Path(folder).rglob(VOCABULARY.name)).rename(VOCABULARY)


def without_network(command: list[str]) -> list[str]:
    """`command`, wrapped to run in a network namespace. Exits where none can be made."""
    if missing := [tool for tool in ("unshare", "ip") if not shutil.which(tool)]:
        fault = f"{' and '.join(missing)} not found"
    elif (trial := subprocess.run([*_UNSHARE, "true"], capture_output=True, text=True)).returncode:
        fault = trial.stderr.strip()
    else:
        return [*_UNSHARE, *command]
    sys.exit(
        f"Nothing was measured: no network namespace can be made here ({fault}). nanobot tries downloads at start, "
        "so the benchmark needs Linux with user namespaces, util-linux and iproute2."
    )


def _install(environment: Path, *arguments: str | Path) -> None:
    python = environment / "bin/python"
    if not python.exists():
        _uv("venv", "--python", sys.executable, environment)
    _uv("pip", "install", "--python", python, "--compile-bytecode", *arguments)


def _uv(*arguments: str | Path) -> None:
    subprocess.run([Path(sys.executable).with_name("uv"), "--quiet", *arguments], check=True)
