"""Installing a wheel into an environment, with whichever of uv and pip there is."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, distribution
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement

from stellwerk.base.errors import StellwerkError
from stellwerk.base.text import ends_of
from stellwerk.features.update import NAME

INSTALL_SECONDS = 3600


def extras_in_use() -> list[str]:
    """No installer records them in a common place. So an extra counts if all that it adds is installed."""
    own = distribution(NAME)
    optional = [
        each for each in map(Requirement, own.requires or ()) if each.marker and not each.marker.evaluate({"extra": ""})
    ]
    return [
        extra
        for extra in own.metadata.get_all("Provides-Extra") or ()
        if all(_is_installed(each.name) for each in optional if each.marker and each.marker.evaluate({"extra": extra}))
    ]


def _is_installed(name: str) -> bool:
    try:
        return distribution(name) is not None
    except PackageNotFoundError:
        return False


def install(python: Path, wheel: Path, extras: list[str], pins: Path) -> None:
    """With the installer that was used before, if it is there, since its settings name the package index."""
    places = [str(Path(sys.executable).parent), *os.get_exec_path(), os.path.expanduser("~/.local/bin")]
    uv, has_pip = shutil.which("uv", path=os.pathsep.join(places)), find_spec("pip") is not None
    name = f"{NAME}[{','.join(extras)}]" if extras else NAME
    wanted = ["--constraint", pins.name, f"{name} @ {wheel.as_uri()}"]
    if uv and (not has_pip or (distribution(NAME).read_text("INSTALLER") or "").strip() == "uv"):
        _run([uv, "pip", "install", "--python", str(python), "--compile-bytecode", *wanted], pins.parent)
        return
    if not has_pip:
        if find_spec("ensurepip") is None:
            raise StellwerkError("Neither uv nor pip was found. Put uv on the PATH.")
        _run([str(python), "-m", "ensurepip"], pins.parent)
    _run([str(python), "-m", "pip", "install", "--no-input", "--disable-pip-version-check", *wanted], pins.parent)


def _run(command: list[str], folder: Path) -> None:
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("STELLWERK_", "PYTHON"))}
    try:
        subprocess.run(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            timeout=INSTALL_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise StellwerkError("The installer did not end within an hour. Check the package index.") from None
    except subprocess.CalledProcessError as error:
        raise StellwerkError(f"The installer failed:\n{ends_of(error.stderr.strip(), 500, 1500)}") from None
