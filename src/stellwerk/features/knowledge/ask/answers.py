"""Each person's questions and answers, kept for a few days."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import CompoundSelect, Connection, Row, select

from stellwerk.base.errors import NotFound, StellwerkError
from stellwerk.brakes.instance import Instance
from stellwerk.features import library
from stellwerk.features.knowledge import Origins, Source, entries, views
from stellwerk.features.knowledge.settings import AskSettings
from stellwerk.features.knowledge.tables import answers, citations, relations
from stellwerk.store import changes

_MOST_TURNS = 3  # that a question may refer back to


def store(instance: Instance, values: dict[str, Any], sources: Sequence[Source]) -> dict[str, Any]:
    """Refuses if a source has changed or gone since it was retrieved. It blocks."""
    if all(library.passage(instance, each.ref) for each in sources if each.ref and each.kind == "file"):
        with instance.db.transaction() as tx:
            if all(_still_says(instance, tx, each) for each in sources):
                return _insert(instance, tx, values, sources)
    raise StellwerkError("There is no answer: a source that it cited was changed or deleted meanwhile. Ask again.")


def _still_says(instance: Instance, tx: Connection, source: Source) -> bool:
    if source.ref is None or source.kind == "file":
        return True
    try:
        if source.kind != "entry":
            return bool(instance.part(Origins).by_kind()[source.kind].load(instance, tx, source.ref))
        now = instance.scrubber.text(views.as_source(instance, tx, entries.find(tx, source.ref)).text)
    except NotFound:
        return False
    return all(line in now for line in source.text.splitlines())


def _insert(instance: Instance, tx: Connection, values: dict[str, Any], sources: Sequence[Source]) -> dict[str, Any]:
    row = tx.execute(answers.insert().returning(answers), values | {"at": instance.clock()}).one()
    for number, each in enumerate(sources, 1):
        told = {name: getattr(each, name) for name in ("kind", "ref", "title", "locator", "link")}
        tx.execute(citations.insert(), told | {"answer": row.id, "number": number, "excerpt": each.text})
    return public(tx, row)


def latest(connection: Connection, person: str, limit: int) -> Sequence[Row[Any]]:
    return connection.execute(select(answers).filter_by(person=person).order_by(answers.c.id.desc()).limit(limit)).all()


def conversation(connection: Connection, person: str, since: datetime) -> list[Row[Any]]:
    """The turns that a question would follow, newest first."""
    turns = list(latest(connection, person, _MOST_TURNS))
    first = next((at for at, turn in enumerate(turns) if not turn.follows), _MOST_TURNS)
    return turns[: first + 1] if turns and turns[0].at > since else []


def public(connection: Connection, row: Row[Any]) -> dict[str, Any]:
    cited = connection.execute(select(citations).filter_by(answer=row.id).order_by(citations.c.number))
    sources = [
        {name: value for name, value in each._asdict().items() if name != "answer"}
        | {"file": each.title if each.kind == "file" else None}
        for each in cited
    ]
    return {name: value for name, value in row._asdict().items() if name != "person"} | {"sources": sources}


def drop_citing(tx: Connection, kind: str, ids: Sequence[int] | CompoundSelect[int]) -> None:
    citing = select(citations.c.answer).where(citations.c.kind == kind, citations.c.ref.in_(ids))
    tx.execute(answers.delete().where(answers.c.id.in_(citing)))
    changes.erase_expired(tx, citations, kind=[kind], ref=ids if isinstance(ids, Sequence) else tx.scalars(ids).all())


def drop_about(tx: Connection, entry: int) -> None:
    """Those that cite an entry, or one that is related to it and so names it."""
    related = select(relations.c.subject).filter_by(object=entry)
    drop_citing(tx, "entry", related.union(select(relations.c.object).filter_by(subject=entry)))
    drop_citing(tx, "entry", [entry])


def drop_outdated(instance: Instance, person: str | None = None, limit: int = _MOST_TURNS) -> None:
    """Those that cite a file which has changed or gone: all, or until a person's latest are free of them. It blocks."""
    cited = select(citations.c.ref).filter_by(kind="file").distinct()
    if person:
        own = select(answers.c.id).filter_by(person=person).order_by(answers.c.id.desc()).limit(limit)
        cited = cited.where(citations.c.answer.in_(own))
    while True:
        with instance.db.reading() as connection:
            ids = connection.scalars(cited).all()
        if not (gone := [id for id in ids if library.passage(instance, id) is None]):
            return
        with instance.db.transaction() as tx:
            for id in gone:
                drop_citing(tx, "file", [id])


def expire_answers(instance: Instance) -> None:
    with instance.db.transaction() as tx, changes.expiring(tx):
        tx.execute(
            answers.delete().where(answers.c.at < instance.clock() - instance.settings.section(AskSettings).keep)
        )
    drop_outdated(instance)
