"""The one place that tells a person. Alerts are stored, and one cause makes one alert however often it recurs."""

from typing import Any

from sqlalchemy import Connection, bindparam, select

from stellwerk.base.clock import Clock
from stellwerk.base.errors import NotFound
from stellwerk.base.events import Events, Notice
from stellwerk.brakes.scrub import Scrubber
from stellwerk.store.tables import alerts

_ID = select(alerts.c.id).where(alerts.c.key == bindparam("key"))


class Alerts:
    def __init__(self, clock: Clock, scrubber: Scrubber, events: Events) -> None:
        self._clock = clock
        self._scrubber = scrubber
        self._events = events

    def report(self, tx: Connection, kind: str, subject: str, text: str, *, lasting: bool = False) -> None:
        """Raise an alert, or count it once more. A dismissed one comes back, unless it is `lasting` and unchanged."""
        key, text, now = f"{kind}:{subject}", self._scrubber.text(text), self._clock()
        known = tx.execute(select(alerts).where(alerts.c.key == key)).first()
        is_news = known is None or known.closed_at is not None or lasting
        if known is None:
            tx.execute(alerts.insert().values(key=key, kind=kind, text=text, count=1, first_at=now, last_at=now))
        elif lasting and known.text == text:
            return
        else:
            again = {"text": text, "count": alerts.c.count + 1, "last_at": now, "closed_at": None}
            again |= {"told": None} if is_news else {}
            tx.execute(alerts.update().where(alerts.c.key == key).values(again))
        if is_news:
            self._events.emit(Notice(text))

    def resolve(self, tx: Connection, kind: str, subject: str) -> None:
        """The cause is gone. The alert stays on record, and the same cause would make a new one."""
        if (id := tx.scalar(_ID, {"key": f"{kind}:{subject}"})) is not None:
            tx.execute(alerts.update().where(alerts.c.id == id).values(key=f"resolved:{id}", closed_at=self._clock()))

    def dismiss(self, tx: Connection, id: int) -> None:
        if not tx.execute(alerts.update().where(alerts.c.id == id).values(closed_at=self._clock())).rowcount:
            raise NotFound(f"There is no alert {id}. See: stellwerk alerts list")


def list_alerts(connection: Connection, limit: int, *, closed_too: bool, offset: int = 0) -> list[dict[str, Any]]:
    """`subject` is what the alert is about, such as a run, a proposal or a task."""
    query = select(alerts) if closed_too else select(alerts).where(alerts.c.closed_at.is_(None))
    found = connection.execute(query.order_by(alerts.c.last_at.desc(), alerts.c.id.desc()).limit(limit).offset(offset))
    return [
        {name: value for name, value in row.items() if name not in ("key", "told")}
        | {"subject": None if row["key"].startswith("resolved:") else row["key"].partition(":")[2]}
        for row in found.mappings()
    ]
