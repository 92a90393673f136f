"""A bound on error reports that holds across processes, so that a crash at each `tick` uses up no quota."""

import hashlib
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

MOST_IN_AN_HOUR = 30


class Repeats:
    """A report leaves an empty file. If it cannot, the bound still holds for this process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: set[str] = set()

    def admits(self, error: BaseException, now: datetime) -> bool:
        """Once in each hour of the clock for one kind of exception on one path through the code."""
        path = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        hour = f"{int(now.timestamp()) // 3600}-"
        mark = hour + hashlib.sha256(repr((type(error).__qualname__, path)).encode()).hexdigest()[:16]
        known = self._known = {each for each in self._known if each.startswith(hour)}
        with suppress(OSError):
            for file in self._folder.iterdir():
                if file.name.startswith(hour):
                    known.add(file.name)
                else:
                    file.unlink(missing_ok=True)
        if mark in known or len(known) >= MOST_IN_AN_HOUR:
            return False
        known.add(mark)
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / mark).touch()
        return True
