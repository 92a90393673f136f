"""Forgetting stories whose window has passed."""

from sqlalchemy import Connection, select

from stellwerk.brakes.instance import Instance
from stellwerk.features.news import NewsSettings
from stellwerk.features.news.tables import headlines, stories, words
from stellwerk.store import changes

BATCH = 500


def forget_news(instance: Instance) -> None:
    """In short transactions, so that no run waits long."""
    limit = instance.clock() - instance.settings.section(NewsSettings).window
    old = select(stories.c.id).where(stories.c.last_listed <= limit).limit(BATCH)
    while True:
        with instance.db.transaction() as tx, changes.expiring(tx):
            if not (ids := tx.scalars(old).all()):
                return
            gone = tx.scalars(headlines.delete().where(headlines.c.story.in_(ids)).returning(headlines.c.id)).all()
            for start in range(0, len(gone), BATCH):
                words.remove(tx, gone[start : start + BATCH])
            tx.execute(stories.delete().where(stories.c.id.in_(ids)))


def reindex(tx: Connection) -> None:
    words.refill(tx, lambda row: row.terms)
