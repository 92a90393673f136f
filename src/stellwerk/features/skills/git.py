"""Fetching a repository, with no prompts, hooks or submodules."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from stellwerk.base.errors import StellwerkError
from stellwerk.base.text import shorten

CLONE_SECONDS = 300
_URL = re.compile(r"(?:https?|ssh|git|file)://|\w[\w.-]*@\w[\w.-]*:")
_GITHUB_PAGE = re.compile(r"(https://github\.com/[^/]+/[^/]+)/(?:tree|blob)/([^/]+)/?(.*?)(?:/?SKILL\.md)?")
_SETTINGS = (f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "protocol.ext.allow=never")
_QUIET = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_LFS_SKIP_SMUDGE": "1",
    "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
}
_OF_ANOTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")


def is_repository(source: str) -> bool:
    """An address, or a bare repository, which has no files to copy."""
    return bool(_URL.match(source)) or all(os.path.exists(os.path.join(source, part)) for part in ("HEAD", "objects"))


def without_credentials(text: str) -> str:
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def split(url: str) -> tuple[str, str | None, str]:
    """The repository, the branch and the subfolder. A GitHub page's address names all three."""
    page = _GITHUB_PAGE.fullmatch(url)
    return (page[1], page[2], page[3]) if page else (url, None, "")


@contextmanager
def cloned(url: str, ref: str | None) -> Iterator[tuple[Path, str]]:
    """Its files, in a folder with its name, and its commit."""
    name = re.sub(r"[^\w.-]", "-", re.split(r"[/:]", url.rstrip("/").removesuffix(".git").rstrip("/"))[-1]).strip(".")
    with tempfile.TemporaryDirectory(prefix="stellwerk-") as scratch:
        folder, branch = Path(scratch, name or "skill"), [f"--branch={ref}"] if ref else []
        _git(url, "clone", "-q", "--depth=1", "--template=", "--no-recurse-submodules", *branch, "--", url, str(folder))
        yield folder, _git(url, "-C", str(folder), "rev-parse", "HEAD")


def _git(url: str, *arguments: str) -> str:
    command = ["git", *(part for setting in _SETTINGS for part in ("-c", setting)), *arguments]
    environment = {key: value for key, value in os.environ.items() if key not in _OF_ANOTHER_REPOSITORY} | _QUIET
    try:
        # In a session of its own, ssh has no terminal to ask on.
        done = subprocess.run(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=CLONE_SECONDS,
            start_new_session=True,
            check=False,
        )
    except FileNotFoundError:
        raise StellwerkError("git is not installed. Install it, or download the skill and give its folder.") from None
    except subprocess.TimeoutExpired:
        cause = f"It took more than {CLONE_SECONDS} seconds."
    else:
        if done.returncode == 0:
            return done.stdout.decode().strip()
        cause = shorten(without_credentials(done.stderr.decode(errors="replace")), 400)
    remedy = "Check the address, or clone it yourself and give the folder."
    raise StellwerkError(f"{without_credentials(url)} cannot be fetched. {cause}\n{remedy}")
