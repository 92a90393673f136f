"""Rows that stand for a home's past: mail that went out, messages that came in, and money spent."""

from datetime import timedelta

DAY = timedelta(days=1)


def _at(moment):
    return moment.isoformat(timespec="microseconds")


def _insert(home, table, rows):
    """Gives their ids."""
    names = list(rows[0])
    marks = ", ".join([f"({', '.join('?' * len(names))})"] * len(rows))
    values = (row[name] for row in rows for name in names)
    return [row[0] for row in home.sql(f"INSERT INTO {table} ({', '.join(names)}) VALUES {marks} RETURNING *", *values)]


def mail(home, at, domain, sent, bounced=0, failed=0, *, apart=True):
    """Unless `apart`, all go to one address."""
    own = {"message_id": "<past@example.com>", "domain": domain, "at": _at(at)}
    kinds = [("sent", None, sent - bounced), ("sent", _at(at), bounced), ("failed", None, failed)]
    rows = [own | {"status": status, "bounced_at": back} for status, back, count in kinds for _ in range(count)]
    _insert(home, "mailings", [row | {"address": f"reader{n * apart}@{domain}"} for n, row in enumerate(rows)])


def messages(home, at, count, status="answered"):
    said = {"at": _at(at), "channel": "mail", "kind": "mail", "sender": "ada@example.com", "recipient": "inbox"}
    (thread,) = _insert(home, "threads", [{"assignee": None}])
    ids = _insert(home, "messages", [said | {"subject": "Help", "text": "How do I start?"}] * count)
    details = '{"sender": "ada@example.com", "sender_name": "", "to": [], "attachments": [], "authenticated": true}'
    known = {"thread": thread, "account": "mail", "outgoing": False, "party": said["sender"], "topic": "help"}
    known |= {"details": details, "written_at": _at(at), "status": status}
    _insert(home, "letters", [known | {"id": id} for id in ids])


def cost(home, at, usd):
    own = {"dimension": "agent", "name": "assistant", "day": f"{at.date()}", "usd": usd}
    home.sql("DELETE FROM costs WHERE dimension = 'agent' AND name = 'assistant' AND day = ?", own["day"])
    _insert(home, "costs", [own | {"tokens": int(usd * 400_000), "runs": 12, "unpriced_runs": 0}])


def contacts(home, at, numbers):
    rows = [{"address": f"reader{each}@example.com", "name": f"Reader {each}"} for each in numbers]
    _insert(home, "contacts", [row | {"created_at": _at(at)} for row in rows])


def fortnight(home, now):
    """Fourteen ordinary days before the last 24 hours."""
    for back in range(1, 15):
        at = now - DAY * back - timedelta(hours=1)
        mail(home, at, "gmail.com", 60 + back, bounced=back % 2)
        mail(home, at, "gmx.de", 30, bounced=back % 3 == 0)
        messages(home, at, 18 + back % 5)
        cost(home, now - DAY * back, 0.4 + back % 4 / 10)
