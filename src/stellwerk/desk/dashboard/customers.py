"""The cards about the inbox, contacts and mail. Each function gives one card's data, with at most `most` rows."""

from collections import Counter, defaultdict
from datetime import datetime, timedelta
from itertools import takewhile

from sqlalchemy import bindparam, func, select

from stellwerk.board.blockers import UNBLOCKED
from stellwerk.board.waiting import LIVE
from stellwerk.brakes.autonomy import health
from stellwerk.brakes.autonomy.tables import health_samples
from stellwerk.desk import datasets
from stellwerk.desk.dashboard.viewpoint import Data, Viewpoint
from stellwerk.features import campaigns, mail
from stellwerk.features.dashboard.anomalies import provider_of
from stellwerk.features.inbox import figures, imap, states
from stellwerk.features.inbox.tables import contacts, letters, threads
from stellwerk.features.mail import record
from stellwerk.features.mail.tables import mailings
from stellwerk.store.tables import messages, tasks

WEEK = timedelta(days=7)
_REAL = letters.c.practice.is_(None)
_NEW = letters.c.status.not_in(("stored", "sent"))  # neither past mail nor ours
RECEIVED = select(letters.c.id).where(letters.c.id == messages.c.id, _REAL, _NEW).exists()  # a condition on `messages`
STARTABLE = (tasks.c.status == "todo", LIVE, UNBLOCKED)
_SAMPLE = select(health_samples.c.metrics).where(health_samples.c.at.between(bindparam("start"), bindparam("end")))
_SAMPLE = _SAMPLE.order_by(health_samples.c.at.desc()).limit(1)
_MOST_REFUSALS, _LATEST_MAILINGS = 10, 100


def _outgoing(view: Viewpoint) -> Data:
    """A refusal is the address's fault, but many in a row are the server's."""
    newest = select(*mailings.c["message_id", "status", "at"]).order_by(mailings.c.seq.desc())
    if not (latest := view.connection.execute(newest.limit(_LATEST_MAILINGS)).all()):
        return {"status": "untried", "error": None, "at": None}
    error = {
        "failed": "The server did not take the last mail.",
        "unknown": "The server did not confirm the last mail.",
    }.get(latest[0].status)
    if len({each.message_id for each in takewhile(lambda each: each.status != "sent", latest)}) >= _MOST_REFUSALS:
        error = f"The server took none of the last {_MOST_REFUSALS} mails."
    return {"status": "failing" if error else "ok", "error": error, "at": latest[0].at}


def _chats(view: Viewpoint) -> list[Data]:
    if not view.instance.settings.entries("chat"):
        return []
    from stellwerk.features.chat import checks

    return checks.statuses(view.instance, view.connection)


def channels(view: Viewpoint) -> list[Data]:
    """As last seen, the worst first. No server is asked."""
    found = [
        {"name": each["name"], "kind": "chat", "status": each["status"], "error": each["error"]}
        | {"at": each["failing_since"]}
        for each in _chats(view)
    ]
    for each in imap.accounts_status(view.instance, view.connection):
        status = "failing" if each["error"] else "ok" if each["checked_at"] else "untried"
        own = {"name": each["address"] or each["name"], "kind": "imap", "status": status}
        found.append(own | {"error": each["error"], "at": each["checked_at"]})
    if sends_mail(view):
        found.append({"name": "Outgoing mail", "kind": "smtp"} | _outgoing(view))
    return sorted(found, key=lambda each: ("down", "failing", "ok", "untried").index(each["status"]))


def sends_mail(view: Viewpoint) -> bool:
    return any(account.smtp_url for account in mail.accounts(view.instance).values())


def channel_health(view: Viewpoint, most: int) -> Data:
    found = channels(view)
    failing = sum(each["status"] in ("down", "failing") for each in found)
    untried = sum(each["status"] == "untried" for each in found)
    return {"total": len(found), "failing": failing, "untried": untried, "channels": found[:most]}


def assigned_to_me(view: Viewpoint) -> int:
    if view.desk.who.user is None:
        return 0
    mine = select(threads.c.id).where(threads.c.id == letters.c.thread, threads.c.assignee == view.desk.who.user)
    return view.count(letters.c.status.in_(states.NEEDS_PERSON), _REAL, mine.exists())


def _samples(view: Viewpoint, moments: list[datetime], step: timedelta) -> list[Data]:
    """For each moment, the metrics of the last roll-up in the step before it."""
    return [view.connection.scalar(_SAMPLE, {"start": moment - step, "end": moment}) or {} for moment in moments]


def queue_depth(view: Viewpoint, most: int) -> Data:
    open_ = select(letters.c.status, func.count()).where(letters.c.status.in_(states.OPEN), _REAL)
    counts = dict(view.connection.execute(open_.group_by(letters.c.status)).all())
    oldest = select(func.min(letters.c.id)).where(letters.c.status.in_(states.OPEN), _REAL).scalar_subquery()
    hours = [view.now - timedelta(hours=back) for back in range(23, -1, -1)]
    depths = [each.get("queue_depth") for each in _samples(view, hours, timedelta(hours=1))]
    return {
        "depth": sum(counts.values()),
        "statuses": counts,
        "mine": assigned_to_me(view),
        "oldest_at": view.connection.scalar(select(messages.c.at).where(messages.c.id == oldest)),
        "tasks_due": view.count(*STARTABLE, tasks.c.due_at <= view.now),
        "hours": [{"at": at, "depth": depth} for at, depth in zip(hours, depths, strict=True)],
    }


def recent_contacts(view: Viewpoint, most: int) -> Data:
    """By their last message, or by when they were added."""
    each = select(contacts.c.id, contacts.c.name, contacts.c.address).limit(most)
    found = [
        row
        for at in (contacts.c.created_at, contacts.c.last_at)
        for row in view.rows(each.add_columns(at.label("at")).where(at.is_not(None)).order_by(at.desc()))
    ]
    latest = sorted({row["id"]: row for row in found}.values(), key=lambda row: row["at"], reverse=True)
    new = view.count(contacts.c.created_at > view.now - WEEK)
    return {"total": view.count(contacts.c.id.is_not(None)), "new": new, "contacts": latest[:most]}


def by_provider(view: Viewpoint, since: datetime, until: datetime) -> dict[str, Counter[str]]:
    found = defaultdict[str, Counter[str]](Counter)
    for domain, sent, failed, bounced in record.by_domain(view.connection, since, until):
        found[provider_of(domain)].update(sent=sent, failed=failed, bounced=bounced)
    return found


def delivery_rates(view: Viewpoint, most: int) -> Data:
    period = datasets.days(view.instance, 7)
    days = datasets.email_delivery(view.instance, view.connection, len(period))
    providers: list[Data]
    providers = [{"name": name, **each} for name, each in by_provider(view, period[0][1], period[-1][2]).items()]
    providers.sort(key=lambda each: (-each["sent"] - each["failed"], each["name"]))
    sums = {name: sum(day[name] for day in days) for name in ("sent", "bounced", "failed")}
    return sums | {"providers": providers[:most], "days": days}


def campaign_performance(view: Viewpoint, most: int) -> Data:
    return {"campaigns": campaigns.performance(view.connection, max(most, 1))}


def upcoming_campaigns(view: Viewpoint, most: int) -> Data:
    return {"campaigns": campaigns.upcoming(view.connection, max(most, 1))}


def cost_by_step(view: Viewpoint, most: int) -> Data:
    steps = figures.cost_by_step(view.connection, view.now - WEEK)
    return {"steps": steps} | {name: sum(each[name] for each in steps) for name in ("cost_usd", "unpriced")}


def accuracy_trend(view: Viewpoint, most: int) -> Data:
    """Each day says what its figure is from, since the model's confidence is no measurement. Today's is live."""
    period, names = datasets.days(view.instance, 14), ("accuracy", "accuracy_from")
    past = _samples(view, [end for _, _, end in period[:-1]], timedelta(days=1))
    today = dict(zip(names, figures.accuracy(view.connection, view.now - timedelta(days=1)), strict=True))
    shares = [*({name: each.get(f"classification_{name}") for name in names} for each in past), today]
    verdicts = health.verdicts_since(view.connection, view.now - WEEK)
    return today | {
        "days": [{"day": f"{day}"} | share for (day, _, _), share in zip(period, shares, strict=True)],
        "verdicts": {name: verdicts[name] for name in ("approved", "edited", "rejected")},
    }
