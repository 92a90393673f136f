"""Running an owner's command, on the host or over SSH."""

import os
import re
import shlex
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from stellwerk.base import process
from stellwerk.base.ids import new_id
from stellwerk.base.text import spell_size
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.tools import Effect, OutcomeUnknown, ToolError
from stellwerk.features import shell
from stellwerk.features.commands.settings import Command

MAX_OUTPUT_BYTES = 10_000_000
_KEPT = ("PATH", "HOME", "USER", "LOGNAME", "LANG", "TZ", "TMPDIR", "XDG_RUNTIME_DIR")
_SSH_OPTIONS = (
    "BatchMode=yes",
    "StrictHostKeyChecking=yes",
    "UpdateHostKeys=no",
    "ConnectTimeout=10",
    "ServerAliveInterval=10",
    "LogLevel=VERBOSE",  # which says whether the log-in succeeded
)
_REMEDIES = {
    "Host key verification failed": "Its host key is unknown or has changed. The owner checks it, for known_hosts.",
    "Permission denied": "It refuses the log-in, which only the owner can mend.",
}


async def run(instance: Instance, command: Command, argv: Sequence[str]) -> str:
    env = command.env | {name: instance.config.reveal(secret) for name, secret in command.secrets.items()}
    if instance.scrubber.finds(list(argv)):
        raise ToolError("The command's argv holds a secret, so nothing ran. The owner moves it to its secrets.")
    if command.ssh:
        done = await _over_ssh(instance, command, argv, env)
    else:
        done = await _start(command, argv, env, cwd=in_home(instance, command.cwd or "."))
    if done.limit:
        raise _broken_off(instance, command, done)
    out, err = shell.outputs(instance, done)
    notes = [f"[standard error]\n{err}"] * bool(err) + [f"[exit status {done.status}]"] * bool(done.status)
    return "\n".join(filter(None, [out, *notes])) or "[no output]"


def in_home(instance: Instance, path: str) -> Path:
    return instance.home.root / os.path.expanduser(path)


async def _start(
    command: Command, argv: Sequence[str], env: Mapping[str, str], *, cwd: Path | None = None, stdin: bytes = b""
) -> process.Finished:
    whole = {name: os.environ[name] for name in _KEPT if name in os.environ} | dict(env)
    seconds = command.timeout.total_seconds()
    try:
        return await process.run(argv, env=whole, cwd=cwd, stdin=stdin, seconds=seconds, max_bytes=MAX_OUTPUT_BYTES)
    except OSError as error:
        what = error.filename or argv[0]
        raise ToolError(f'Nothing ran, because of "{what}": {error.strerror}. Only the owner can mend that.') from error


def _broken_off(instance: Instance, command: Command, done: process.Finished, log: str = "") -> ToolError:
    why = {
        "time": f"it took longer than its timeout of {command.timeout.total_seconds():g} seconds",
        "output": f"it printed more than {spell_size(MAX_OUTPUT_BYTES)}",
    }.get(done.limit or "", f"the connection to {command.ssh} ended before the command did")
    out, err = shell.outputs(instance, replace(done, limit=done.limit or "output"))
    kind = OutcomeUnknown if command.effect is Effect.IRREVERSIBLE else ToolError
    return kind(f"The command was broken off: {why}.", f"{log}\n{err}\n{out}".strip())


async def _over_ssh(
    instance: Instance, command: Command, argv: Sequence[str], env: Mapping[str, str]
) -> process.Finished:
    """The log-in shell is given only the word `sh`. All else goes to that as input, where no process list shows it."""
    end = new_id("end-")
    steps = [f"export {name}={shlex.quote(value)}" for name, value in env.items()]
    steps += [f"cd -- {shlex.quote(re.sub(r'^~(?=/|$)', '.', command.cwd))}"] if command.cwd else []
    steps += [f"command -v {shlex.quote(argv[0])} >/dev/null"]
    start = f"{' && '.join(steps)} && exec {shlex.join(argv)}; printf '{end} unstarted.' >&2"
    # One compound command, so that half of it runs nothing. The last words tell a status of 255 from ssh's own.
    script = f"{{ ({start}) </dev/null; printf '{end} %d.' $? >&2; }}\n"
    agent = {name: os.environ[name] for name in ["SSH_AUTH_SOCK"] if name in os.environ}
    with tempfile.TemporaryDirectory(prefix="stellwerk-ssh-") as folder:
        (file := Path(folder, "log")).touch()
        ssh = ["ssh", "-E", str(file), *_ssh_arguments(instance, command), "sh"]
        done = await _start(command, ssh, agent, stdin=script.encode())
        log = file.read_bytes().decode(errors="replace")
    if (early := done.err.partition(f"{end} unstarted.".encode()))[1]:
        fault = f'{command.ssh} lacks the program "{argv[0]}" or its cwd, so nothing ran. Only the owner can mend that.'
        raise ToolError(fault, early[0].decode(errors="replace"))
    if ended := re.search(rf"{end} (\d+)\.".encode(), done.err):
        return replace(done, status=int(ended[1]), err=done.err[: ended.start()])
    if done.out or done.status not in (255, -9) or "Authenticated to " in log:
        raise _broken_off(instance, command, done, log.partition("Authenticated to ")[2].partition("\n")[2])
    remedy = next((remedy for sign, remedy in _REMEDIES.items() if sign in log), "It may be down. Try again later.")
    raise ToolError(f"{command.ssh} was not reached, so nothing ran. {remedy}", log + done.err.decode(errors="replace"))


def _ssh_arguments(instance: Instance, command: Command) -> list[str]:
    """No ssh_config is read, so the section alone says where the command goes."""
    user, host, port = command.destination
    options = [*_SSH_OPTIONS, f"Port={port}"] + [f"User={user}"] * bool(user)
    options += ["IdentitiesOnly=yes"] * bool(command.identity)
    for option, path in (("IdentityFile", command.identity), ("UserKnownHostsFile", command.known_hosts)):
        if path:
            options.append(f"{option}={shlex.quote(str(in_home(instance, path)).replace('%', '%%'))}")
    return ["-F", "none", "-T", *(word for option in options for word in ("-o", option)), "--", host]
