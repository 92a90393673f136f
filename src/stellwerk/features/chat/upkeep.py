"""Forgetting what the channels no longer need."""

from datetime import timedelta

from stellwerk.brakes.instance import Instance
from stellwerk.brakes.outbox import UNDER_WAY
from stellwerk.features.chat.tables import heard
from stellwerk.store import changes
from stellwerk.store.tables import outbox

KEEP = timedelta(days=30)
OVERHEAR = timedelta(days=1)


def tidy_chat(instance: Instance) -> None:
    """A post keeps its row, which is its delivery's status."""
    now = instance.clock()
    with instance.db.transaction() as tx:
        unasked = heard.update().filter_by(status="overheard").where(heard.c.at < now - OVERHEAR)
        tx.execute(unasked.values(status="done", data=None))
        with changes.expiring(tx):
            tx.execute(heard.delete().filter_by(status="done").where(heard.c.at < now - KEEP))
        old = (outbox.c.ended_at < now - KEEP, ~UNDER_WAY, ~outbox.c.live, outbox.c.text != "")
        tx.execute(outbox.update().where(*old).values(text="", files=None))
