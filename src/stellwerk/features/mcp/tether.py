"""A script: `tether.py PID COMMAND...` runs a server, and ends it with all its children when the process PID is gone.

A process that is killed cannot clean up, and a hung server does not notice that its input has closed. The script leads
a process group of its own, and imports nothing but the standard library.
"""

import os
import signal
import subprocess
import sys
import threading
import time

assert sys.platform != "win32"


def _watch(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os.killpg(os.getpid(), signal.SIGKILL)


def main(parent: str, *command: str) -> None:
    try:
        server = subprocess.Popen(command)
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # it is for the server, which gets the time to act on it
        threading.Thread(target=_watch, args=(int(parent),), daemon=True).start()
        if status := server.wait():
            sys.stderr.write(f"[exit status {status}]\n")
    except OSError as error:
        sys.stderr.write(f"{error}\n")
    finally:
        os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main(*sys.argv[1:])
