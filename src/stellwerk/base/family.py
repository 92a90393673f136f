"""A program and all that it starts, which end together: when they are killed, or when this process dies."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

from stellwerk.base import fencing

if sys.platform == "win32":
    import pywintypes
    import win32api
    import win32con
    import win32job

    class Family:
        """A job object, which the system closes with this process."""

        def __init__(self) -> None:
            self._job = win32job.CreateJobObject(None, "")
            limits = win32job.QueryInformationJobObject(self._job, win32job.JobObjectExtendedLimitInformation)
            limits["BasicLimitInformation"]["LimitFlags"] |= win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
            win32job.SetInformationJobObject(self._job, win32job.JobObjectExtendedLimitInformation, limits)

        def options(self, env: dict[str, str]) -> dict[str, Any]:
            """Hardly a program starts without these variables. In a group of its own, it does not get our Ctrl-C."""
            needed = ("SYSTEMROOT", "COMSPEC", "PATHEXT", "TEMP", "TMP", "USERPROFILE", "PROGRAMDATA")
            whole = {name: os.environ[name] for name in needed if name in os.environ} | env
            return {"env": whole, "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}

        def adopt(self, pid: int) -> None:
            with suppress(pywintypes.error):  # it has ended already
                member = win32api.OpenProcess(win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE, False, pid)
                win32job.AssignProcessToJobObject(self._job, member)

        def kill(self, running: int | None) -> None:
            win32job.TerminateJobObject(self._job, 1)
            if running:
                with suppress(OSError):
                    os.kill(running, signal.SIGTERM)

        def close(self) -> None:
            self._job.Close()

else:
    # It leads the process group. Its input closes when this process is gone, however that came about.
    _WARDEN = ("/bin/sh", "-c", "trap '' INT TERM HUP TTIN TTOU; read line; kill -s KILL 0")
    # This one also gives up when no line has come for two to three times $1 seconds.
    _WARY_WARDEN = """
        trap '' INT TERM HUP TTIN TTOU; trap left=2 USR1; exec 3<&0
        { while read line; do kill -s USR1 $$; done; kill -s KILL 0; } <&3 &
        left=2; while [ $((left -= 1)) -ge 0 ]; do sleep "$1" || wait; done; kill -s KILL 0
    """

    class Family:
        """A process group. Behind a fence, it also ends while this process is paused for too long."""

        def __init__(self) -> None:
            command, env, self._on_beat = [*_WARDEN], {}, []
            if fence := fencing.current:
                command = ["/bin/sh", "-c", _WARY_WARDEN, "warden", f"{fence.seconds / 3:.2f}"]
                env, self._on_beat = {"PATH": os.environ.get("PATH", os.defpath)}, fence.on_beat
            self._warden = subprocess.Popen(command, bufsize=0, stdin=subprocess.PIPE, env=env, process_group=0)
            self._on_beat.append(self._reassure)

        def _reassure(self) -> None:
            assert self._warden.stdin
            with suppress(OSError, ValueError):  # it has just ended
                self._warden.stdin.write(b"\n")

        def options(self, env: dict[str, str]) -> dict[str, Any]:
            """With which to start the program."""
            return {"env": env, "process_group": self._warden.pid}

        def adopt(self, pid: int) -> None:
            """It was started inside the group."""

        def kill(self, running: int | None) -> None:
            """`running` is the program's id, unless it has ended. It may have made a group of its own."""
            os.killpg(self._warden.pid, signal.SIGKILL)
            if running:
                with suppress(ProcessLookupError):
                    os.kill(running, signal.SIGKILL)

        def close(self) -> None:
            self._on_beat.remove(self._reassure)
            self._warden.communicate()
