"""Storing entries and relations. Extraction only adds: it changes nothing that an entry already says."""

import re
import unicodedata
from typing import Any, Literal, NamedTuple, get_args

from sqlalchemy import Connection, Row, select, true

from stellwerk.base.errors import NotFound, UsageError, suggest
from stellwerk.base.schema import plain_word
from stellwerk.base.text import printable, shorten
from stellwerk.brakes.instance import Instance
from stellwerk.engine import retrieval
from stellwerk.features.knowledge.tables import entries, entry_keys, entry_texts, mentions, relations

Kind = Literal["fact", "person", "organisation", "decision"]
KINDS: tuple[Kind, ...] = get_args(Kind)
NAMED = ("person", "organisation")
MAX_NAME_CHARS, MAX_TEXT_CHARS, MAX_ADDRESS_CHARS, MAX_LABEL_CHARS = 500, 5000, 320, 80
CUSTOMERS, TEAM = "customers", "team"
CORPUS = retrieval.Corpus(entry_texts, true(), lambda one, other: False)

Entry = Row[Any]

_SPELLINGS = {"organization": "organisation", "company": "organisation", "org": "organisation", "people": "person"}
_LEGAL_FORM = re.compile(r"(?: (?:inc|corp|corporation|co|ltd|limited|llc|plc|gmbh|ag|kg|se|sa|bv|oy|ab))+$")
_TITLE = re.compile(r"^(?:(?:mr|mrs|ms|dr|prof|herr|frau) )+")
_MOST_INDEXED = 5  # mentions


class Said(NamedTuple):
    """What a person or a source says an entry is."""

    kind: str
    name: str
    text: str = ""
    address: str = ""

    def checked(self, instance: Instance) -> "Said":
        _, name, text, address = map(instance.scrubber.text, self)
        kind, name = kind_named(self.kind), _within(" ".join(name.split()), "name or statement", MAX_NAME_CHARS)
        address = _within(address.strip().lower().removeprefix("@"), "address", MAX_ADDRESS_CHARS)
        if not name:
            raise UsageError("The entry is empty. Give a name or a statement.")
        if address and kind not in NAMED:
            raise UsageError(f"A {kind} has no address. Leave that out, or choose person or organisation.")
        return Said(kind, name, _within(text.strip(), "text", MAX_TEXT_CHARS), address)


def _within(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        raise UsageError(f"The {what} has {len(text):,} characters. The limit is {longest:,}.")
    return text


def kind_named(written: str) -> str:
    if (kind := _SPELLINGS.get(word := plain_word(written), word)) not in KINDS:
        raise UsageError(f'"{shorten(printable(written), 80)}" is not a kind of entry. {suggest(kind[:80], KINDS)}')
    return kind


def label_named(instance: Instance, written: str) -> str:
    if not (label := " ".join(instance.scrubber.text(written).replace("_", " ").lower().split())):
        raise UsageError('The relation has no label. Give one such as "works at".')
    return _within(label, "label", MAX_LABEL_CHARS)


def plain_name(kind: str, name: str) -> str:
    """One spelling for "ACME, Inc." and "Acme". The signs in a statement, such as a minus or a currency, count."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    if kind not in NAMED:
        return " ".join(folded.split()).rstrip(".!")
    words = " ".join(re.findall(r"\w+", folded)) or folded
    return (_TITLE if kind == "person" else _LEGAL_FORM).sub("", words)


def key_of(kind: str, name: str) -> str:
    return f"{kind}:{plain_name(kind, name)}"


def find(connection: Connection, id: int) -> Entry:
    if (entry := connection.execute(select(entries).filter_by(id=id)).first()) is None:
        raise NotFound(f"There is no entry {id}. See: stellwerk knowledge list")
    return entry


def same_as(connection: Connection, said: Said) -> int | None:
    """By its name. For a person, a part of it will do if the address is the same, and none will if that differs."""

    def having(key: str) -> list[int]:
        return list(connection.scalars(select(entry_keys.c.entry).filter_by(key=key).order_by(entry_keys.c.entry)))

    def known(id: int, start: str) -> list[str]:
        keys = connection.scalars(select(entry_keys.c.key).filter_by(entry=id))
        return [key.removeprefix(start) for key in keys if key.startswith(start)]

    found = having(key_of(said.kind, said.name))
    if said.kind == "person" and said.address:
        words = set(plain_name(said.kind, said.name).split())
        there = (id for id in having(f"person@{said.address}") if words & set(" ".join(known(id, "person:")).split()))
        found = [*there, *(id for id in found if not known(id, "person@"))]
    return next(iter(found), None)


def add(instance: Instance, tx: Connection, said: Said, person: str | None) -> int:
    """Call `index` once its mentions are stored."""
    values = said._asdict() | {"added_by": person, "for_customers": False, "created_at": instance.clock()}
    return tx.execute(entries.insert().values(values).returning(entries.c.id)).scalar_one()


def change(tx: Connection, id: int, **values: Any) -> None:
    tx.execute(entries.update().filter_by(id=id).values(values))
    index(tx, id)


def index(tx: Connection, id: int) -> None:
    """Bring an entry's keys and its searched text up to date."""
    entry = find(tx, id)
    told = tx.execute(select(mentions).filter_by(entry=id).order_by(mentions.c.id.desc())).all()
    keys = {key_of(entry.kind, each.name) for each in (entry, *told)}
    keys |= {f"{entry.kind}@{each.address}" for each in (entry, *told) if each.address}
    tx.execute(entry_keys.delete().filter_by(entry=id))
    tx.execute(entry_keys.insert(), [{"key": key, "entry": id} for key in keys])
    more = () if entry.corrected_by else (each.text for each in told[:_MOST_INDEXED])
    text = "\n".join(dict.fromkeys(filter(None, (entry.name, entry.address, entry.text, *more))))
    values = {"entry": id, "scope": CUSTOMERS if entry.for_customers else TEAM, "text": text}
    if tx.scalar(select(entry_texts.c.id).filter_by(**values)) is None:
        unindex(tx, id)
        CORPUS.words.add(tx, tx.execute(entry_texts.insert().returning(entry_texts.c.id), values).scalar_one(), text)


def reindex(tx: Connection) -> None:
    CORPUS.words.refill(tx, lambda row: row.text)


def unindex(tx: Connection, id: int) -> None:
    rows = tx.scalars(entry_texts.delete().filter_by(entry=id).returning(entry_texts.c.id)).all()
    CORPUS.forget(tx, rows)


def relate(tx: Connection, subject: int, label: str, object: int, person: str | None) -> int:
    """A relation that a person states stays when its sources go."""
    values = {"subject": subject, "label": label, "object": object}
    if (id := tx.scalar(select(relations.c.id).filter_by(**values))) is None:
        return tx.execute(relations.insert().returning(relations.c.id), values | {"added_by": person}).scalar_one()
    if person:
        tx.execute(relations.update().filter_by(id=id, added_by=None).values(added_by=person))
    return id
