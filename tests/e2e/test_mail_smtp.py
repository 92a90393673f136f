"""`mail_send` against a real SMTP server."""

from contextlib import closing

import pytest

from tests.support.home import MAIL
from tests.support.smtp import MailServer


@pytest.fixture(autouse=True)
def automatic(home):
    home.rule("auto", "mail_send")


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
def test_tls_checks_the_certificate_and_then_logs_in(home, scheme):
    with closing(MailServer(scheme, password="correct horse")) as server:
        home.append_settings(server.settings + 'username = "agents"\npassword = "correct horse"')
        assert "certificate" in home.call("mail_send", status=1, **MAIL)["result"]
        home.write("ca.pem", server.authority.cert_pem.bytes())
        home.append_settings('ca_file = "ca.pem"')
        assert home.call("mail_send", **MAIL)["status"] == "executed"
        assert len(server.mails) == 1


def test_starttls_never_falls_back_to_plain_text(home):
    with closing(MailServer()) as server:
        home.append_settings(server.settings.replace("smtp://", "smtp+starttls://"))
        assert home.call("mail_send", status=1, **MAIL)["status"] == "failed"
        assert server.mails == []


@pytest.mark.parametrize("subject", ["Grüße 👋 " * 12 + "!", "=?utf-8?q?a=0D=0ABcc:_eve@example.com?="])
def test_a_mail_arrives_as_it_was_written(home, smtp, subject):
    body = "Schöne Grüße\n.\n" + "long " * 400 + "end\n"
    home.call("mail_send", to=["ada@example.com", "bob@müller.example"], subject=subject, body=body)
    (mail,) = smtp.mails
    assert (mail["Subject"], mail["From"], mail["Bcc"]) == (subject, "agents@example.com", None)
    assert mail.get_content().replace("\r\n", "\n") == body
    assert smtp.recipients == [["ada@example.com", "bob@xn--mller-kva.example"]]


@pytest.mark.parametrize(
    "change", [{"subject": "Hi\r\nBcc: eve@example.com"}, {"to": ["eve@evil.example, ada@example.com"]}, {"to": []}]
)
def test_headers_cannot_be_smuggled_in(home, smtp, change):
    assert home.call("mail_send", status=1, **MAIL | change)["status"] == "invalid"
    assert smtp.mails == []


def test_if_one_recipient_is_refused_nobody_gets_the_mail(home, smtp):
    smtp.unknown_users.add("bob@example.com")
    failed = home.call("mail_send", status=1, **MAIL | {"to": ["ada@example.com", "bob@example.com"]})
    assert failed["status"] == "failed" and "No such user" in failed["result"] and smtp.mails == []


def test_a_send_without_confirmation_is_unknown_and_not_retried(home, smtp):
    smtp.then = "hang up"
    outcome = home.call("mail_send", status=1, **MAIL)
    assert outcome["status"] == home.json("approvals", "show", outcome["proposal"])["status"] == "unknown"
    assert len(smtp.mails) == 1
