"""Time: the clock that is passed in, and durations as people type them."""

import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

Clock = Callable[[], datetime]

_SPELLINGS = {
    1: "s sec secs second seconds",
    60: "m min mins minute minutes",
    3600: "h hr hrs hour hours hourly",
    86400: "d day days daily",
    604800: "w week weeks weekly",
}
_SECONDS = {unit: seconds for seconds, units in _SPELLINGS.items() for unit in units.split()}
_PART = re.compile(r"\s*(\d{1,9}(?:[.,]\d{1,2})?)?\s*([a-z]+)[\s,]*(?:and\b)?")
_LONGEST = timedelta(days=36500)


def system_clock() -> datetime:
    return datetime.now(UTC)


def parse_duration(text: str) -> timedelta:
    """Read "30m", "2 hours", "1h 30min" or "day"."""
    if re.fullmatch(r"\s*(\d|1[0-2])\s*M\s*", text):
        raise ValueError(f'"{text}" is ambiguous. Write "min" for minutes, or give months in days.')
    spelled = text.strip().lower()
    parts = _PART.findall(spelled)
    if not parts or _PART.sub("", spelled) or any(unit not in _SECONDS for _, unit in parts):
        raise ValueError(f'"{text}" is not a duration. Write a number and a unit, such as 90s, 30m, 2 hours or 7d.')
    seconds = sum(float(count.replace(",", ".") or 1) * _SECONDS[unit] for count, unit in parts)
    if not 1 <= seconds <= _LONGEST.total_seconds():
        raise ValueError(f'"{text}" is out of range. A duration lies between one second and 100 years.')
    return timedelta(seconds=seconds)


def spell_duration(duration: timedelta) -> str:
    """The short form of a duration, in the largest unit that divides it."""
    total = round(duration.total_seconds())
    size = next(size for size in (86400, 3600, 60, 1) if total % size == 0)
    return f"{total // size}{_SPELLINGS[size][0]}"
