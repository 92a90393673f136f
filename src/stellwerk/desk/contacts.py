"""What a person does with contacts. `who` is an id, a mail address or a phone number."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, select

from stellwerk.base.dates import parse_time
from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.desk import Desk
from stellwerk.features.inbox import contacts, deleting, tables
from stellwerk.features.inbox.contacts import Contact
from stellwerk.store import changes


def newest(desk: Desk, limit: int, *, search: str = "", topic: str = "", before: int = 0) -> list[dict[str, Any]]:
    with desk.app.db.reading() as connection:
        return contacts.public(connection, contacts.newest(connection, limit, search, topic, before))


def show(desk: Desk, who: str) -> dict[str, Any]:
    with desk.app.db.reading() as connection:
        return _shown(connection, contacts.find(connection, who))


def threads(desk: Desk, who: str, limit: int, before: int = 0) -> list[dict[str, Any]]:
    with desk.app.db.reading() as connection:
        return contacts.threads(connection, contacts.find(connection, who), limit, before)


def topics(desk: Desk) -> list[dict[str, Any]]:
    with desk.app.db.reading() as connection:
        return contacts.topics(connection)


def add(
    desk: Desk, address: str, name: str = "", topics: Sequence[str] = (), since: str | None = None, source: str = ""
) -> dict[str, Any]:
    desk.require("member", "Adding a contact")
    if since and not topics:
        raise UsageError("A date of subscription needs a topic. Name one.")
    if source.strip() and not topics:
        raise UsageError("A source of consent needs a topic. Name one.")
    scrub = desk.instance.scrubber.text
    written_name, address = contacts.parse_address(scrub(address))
    name = contacts.parse_name(scrub(name) or written_name)
    with desk.app.db.transaction() as tx:
        if known := contacts.at_address(tx, address):
            raise StellwerkError(f"{address} is contact {known.id} already. See: stellwerk contact show {known.id}")
        tx.execute(tables.contacts.insert(), {"address": address, "name": name, "created_at": desk.instance.clock()})
        contact = contacts.find(tx, address)
        desk.record(tx, "contact.added", contact=contact.id)
        for topic in topics:
            _subscribe(desk, tx, contact, topic, since, source)
        return _shown(tx, contact)


def rename(desk: Desk, who: str, name: str) -> dict[str, Any]:
    desk.require("member", "Renaming a contact")
    name = contacts.parse_name(desk.instance.scrubber.text(name))
    with desk.app.db.transaction() as tx:
        if (contact := contacts.find(tx, who)).name != name:
            tx.execute(tables.contacts.update().filter_by(id=contact.id).values(name=name))
            desk.record(tx, "contact.renamed", contact=contact.id)
        return _shown(tx, contact) | {"name": name}


def subscribe(desk: Desk, who: str, topic: str, since: str | None = None, source: str = "") -> dict[str, Any]:
    """`since` is when the person agreed, if that was earlier, and `source` is how."""
    desk.require("member", "Subscribing a contact")
    with desk.app.db.transaction() as tx:
        _subscribe(desk, tx, contact := contacts.find(tx, who), topic, since, source)
        return _shown(tx, contact)


def unsubscribe(desk: Desk, who: str, topic: str) -> dict[str, Any]:
    desk.require("member", "Unsubscribing a contact")
    topic = contacts.parse_topic(topic)
    with desk.app.db.transaction() as tx:
        if contacts.unsubscribe(tx, contact := contacts.find(tx, who), topic, desk.instance.clock()):
            desk.record(tx, "contact.unsubscribed", contact=contact.id, topic=topic)
        return _shown(tx, contact)


def delete(desk: Desk, who: str, *, messages: bool = False) -> dict[str, Any]:
    """With its topics, and if asked with its messages. The audit log names it only by its id."""
    desk.require("member", "Deleting a contact")
    with desk.app.db.transaction() as tx:
        was = _shown(tx, contact := contacts.find(tx, who))
        contacts.delete(tx, contact)
        desk.record(tx, "contact.deleted", contact=was["id"])
        if messages:
            changes.erase_expired(tx, tables.letters, party=[was["address"]])
        if messages and (
            ids := deleting.delete(desk.instance, tx, tables.letters.c.party == was["address"], desk.person)
        ):
            desk.record(tx, "message.deleted", messages=ids)
    return was


def _subscribe(desk: Desk, tx: Connection, contact: Contact, topic: str, since: str | None, source: str) -> None:
    topic, now = contacts.parse_topic(desk.instance.scrubber.text(topic)), desk.instance.clock()
    agreed = moment(desk, since) if since else None
    source = contacts.parse_source(desk.instance.scrubber.text(source))
    if contacts.subscribe(tx, contact, topic, now, agreed, source=source, by=desk.person):
        stored = select(tables.subscriptions.c.subscribed_at).filter_by(contact=contact.id, topic=topic)
        at = tx.execute(stored).scalar_one()
        desk.record(tx, "contact.subscribed", contact=contact.id, topic=topic, since=at.isoformat())


def moment(desk: Desk, written: str) -> datetime:
    """As a person typed it, in the home's zone unless it names one."""
    try:
        time = parse_time(written)
    except ValueError as error:
        raise UsageError(str(error)) from None
    return time if time.tzinfo else time.replace(tzinfo=desk.instance.settings.zone)


def _shown(connection: Connection, contact: Contact) -> dict[str, Any]:
    return contacts.public(connection, [contact])[0]
