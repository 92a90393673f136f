"""How the scanner of this process fares, for those who watch it."""

from datetime import datetime

_FAILED_SCANS = 3  # in a row


class Pulse:
    """Get it with `instance.shared(Pulse)`. Only a scanner that serves fills it in."""

    def __init__(self, _: object) -> None:
        self.awake_since: datetime | None = None  # its start, or the end of the machine's last sleep
        self.swept_at: datetime | None = None  # of the last sweep that succeeded
        self.failures = 0  # since then
        self.fault = ""

    @property
    def keeps_failing(self) -> bool:
        return self.failures >= _FAILED_SCANS
