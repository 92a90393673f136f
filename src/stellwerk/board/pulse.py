"""How the scanner fares, for those who watch it."""

from datetime import datetime
from typing import Any

_FAILED_SCANS = 3  # in a row


class Pulse:
    """Get it with `instance.shared(Pulse)`. Only a scanner that serves fills it in, or one that stands by for it."""

    def __init__(self, _: object) -> None:
        self.awake_since: datetime | None = None  # its start, or the end of the machine's last sleep
        self.swept_at: datetime | None = None  # of the last sweep that succeeded
        self.failures = 0  # since then
        self.fault = ""
        self.serves = True  # some `up` is there to be reached

    def stored(self) -> dict[str, Any]:
        """Without the fault's words, which are in its alert."""
        times = [each and each.isoformat() for each in (self.awake_since, self.swept_at)]
        return {"times": times, "failures": self.failures}

    def restore(self, stored: dict[str, Any]) -> None:
        self.awake_since, self.swept_at = (each and datetime.fromisoformat(each) for each in stored["times"])
        self.failures, self.fault = stored["failures"], "See: stellwerk alerts list"

    @property
    def keeps_failing(self) -> bool:
        return self.failures >= _FAILED_SCANS
