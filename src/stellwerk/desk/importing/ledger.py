"""What earlier imports of a setup brought over, and under which names, so that nothing comes twice."""

import hashlib
import json
from pathlib import Path
from typing import Any

from stellwerk.desk import Desk
from stellwerk.desk.importing.description import Setup
from stellwerk.store import state


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


class Ledger:
    def __init__(self, desk: Desk, source: str, root: Path, setup: Setup) -> None:
        """A setup is known again by its place or, if it has moved, by its content."""
        self._db = desk.app.db
        content = [
            (agent.item.name, agent.identity, agent.soul, [notes.texts for notes in agent.notes])
            for agent in setup.agents
        ]
        marks = [f"import:{source}:{digest(mark)}" for mark in (str(root), content)]
        with self._db.transaction() as tx:
            self._id = next(filter(None, (state.get(tx, mark) for mark in marks)), digest(marks))
            for mark in marks:
                state.put(tx, mark, self._id)

    def get(self, *key: Any) -> Any:
        with self._db.reading() as connection:
            return state.get(connection, f"import:{self._id}:{digest(key)}")

    def put(self, *key: Any, value: Any) -> None:
        with self._db.transaction() as tx:
            state.put(tx, f"import:{self._id}:{digest(key)}", value)
