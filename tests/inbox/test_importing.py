"""Mail from files and folders."""

import json
from contextlib import closing

import pytest

from stellwerk.app import App
from stellwerk.base.errors import UsageError
from stellwerk.base.events import Notice, Progress
from stellwerk.base.home import Home
from stellwerk.features.inbox.importing import import_paths
from stellwerk.features.inbox.mail_files import mails_in
from stellwerk.features.inbox.tables import contacts

ENVELOPE = "From ada@example.com Mon Jan  4 10:00:00 2027\n"


def mail(number, sender="ada@example.com", to="help@example.org", head="", body="Hello"):
    return f"{head}From: {sender}\nTo: {to}\nSubject: Mail {number}\nMessage-ID: <{number}@example.com>\n\n{body}\n"


@pytest.fixture
def instance(home):
    home.append_settings('[mail]\naddress = "help@example.org"\n[mailboxes.sales]\nauthenticated_by = ["mx"]')
    with closing(App(Home(home.root))) as app:
        yield app.instance


def take(instance, *paths, account="mail", past=False):
    return list(import_paths(instance, paths, account, past=past, person="user:olga"))


def stored(home, columns="subject, status"):
    return home.sql(f"SELECT {columns} FROM letters JOIN messages USING (id) ORDER BY id")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_mbox_is_cut_at_its_envelopes_only(tmp_path, line_end):
    first = mail(1, body="Hi\n\nFrom about 10:00 on 4 Jan 2027 it fails.\nError: 5\n\n>From me\n>>From you")
    mbox = f"\ufeff{ENVELOPE}{first}\nFrom \n{mail(2)}From - Mon Jan 04 10:00:00 2027\n{mail(3)}\n"
    (path := tmp_path / "Inbox").write_bytes(mbox.replace("\n", line_end).encode())
    wanted = [first.replace(">From", "From"), mail(2), mail(3)]
    assert list(mails_in(path)) == [each.replace("\n", line_end).encode() for each in wanted]


def test_folders_and_maildirs_are_searched_and_what_is_skipped_is_named(home, instance):
    files = {"a.EML": mail(1), "b/mbox": ENVELOPE + mail(2), "b/notes.txt": "Subject: no mail", "broken.eml": "\0\1"}
    files |= {"m/cur/1:2,S": mail(3), "m/new/2": mail(4), "m/.Old/cur/3": mail(5), "m/tmp/4": mail(6)}
    for name, content in (files | {"m/dovecot-uidlist": "3 V1", ".git/x.eml": mail(7)}).items():
        home.write(f"in/{name}", content)
    told = []
    with instance.events.listening(told.append):
        take(instance, home.root / "in")
    assert sorted(stored(home)) == [("", "unreadable"), *((f"Mail {number}", "new") for number in range(1, 6))]
    assert told.count(Notice(f"Skipped, as no mail: {home.root / 'in/b/notes.txt'}.")) == 1


def test_a_bad_path_or_account_stops_the_import_before_anything_is_stored(home, instance):
    good = home.write("good.eml", mail(1))
    faults = {
        home.root / "missing.eml": "no such file",
        home.write("report.pdf", "%PDF-1.7"): "this is no mail",
        home.write("mail.msg", b"\xd0\xcf\x11\xe0\xa1"): "Outlook's own format",
        home.write("empty.eml", ""): "It is empty",
        home.write("papers/a.txt", "Dear Ada").parent: "holds no mail",
    }
    for path, fault in faults.items():
        with pytest.raises(UsageError, match=f"{path.name}: .*{fault}"):
            take(instance, good, path)
    with pytest.raises(UsageError, match='Did you mean "sales"'):
        take(instance, good, account="sale")
    assert stored(home) == []


def test_each_batch_is_committed_and_audited_so_a_broken_off_import_can_be_repeated(home, instance):
    mbox = home.write("in.mbox", "\n".join(ENVELOPE + mail(number, body="a" * 1000) for number in range(210)))
    told = []
    with instance.events.listening(told.append):
        with closing(import_paths(instance, [mbox], "mail", past=False, person="user:olga")) as importing:
            next(importing)
            assert len(stored(home)) == 200
        assert [each.done == each.total for each in told if isinstance(each, Progress)] == [False, True]
    assert [each.is_new for each in take(instance, mbox)] == [False] * 200 + [True] * 10
    entries = home.sql("SELECT kind, actor, payload FROM audit_log WHERE kind LIKE 'inbox.%' OR kind LIKE 'message.%'")
    assert {entry[:2] for entry in entries} == {("inbox.imported", "user:olga")}
    assert [len(json.loads(entry[2])["messages"]) for entry in entries] == [200, 0, 10]


def test_past_mail_is_only_kept_and_our_own_counts_as_sent(home, instance):
    ours = mail(2, "Help <HELP@example.org>", "ada@example.com", "In-Reply-To: <1@example.com>\n")
    take(instance, home.write("2.eml", ours), home.write("1.eml", mail(1)), past=True)
    take(instance, home.write("3.eml", mail(3, "help@example.org")))
    assert stored(home, "status, party, thread") == [
        ("sent", "ada@example.com", 1),
        ("stored", "ada@example.com", 1),
        ("new", "help@example.org", 2),
    ]


def test_the_account_says_whose_authentication_counts(home, instance):
    head = "Authentication-Results: mx; dmarc=pass header.from=example.com\n"
    for account in ("mail", "sales"):
        take(instance, home.write("in.eml", mail(account, head=head)), account=account)
    found = [(account, json.loads(details)["authenticated"]) for account, details in stored(home, "account, details")]
    assert found == [("mail", False), ("sales", True)]


def test_a_contact_keeps_its_first_name_and_its_latest_date_in_any_order(home, instance):
    senders = {2: "ada@example.com", 3: "Ada <Ada@example.com>", 1: "Eve <ada@example.com>"}
    mails = (ENVELOPE + mail(day, sender, head=f"Date: {day} Jan 2020 10:00 GMT\n") for day, sender in senders.items())
    take(instance, home.write("in.mbox", "\n".join(mails)))
    with instance.db.reading() as connection:
        (contact,) = connection.execute(contacts.select())
    assert (contact.address, contact.name, contact.last_at.day) == ("ada@example.com", "Ada", 3)
