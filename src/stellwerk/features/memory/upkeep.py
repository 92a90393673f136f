"""Expiry, indexing, and taking back what a run did to memories."""

from datetime import timedelta

from sqlalchemy import func, select

from stellwerk.brakes.audit import ENGINE
from stellwerk.brakes.claims import stamp_of
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.proposals import run_of
from stellwerk.engine import retrieval
from stellwerk.features.memory import MemorySettings, archive, entries
from stellwerk.features.memory.entries import CORPUS, LIVE
from stellwerk.features.memory.tables import memories
from stellwerk.store import changes
from stellwerk.store.tables import runs

KEPT_ASIDE = timedelta(days=30)
_SECONDS = 2  # the scanner waits for a job


def expire_memories(instance: Instance) -> None:
    settings, now = instance.settings.section(MemorySettings), instance.clock()
    old = (memories.c.importance < settings.expire_below, memories.c.created_at < now - settings.expire_after)
    with instance.db.transaction() as tx:
        gone = memories.delete().where(memories.c.gone_at.is_not(None), memories.c.gone_at < now - KEPT_ASIDE)
        tx.execute(gone.where(memories.c.gone_by.is_not(None)))  # a run was told to forget or replace them
        with changes.expiring(tx):
            tx.execute(gone)
        if ids := list(tx.scalars(select(memories.c.id).where(LIVE, *old))):
            entries.retire(instance, tx, ids, None)
            instance.audit.append(tx, "memory.expired", ENGINE, entries=len(ids))


def index_texts(instance: Instance) -> None:
    archive.catch_up(instance, _SECONDS)
    # Only a search loads the model, so that an idle process stays small and makes no connection.
    if meanings := retrieval.meaning_of(instance, only_if_loaded=True):
        meanings.catch_up(CORPUS, _SECONDS)


def undo_run(instance: Instance, run: str, person: str) -> list[str]:
    """What it stored goes, and what it replaced or forgot comes back, unless that key has been stored again since."""
    with instance.db.transaction() as tx:
        flushes = select(runs.c.id).filter_by(root_run=run_of(tx, run).root_run, parent_run=run, purpose="flush")
        own = [run, *tx.scalars(flushes)]
        stored = list(tx.scalars(select(memories.c.id).where(LIVE, memories.c.run.in_(own))))
        entries.retire(instance, tx, stored, None)
        taken = select(memories).where(
            memories.c.gone_at.is_not(None), memories.c.gone_by.in_(own), func.coalesce(memories.c.run, "").not_in(own)
        )
        back = 0
        for row in tx.execute(taken).all():
            same = {"key": row.key} if row.key else {"digest": row.digest}
            if tx.scalar(select(memories.c.id).where(LIVE).filter_by(scope=row.scope, **same).limit(1)) is None:
                entries.insert(tx, row._asdict() | {"gone_at": None, "gone_by": None})
                tx.execute(memories.delete().filter_by(id=row.id))
                back += 1
        if not (stored or back):
            return []
        instance.audit.append(tx, "memory.undo", stamp_of(run_of(tx, run), person), removed=len(stored), restored=back)
    return [f"Memories: {len(stored)} removed, {back} put back."]
