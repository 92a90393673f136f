"""The one way out of a coder's sandbox.

The first program in there opens a port on the sandbox's own loopback, hands the listening socket out, and becomes the
coder. The worker then accepts on that socket. So nothing relays, and the machine itself has no open port.
"""

import _socket
import asyncio
import os
import socket
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

INSIDE = "/run/stellwerk"  # the folder with the door and the prompt
PORT = 28417

# Its arguments: the program's real path, for a link that the sandbox does not show, and then the command.
_STARTER = f"""
import _signal, _socket, os, sys
port, door = _socket.socket(), _socket.socket(_socket.AF_UNIX)
port.bind(("127.0.0.1", {PORT}))
port.listen(128)
door.connect("{INSIDE}/door")
door.sendmsg([b"+"], [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, port.fileno().to_bytes(4, sys.byteorder))])
door.recv(1)
for ignored in (_signal.SIGPIPE, _signal.SIGXFSZ):
    _signal.signal(ignored, _signal.SIG_DFL)
real, program, *rest = sys.argv[1:]
program = program if os.path.exists(program) else real
try:
    os.execvp(program, [program, *rest])
except OSError as error:
    print(program, "or its interpreter cannot be started:", error.strerror + ".", file=sys.stderr)
    sys.exit(127)
"""


def starter(real: str, command: Sequence[str]) -> list[str]:
    return [os.path.realpath(sys.executable), "-I", "-S", "-B", "-c", _STARTER, real, *command]


def python() -> dict[str, Path]:
    """What the sandbox has to show of the Python that runs this process, for the starter."""
    mapped = (line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text(errors="replace").splitlines())
    libraries = {Path(name) for name in mapped if Path(name).name.startswith("libpython")}
    modules = [Path(file).parent for file in [getattr(_socket, "__file__", None)] if file]
    parts = (Path(sys.executable), Path(sysconfig.get_path("stdlib")), *modules, *libraries)
    return {str(part.resolve()): part.resolve() for part in parts if part.exists()}


@contextmanager
def opened(folder: Path) -> Iterator[socket.socket]:
    if sys.platform == "win32":
        raise OSError("the sandbox needs Linux")
    with socket.socket(socket.AF_UNIX) as door:
        handle = os.open(folder, os.O_RDONLY)
        try:
            door.bind(f"/proc/self/fd/{handle}/door")  # the folder's own path may be too long for a socket
        finally:
            os.close(handle)
        door.listen(1)
        door.setblocking(False)
        yield door


async def port_from(door: socket.socket) -> socket.socket | None:
    """Wait for the starter's socket. The door is closed before the coder starts, so only the starter ever uses it."""
    if sys.platform == "win32":
        raise OSError("the sandbox needs Linux")
    loop = asyncio.get_running_loop()
    visitor, _ = await loop.sock_accept(door)
    door.close()
    with visitor:
        ready = asyncio.Event()
        loop.add_reader(visitor, ready.set)
        try:
            await ready.wait()
        finally:
            loop.remove_reader(visitor)
        _, handles, _, _ = socket.recv_fds(visitor, 1, 1)
    if not handles:  # it was killed
        return None
    os.set_inheritable(handles[0], False)
    return socket.socket(fileno=handles[0])
