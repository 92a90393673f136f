"""Keeping the index up with the files. The work is done beside the scanner and the searches, which only start it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from stellwerk.base.crashes import crashed
from stellwerk.base.errors import describe
from stellwerk.base.events import Progress
from stellwerk.brakes.instance import Instance
from stellwerk.engine import retrieval
from stellwerk.features import documents
from stellwerk.features.library import IN_USE, folders, intake
from stellwerk.features.library.shelves import CORPUS
from stellwerk.store import state

LEAST_WAIT = 2  # seconds, of a search that comes when indexing has been going on for long
_EMBED_SECONDS = 2  # between looks at the files
_MANY_FILES, _TRUST_SECONDS = 4000, 30  # a look at more files takes so long that it serves several searches
_CLOSING_SECONDS = 60
_QUIET_SECONDS = 1  # before a progress bar shows


class Indexer:
    def __init__(self, instance: Instance) -> None:
        self._instance = instance
        self._guard = threading.Lock()
        self._worker: threading.Thread | None = None
        self._asked_again = self._closing = False
        self._began = self._trusted_until = 0.0
        self._settled: object = None  # all that indexing depends on, as it was when nothing was left to do
        self._watchers = 0
        self._bar: Progress | None = None
        instance.closing.callback(self._close)
        with instance.db.reading() as connection:
            is_new = not state.get(connection, IN_USE)
        if is_new:
            with instance.db.transaction() as tx:
                state.put(tx, IN_USE, True)

    def refresh(self, patience: float, *, surely: bool = False) -> None:
        """Start on what has changed, and wait until that is done or has been going on for so many seconds."""
        if not surely and self._seems_settled():
            return
        with self._guard:
            self._asked_again, self._trusted_until = True, 0
            if (worker := self._worker) is None:
                worker = self._worker = threading.Thread(target=self._work, name="library", daemon=True)
                self._began = time.monotonic()
                worker.start()
        with self._watched() if patience > LEAST_WAIT else nullcontext():
            worker.join(max(self._began + patience - time.monotonic(), min(patience, LEAST_WAIT)))

    def _seems_settled(self) -> bool:
        if time.monotonic() < self._trusted_until:
            return True
        is_settled = self._view(found := folders.look(self._instance)) == self._settled
        if is_settled and len(found) > _MANY_FILES:
            self._trusted_until = time.monotonic() + _TRUST_SECONDS
        return is_settled

    def finish(self) -> None:
        """Do all that there is to do, on this thread."""
        self._began = time.monotonic()
        with self._watched():
            for _ in self._steps():
                pass

    def _work(self) -> None:
        instance = self._instance
        while True:
            with self._guard:
                if self._closing or not self._asked_again:
                    self._worker = None
                    return
                self._asked_again = False
            try:
                for _ in self._steps():
                    if self._closing:
                        break
            except Exception as error:  # noqa: BLE001 - a worker's edge: the fault becomes an alert
                crashed("library", error)
                with self._guard:
                    self._worker = None
                with instance.db.transaction() as tx:
                    instance.alerts.report(
                        tx, "job", "index_library", f"Indexing the library failed: {describe(error)}"
                    )
                return

    def _close(self) -> None:
        """The step under way is finished, so that even the shortest process gets on."""
        self._closing = True
        if worker := self._worker:
            worker.join(_CLOSING_SECONDS)

    def _view(self, found: dict[str, str]) -> object:
        return found, intake.secrets_version(self._instance)

    def _steps(self) -> Iterator[None]:
        """Texts come first, then their embeddings, and scans last. A file that keeps changing is read once."""
        instance, seen, unscannable = self._instance, set[str](), set[str]()
        while True:
            if self._asked_again:
                self._asked_again, seen, unscannable = False, set(), set()
            view, known = self._view(found := folders.look(instance)), intake.stored(instance)
            changed = [name for name in found if known.get(name) != found[name] and name not in seen]
            with instance.db.reading() as connection:
                scans = {} if documents.missing_for_scans() else intake.unscanned(connection)
            scans = {name: pages for name, pages in scans.items() if name not in unscannable}
            if not intake.is_scrubbed(instance):
                with intake.lock(instance):
                    intake.scrub(instance)
            elif changed or known.keys() - found:
                yield from self._read(found, known, sorted(changed))
                seen.update(changed)
            elif self._embed():
                pass
            elif scans:
                self._show("Reading scans", sum(scans.values()))
                with intake.lock(instance):
                    if not intake.scan(instance, name := min(scans, key=scans.__getitem__)):
                        unscannable.add(name)
            else:
                self._settled = view if found == known and not unscannable else None
                return
            yield

    def _read(self, found: dict[str, str], known: dict[str, str], changed: list[str]) -> Iterator[None]:
        instance = self._instance
        new = {intake.identity(name, sign): name for name, sign in found.items() if name not in known}
        for name in known.keys() - found:
            with intake.lock(instance):
                intake.remove(instance, name, new)
            yield
        for done, name in enumerate(changed):
            self._show("Reading files", len(changed) - done)
            with intake.lock(instance):
                intake.read(instance, name, found[name])
            yield
        self._show("Reading files", 0)

    def _embed(self) -> bool:
        """Whether there is more to embed."""
        meanings = retrieval.meaning_of(self._instance)
        left = meanings.catch_up(CORPUS, _EMBED_SECONDS) if meanings else 0
        self._show("Indexing passages", left)
        return bool(left)

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """Progress shows only while someone waits, so that no bar outlasts the command that started it."""
        with self._guard:
            self._watchers += 1
        try:
            yield
        finally:
            with self._guard:
                self._watchers -= 1
                if not self._watchers:
                    self._end_bar()

    def _show(self, label: str, left: int) -> None:
        with self._guard:
            if left and self._watchers and time.monotonic() - self._began > _QUIET_SECONDS:
                if self._bar and self._bar.label != label:
                    self._end_bar()
                total = max(left, self._bar.total if self._bar else 0)
                self._bar = Progress(label, total - left, total)
                self._instance.events.emit(self._bar)
            elif self._bar and self._bar.label == label:
                self._end_bar()

    def _end_bar(self) -> None:
        if self._bar:
            self._instance.events.emit(replace(self._bar, done=self._bar.total))
        self._bar = None
