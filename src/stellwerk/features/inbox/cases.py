"""What autonomy is told of a reply."""

from sqlalchemy import Connection, select

from stellwerk.base.clock import spell_duration
from stellwerk.brakes.autonomy.routing import Case, Terms
from stellwerk.brakes.autonomy.rules import ANY_AGENT, Scope
from stellwerk.brakes.halt import predates_restore
from stellwerk.brakes.instance import Instance
from stellwerk.features.inbox import REPLY, answers, states
from stellwerk.features.inbox.settings import OTHER, InboxSettings
from stellwerk.features.inbox.states import Stored
from stellwerk.features.inbox.steps import amounts
from stellwerk.features.inbox.tables import letters, threads


def scope_of(category: str | None) -> Scope:
    return Scope(ANY_AGENT, REPLY, category or OTHER)


def case_for(instance: Instance, connection: Connection, letter: Stored, body: str, *, by_person: bool) -> Case:
    """A sum that the thread has named lately is still at stake when the sender only asks again."""
    settings = instance.settings.section(InboxSettings)
    theirs = select(letters).filter_by(thread=letter.thread, party=letter.party, outgoing=False, practice=None)
    others = connection.execute(theirs.where(letters.c.id != letter.id, letters.c.status != "ignored")).all()
    lately = [each.amount for each in others if each.written_at > letter.written_at - settings.max_age]
    sums = (letter.amount, amounts.largest(body), amounts.largest(letter.details["quoted"]), *lately)
    for_all = Terms(
        settings.auto_reply_threshold,
        settings.auto_reply_daily_cap,
        settings.auto_reply_max_amount,
        settings.auto_reply,
    )
    return Case(
        scope_of(letter.category),
        letter.party,
        confidence=letter.confidence,
        amount=max(filter(None, sums), default=None),
        held="a person wrote it" if by_person else _held(instance, connection, letter, list(others)),
        per_party=settings.max_replies_per_sender,
        for_all=None if settings.by_rules else for_all,
        by_person=by_person or letter.doubt == states.ASKED_FOR,
    )


def _held(instance: Instance, connection: Connection, letter: Stored, others: list[Stored]) -> str | None:
    max_age = instance.settings.section(InboxSettings).max_age
    assignee = connection.scalar(select(threads.c.assignee).filter_by(id=letter.thread))
    again = any(
        letter.message_id in each.details["references"]
        or (each.message_id not in letter.details["references"] and each.written_at > letter.written_at)
        for each in others
    )
    causes = {
        "the sender is not authenticated": not letter.details["authenticated"],
        "its Reply-To differs from its sender": letter.details["reply_to"],
        f"the message is older than {spell_duration(max_age)}": letter.written_at < instance.clock() - max_age,
        "a person has corrected its category": letter.corrected not in (None, letter.category),
        f"the thread is assigned to {assignee}": assignee,
        "the sender has written again since": again,
        "another message in its thread is still open": any(each.status in states.OPEN for each in others),
        "a reply in its thread may cover it": answers.may_be_answered(connection, letter),
        "it is from before a restore, and may be answered already": predates_restore(connection, letter.written_at),
        letter.doubt: letter.doubt,
    }
    return next((cause for cause, holds in causes.items() if holds), None)
