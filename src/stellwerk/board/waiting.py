"""What waits for a person."""

from sqlalchemy import Connection, func, select

from stellwerk.board.blockers import UNBLOCKED
from stellwerk.board.coding import NOT_CODE
from stellwerk.board.records import NOT_RUNNING
from stellwerk.board.spec import HUMAN
from stellwerk.store.tables import alerts, proposals, tasks

# In one condition, since with two SQLite would take the index that lists every task to do, and not the one by due_at.
LIVE = func.coalesce(tasks.c.gone_at, tasks.c.error).is_(None)
_BY_HAND = (tasks.c.spec["assignee"].as_string() == HUMAN) | tasks.c.spec["type"].as_string().is_not(None)
QUESTIONS = (LIVE, tasks.c.status == "todo", tasks.c.due_at.is_(None), _BY_HAND, UNBLOCKED)
# A coding task is reviewed in its proposal and on the forge.
REVIEWS = (LIVE, tasks.c.status == "in_review", tasks.c.sequel.is_(None), NOT_RUNNING, NOT_CODE)
_COUNTS = {  # each page of the console asks
    "approval": select(func.count()).select_from(proposals).where(proposals.c.status.in_(("pending", "unknown"))),
    "question": select(func.count()).select_from(tasks).where(*QUESTIONS),
    "review": select(func.count()).select_from(tasks).where(*REVIEWS),
    "alert": select(func.count()).select_from(alerts).where(alerts.c.closed_at.is_(None)),
}


def counts(connection: Connection) -> dict[str, int]:
    return {kind: connection.execute(query).scalar_one() for kind, query in _COUNTS.items()}
