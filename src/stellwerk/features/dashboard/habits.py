"""When a user is at the console and which cards they open, and what that suggests."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, select

from stellwerk.features.access import Role
from stellwerk.features.dashboard.layouts import (
    MOST_PRIORITY,
    MOST_RULES,
    Card,
    Layout,
    LayoutRule,
    LayoutTerms,
    When,
    put,
)
from stellwerk.features.dashboard.tables import card_openings, dashboards
from stellwerk.store import changes

AWAY = timedelta(minutes=30)
DAYS, ENOUGH_DAYS = 14, 5
PARTS = {"night": ("00:00", "05:00"), "morning": ("05:00", "12:00"), "afternoon": ("12:00", "18:00")}
PARTS["evening"] = ("18:00", "00:00")
_NEAR_THE_TOP = 2


class Suggestion(NamedTuple):
    card: Card
    days: int  # on which it was opened
    part: str | None = None  # of the day in which it should come first. None: it should be pinned
    rule: LayoutRule | None = None  # that applies then

    @property
    def id(self) -> str:
        return f"{self.card}-{self.part or 'pin'}"


class Absence(NamedTuple):
    left_at: datetime
    back_at: datetime


def last_absence(connection: Connection, user: str | None, now: datetime) -> Absence | None:
    known = connection.execute(select(dashboards).filter_by(user_name=user)).first()
    if known is None or known.seen_at is None:
        return None
    if now - known.seen_at >= AWAY:
        return Absence(known.seen_at, now)
    return Absence(known.left_at, known.back_at) if known.left_at else None


def note(tx: Connection, user: str, card: Card | None, now: datetime) -> None:
    """A card counts once in an hour."""
    absence = last_absence(tx, user, now)
    put(tx, user, seen_at=now, **(absence._asdict() if absence else {}))
    own, hour = card_openings.c.user_name == user, now.replace(minute=0, second=0, microsecond=0)
    with changes.expiring(tx):
        tx.execute(card_openings.delete().where(own, card_openings.c.at < now - timedelta(days=DAYS)))
    counted = select(card_openings.c.seq).where(own, card_openings.c.card == card, card_openings.c.at >= hour)
    if card and not tx.scalar(counted):
        tx.execute(card_openings.insert().values(user_name=user, card=card, at=now))


def openings(connection: Connection, user: str | None, now: datetime, zone: ZoneInfo) -> list[tuple[Card, datetime]]:
    own = select(card_openings.c.card, card_openings.c.at).filter_by(user_name=user)
    found = connection.execute(own.where(card_openings.c.at >= now - timedelta(days=DAYS)))
    first = now.astimezone(zone).date() - timedelta(days=DAYS - 1)
    return [(card, local) for card, at in found if (local := at.astimezone(zone)).date() >= first]


def suggest(
    layout: Layout, default: Sequence[Card], role: Role, opened: Sequence[tuple[Card, datetime]]
) -> list[Suggestion]:
    """The strongest first, and one for a card. Each opening is held against today's layout.

    A card displaces only one that is opened less, or three favourites would push each other down for ever.
    """
    used, absent = defaultdict[tuple[Card, str, int], set[date]](set), defaultdict[Card, set[date]](set)
    for card, at in (each for each in opened if each[0] not in layout.pinned):
        rule = layout.winner(when := When.at(at, role))
        cards = rule.cards if rule else default
        part = next(name for name, (start, _) in reversed(PARTS.items()) if when.time >= start)
        if rule or len(layout.rules) < MOST_RULES:
            used[card, part, rule.id if rule else 0].add(at.date())
        if card not in cards:
            absent[card].add(at.date())
    rules = {rule.id: rule for rule in layout.rules}
    found = []
    for (card, part, id), days in used.items():
        top = (rules[id].cards if id else default)[:_NEAR_THE_TOP]
        if card not in top and any(len(used.get((other, part, id), ())) < len(days) for other in top):
            found.append(Suggestion(card, len(days), part, rules.get(id)))
    found += [Suggestion(card, len(days)) for card, days in absent.items()]
    best: dict[Card, Suggestion] = {}
    for each in sorted(found, key=lambda each: -each.days):
        if each.days >= ENOUGH_DAYS:
            best.setdefault(each.card, each)
    return [each for each in best.values() if each.id not in layout.declined]


def accept(layout: Layout, default: Sequence[Card], suggestion: Suggestion) -> None:
    """A new rule ranks below all others, so that it replaces only the default."""
    card = suggestion.card
    if suggestion.part is None:
        layout.pinned.append(card)
    elif rule := suggestion.rule:
        rule.cards = list(dict.fromkeys([card, *rule.cards]))
    else:
        start, end = PARTS[suggestion.part]
        priority = max(min((each.priority - 1 for each in layout.rules), default=0), -MOST_PRIORITY)
        name = f"{suggestion.part.capitalize()}s"
        layout.add(LayoutTerms(name=name, start=start, end=end, priority=priority, cards=[card, *default]))
