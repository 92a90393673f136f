"""Reports, alerts and what happens when a channel fails."""

import threading

import pytest

from tests.support.chat.bot import Bot
from tests.support.home import MAIL, effects
from tests.support.program import wait_until
from tests.support.scripted import Held, Raw, Reply, call
from tests.support.site import Answer


@pytest.fixture
def bot(home, telegram):
    return Bot(home, telegram)


def alerts(home):
    return {alert["kind"]: alert["text"] for alert in home.json("alerts", "list")}


def test_a_report_goes_to_a_room_or_a_user_and_an_empty_one_nowhere(home, model, bot, telegram):
    olga, team = bot.link("olga"), telegram.group()
    home.task("for-room", f"title: Prices *up*\ndeliver_to: 'Telegram: {team}'", "Room.")
    home.task("for-user", "deliver_to: user:Olga", "User.")
    home.task("empty", "deliver_to: user:olga", "Empty.")
    home.task("nowhere", "deliver_to: matrix:!a:b")
    model.otherwise = lambda request: "NOTHING_TO_REPORT" if "Empty." in str(request) else "All **well**."
    runs = {run["task"]: run for run in home.json("tick")}
    assert telegram.texts(team) == ["Prices *up*\n\nAll well."] and "for-user\n\nAll well." in telegram.texts(olga)
    assert [runs[id]["delivery"]["status"] for id in ("for-room", "for-user")] == ["executed"] * 2
    assert not runs["empty"]["delivery"] and len(bot.posts(kind="report")) == 2
    assert "matrix is not set up" in home.tasks()["nowhere"]["error"]


def test_chat_send_is_staged_unless_it_goes_back_into_the_conversation(home, model, bot, telegram):
    olga, team = bot.link("olga"), telegram.group()
    home.file("plan.txt", "The plan.")
    home.file("keys.txt", telegram.secret)
    sends = [{"attachments": "plan.txt"}, {"attachments": "keys.txt"}, {"to": "ada@example.com", "text": "Hi"}]
    sends.append({"to": f"telegram:{team}", "text": "Hi", "attachments": "plan.txt"})
    model.will(Reply(calls=[("file_read", {"path": "plan.txt"}), *(("chat_send", each) for each in sends)]))
    bot.ask("olga", olga, "Send it.")
    statuses = [status for _, status in effects(home.json("runs", "list")[0])]
    assert statuses == ["executed", "executed", "denied", "invalid", "staged"] and not telegram.messages(team)
    assert [each.file for each in telegram.messages(olga) if each.file] == [("plan.txt", b"The plan.")]
    home.file("plan.txt", "Another plan.")
    assert home.json("approvals", "approve", home.pending()["id"])["result"] == f"Sent to telegram:{team}."
    assert [(each.text, each.file) for each in telegram.messages(team)] == [
        ("Hi", None),
        ("", ("plan.txt", b"The plan.")),
    ]


def test_a_permanent_error_is_shown_and_not_retried(home, model, bot, telegram):
    olga = bot.link("olga")
    telegram.fail_sends(400)
    (alert,) = bot.ask("olga", olga, "Hello.")
    (run,), (post,) = home.json("runs", "list"), home.json("channel", "outbox")
    assert (run["status"], run["delivery"]["status"], post["status"]) == ("succeeded", "failed", "failed")
    assert "as arranged" in post["error"] and "did not arrive" in alert and bot.hear() == []
    assert "Done." not in telegram.texts(olga)
    home.run("channel", "resend", post["id"])
    home.run("channel", "resend", post["id"], status=1)
    bot.hear()
    assert telegram.texts(olga).count("Done.") == 1 and not alerts(home) and not home.json("channel", "outbox")


@pytest.mark.parametrize("status", [None, 502])
def test_what_may_have_arrived_is_not_sent_again_and_the_token_stays_in(home, model, bot, telegram, status):
    olga = bot.link("olga")
    model.will("One. " * 700 + "\n\n" + "Two. " * 700)
    telegram.fail_sends(status, after=True)
    telegram.say("olga", olga, "Hello.")
    told = home.run("tick")
    first, second, alert = telegram.texts(olga)[1:]
    assert (first[:4], second[:4]) == ("One.", "Two.") and "may or may not have arrived" in alert
    assert home.json("runs", "list")[0]["delivery"]["status"] == "unknown"
    assert telegram.secret.partition(":")[2].encode() not in home.stored_bytes() + (told.out + told.err).encode()


def test_a_rate_limit_only_delays(bot, telegram, home):
    olga = bot.link("olga")
    telegram.fail_sends(429)
    assert bot.ask("olga", olga, "Hello.") == ["Done."] and not alerts(home)


def test_a_kill_during_a_send_leaves_it_unknown(home, bot, telegram):
    olga, reached, answer = bot.link("olga"), threading.Event(), telegram.answer

    def never_answers(path, parameters):
        result = answer(path, parameters)
        if path.endswith("sendMessage"):
            reached.set()
            wait_until(lambda: not process.alive)
        return result

    telegram.answer = never_answers
    telegram.say("olga", olga, "Hello.")
    process = home.start("tick")
    assert reached.wait(30)
    process.kill()
    telegram.answer = answer
    bot.hear()
    assert telegram.texts(olga).count("Done.") == 1 and bot.posts(kind="answer")[0]["status"] == "unknown"


def test_a_kill_during_a_run_is_told_and_not_repeated(home, model, bot, telegram):
    olga = bot.link("olga")
    model.will(held := Held())
    telegram.say("olga", olga, "Hello.")
    process = home.start("tick")
    held.wait()
    process.kill()
    telegram.replay()
    assert bot.hear() == [] and "not repeated" in telegram.texts(olga)[1] and len(model.requests) == 1


def test_alerts_and_approvals_escalate_along_the_list_and_return(home, model, telegram, smtp, site):
    ops = telegram.group()
    chat = f'notify = ["telegram:{ops}", "apprise:phone", "boss@example.com"]\ndown_after = "1s"'
    bot = Bot(home, telegram, chat=f'{chat}\napprise.phone = "json://{site.host}/hook"')
    olga = bot.link("olga")
    site.pages["/hook"] = Answer({})
    home.task("report", f"deliver_to: telegram:{ops}")
    model.will("The report.")
    telegram.stop()
    id = home.call("mail_send", **MAIL)["proposal"]
    wait_until(lambda: bot.hear() is not None and len(site.asked) == 2)
    assert id in site.asked[0].json["message"] and "telegram has been down" in site.asked[1].json["message"]
    assert [each["status"] for each in home.json("channel", "list")][:2] == ["down", "ok"]
    assert "telegram" in home.run("doctor", status=1).out

    site.pages["/hook"] = Answer("Gone.", 500)
    model.otherwise = Raw(404)
    home.task("broken")
    wait_until(lambda: bot.hear() is not None and any("task broken" in mail.get_content() for mail in smtp.mails))
    assert set(map(tuple, smtp.recipients)) == {("boss@example.com",)}

    telegram.start()
    bot.hear()
    assert telegram.texts(ops)[0].endswith("The report.") and "works again" in " ".join(telegram.texts(ops))
    assert not any(id in text or "task broken" in text for text in telegram.texts(ops))
    assert not any("telegram has been down" in alert["text"] for alert in home.json("alerts", "list"))
    assert bot.ask("olga", olga, "/status")


def test_quiet_hours_hold_all_but_answers_and_the_digest_comes_once(home, model, telegram):
    bot = Bot(home, telegram, chat='quiet_hours = "10pm – 7:00"\ndigest = "7.30"')
    home.sql("INSERT INTO state VALUES ('chat:digest', '\"2099-01-01T07:30:00+00:00\"')")
    olga, night = bot.link("olga"), {"at": "2099-01-01T23:00Z"}
    home.task("report", "deliver_to: user:olga")
    for subject in ("Decided", "Open"):
        home.json(
            "tool", "call", "mail_send", f'{{"to": "a@example.com", "subject": "{subject}", "body": ""}}', **night
        )
    before = len(telegram.texts(olga))
    telegram.say("olga", olga, "Hello.")
    bot.hear(**night)
    assert telegram.texts(olga)[before:] == ["Done."]
    home.run("approvals", "reject", home.json("approvals", "list", **night)[-1]["id"], **night)
    bot.hear(at="2099-01-02T07:01Z")
    prompt, report = telegram.texts(olga)[before + 1 :]
    assert "Open" in prompt and report == "report\n\nDone."
    for time in ("07:31", "07:40"):
        bot.hear(at=f"2099-01-02T{time}Z")
    (digest,) = telegram.texts(olga)[before + 3 :]
    assert "2 runs cost $0.0004" in digest and "report: 1 run" in digest and "Waiting for you: 1 approval" in digest


def test_a_halt_holds_a_queued_report(home, bot, telegram):
    olga = bot.link("olga")
    home.task("report", "deliver_to: user:olga")
    home.sql("UPDATE channels SET failing = 'listen', down = true, failing_since = '2020-01-01T00:00:00+00:00'")
    telegram.stop()
    assert bot.hear()[0]["delivery"]["status"] == "pending"
    home.run("halt")
    telegram.start()
    bot.hear()
    assert "report\n\nDone." not in telegram.texts(olga)
    home.run("resume")
    bot.hear()
    assert telegram.texts(olga).count("report\n\nDone.") == 1


def test_up_takes_in_a_new_channel_and_other_processes_send_through_it(home, model, telegram):
    process = home.up()
    bot = Bot(home, telegram)
    bot.process = process
    wait_until(lambda: home.sql("SELECT 1 FROM channels WHERE position IS NOT NULL"))
    olga = bot.link("olga")
    home.rule("auto", "chat_send")
    assert home.call("chat_send", to="user:olga", text="From outside.")["result"] == f"Sent to telegram:{olga}."
    model.will(call("ping"), "Done.")
    assert "telegram works as" in home.run("doctor").out and home.json("tick") == []

    model.replies = [held := Held("The last answer.")]
    telegram.say("olga", olga, "Hello.")
    held.wait()
    process.signal(15)
    wait_until(lambda: "Waiting for 1" in process.err + process.out)
    held.release()
    assert process.wait().status == 0 and telegram.texts(olga)[1:] == ["From outside.", "The last answer."]
