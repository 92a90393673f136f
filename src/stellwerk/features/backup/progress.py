"""Counting the bytes of one stage of the work."""

from stellwerk.features.backup import OnProgress


class Meter:
    def __init__(self, label: str, total: int, on_progress: OnProgress | None) -> None:
        self._label, self._total, self._on_progress, self._done = label, total + 1, on_progress, 0

    def __enter__(self) -> "Meter":
        self.add()
        return self

    def add(self, count: int = 0) -> None:
        """The end is reached only on leaving, even if there is more than was expected."""
        self._done += count
        if self._on_progress:
            self._on_progress(self._label, min(self._done, self._total - 1), self._total)

    def __exit__(self, *_: object) -> None:
        if self._on_progress:
            self._on_progress(self._label, self._total, self._total)
