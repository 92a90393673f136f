"""The home page's API: layouts, the cards' figures, why cards rise, and suggestions."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from stellwerk.features.dashboard.layouts import CARDS
from tests.support import campaigns, inbox, tampering, traffic
from tests.support.program import wait_until
from tests.support.scripted import Raw, call
from tests.support.traffic import DAY

HOME = "me/dashboard"
BARE = ["verification_queue", "tasks_today", "spending", "agent_health"]


def names(client, **preview):
    return [card["name"] for card in client.get(HOME, **preview)["cards"]]


def risen(client):
    return {
        card["name"]: " ".join(each["text"] for each in card["why"])
        for card in client.get(HOME)["cards"]
        if card["why"]
    }


def data(client, card):
    loaded = client.get(f"{HOME}/cards/{card}", size="large")
    assert loaded["error"] is None
    return loaded["data"]


@pytest.fixture
def now():
    return datetime.now(UTC)


def test_each_user_has_a_layout_of_their_own_which_goes_with_them(server, api):
    vic, ada = server.user("vic", "viewer"), server.user("ada", "admin")
    rule = vic.post(f"{HOME}/rules", {"cards": ["cost_by_step", "spending"]})
    vic.patch(f"{HOME}/cards/accuracy_trend", {"pinned": True, "size": "small"})
    assert names(vic) == ["accuracy_trend", "cost_by_step", "spending"] and names(ada) == BARE
    ada.delete(f"{HOME}/rules/{rule['id']}", status=404)
    assert (
        'Did you mean "Europe/Berlin"'
        in vic.put(f"{HOME}/options", {"timezone": "Berlin", "rising": True}, 422)["detail"]
    )
    vic.post(f"{HOME}/rules", {"cards": ["spending"], "weekdays": [7]}, 422)
    api.delete("users/vic")
    assert names(server.user("vic", "viewer")) == BARE


def test_a_token_without_a_user_has_the_default_and_no_layout(home, server):
    client = server.client(home.json("token", "create", "--role", "member")["token"])
    assert names(client) == BARE and all(data(client, card) is not None for card in CARDS)
    assert "no user" in client.post(f"{HOME}/rules", {"cards": ["spending"]}, 409)["detail"]


def test_the_cards_show_what_happened(home, model, smtp, server, api):
    home.append_settings(f'[mail]\naddress = "agents@example.com"\nsmtp_url = "{smtp.url}"')
    sent, _ = server.stage(model, {"to": ["a@gmail.com", "b@googlemail.com", "c@acme.example"]}, {"subject": "Two"})
    api.post(f"approvals/{sent}/approve")
    api.quiet()
    model.will(Raw(400))
    api.run()
    api.post("contacts", {"address": "Ada <ada@example.com>"})
    runs = api.get("runs")
    assert names(api) == [*BARE[:2], "channel_health", "agent_health", "delivery_rates", "recent_contacts"]
    assert [each["proposal"]["args"]["subject"] for each in data(api, "verification_queue")["items"]] == ["Two"]
    assert [(each["name"], each["sent"]) for each in data(api, "delivery_rates")["providers"]] == [
        ("Google", 2),
        ("acme.example", 1),
    ]
    assert [(each["kind"], each["status"]) for each in data(api, "channel_health")["channels"]] == [("smtp", "ok")]
    assert [data(api, "agent_health")[name] for name in ("runs", "failed")] == [len(runs), 1]
    assert data(api, "spending")["days"][-1]["usd"] == pytest.approx(sum(run["cost_usd"] for run in runs))
    assert [each["name"] for each in data(api, "recent_contacts")["contacts"]] == ["Ada"]


def test_a_card_that_fails_leaves_the_others_and_the_page(home, server, api):
    api.post(f"{HOME}/rules", {"cards": list(CARDS)})
    tampering.lose(home, "relations")
    assert [card for card in CARDS if api.get(f"{HOME}/cards/{card}")["error"]] == ["knowledge_graph"]
    page = server.owner.http.get("/dashboard/home")
    assert page.status_code == 200 and page.text.count("note bad") == 1 and "Nothing waits for a person" in page.text


def test_ordinary_days_raise_no_card_and_each_anomaly_says_why(home, api, now):
    traffic.fortnight(home, now)
    traffic.mail(home, now, "gmail.com", 400, bounced=4)
    traffic.messages(home, now, 24)
    traffic.cost(home, now, 0.75)
    assert risen(api) == {}
    traffic.mail(home, now, "hotmail.de", 6, bounced=3, failed=2)
    traffic.mail(home, now, "outlook.com", 4, bounced=1)
    assert risen(api) == {
        "delivery_rates": "6 of 12 mails to Microsoft did not arrive in 24 hours, against 1.0% elsewhere."
    }
    traffic.mail(home, now, "gmail.com", 90, bounced=42)
    traffic.messages(home, now, 70)
    traffic.cost(home, now, 6)
    why = risen(api)
    assert why["delivery_rates"].startswith("50 of 500 mails bounced in 24 hours: 10%, against 0.8%")
    assert why["queue_depth"] == "94 messages came in 24 hours. The usual is 20."
    assert why["spending"] == "Today has cost $6.00. The usual is $0.55."
    assert names(api)[:3] == ["delivery_rates", "spending", "queue_depth"] and names(api, time="12:00") == BARE
    api.put(f"{HOME}/options", {"timezone": None, "rising": False})
    assert names(api) == BARE


def test_an_inbox_that_falls_silent_is_an_anomaly_and_past_mail_is_none(home, api, now):
    traffic.fortnight(home, now)
    traffic.messages(home, now, 500, status="stored")
    assert risen(api) == {"queue_depth": "0 messages came in 24 hours. The usual is 20."}


def test_cards_rise_for_the_person_whom_it_concerns(home, model, server, api):
    (letter,) = inbox.Inbox(home, model).store(inbox.mail())
    ada, vic = server.user("ada", "member"), server.user("vic", "viewer")
    wait_until(lambda: api.get(f"inbox/{letter['id']}")["status"] == "drafted")
    api.post(f"inbox/{letter['id']}/assign", {"user": "ada"})
    for number in range(3):
        ada.post("contacts", {"address": f"c{number}@example.com"})
    assert risen(ada) == {
        "verification_queue": "1 decision waits for you.",
        "queue_depth": "1 open message is yours.",
        "recent_contacts": "You have worked on contacts in the last 24 hours.",
    }
    assert list(risen(api)) == ["verification_queue"] and risen(vic) == {}


def test_after_an_absence_a_card_tells_what_happened_meanwhile(home, model, api, now):
    home.rule("auto", "mail_send")
    api.run("Before")
    api.post(f"{HOME}/use", {"opened": None})
    assert risen(api) == {}
    home.sql("UPDATE runs SET started_at = ?", (now - DAY).isoformat())
    home.sql("UPDATE dashboards SET seen_at = ?", (now - timedelta(hours=9)).isoformat())
    model.will(call("mail_send", to=["ada@example.com"], subject="Hi", body="Hi."), "Sent.", Raw(400))
    _, failed = api.run(), api.run()
    api.post(f"{HOME}/use", {"opened": None})
    away = data(api, "while_you_were_away")
    assert names(api)[0] == "while_you_were_away" and away["runs"] == 2
    assert away["done_alone"] == [{"tool": "mail_send", "count": 1}]
    assert [each["id"] for each in away["failures"]] == [failed["id"]]


def opened(home, card, days, hour):
    for back in range(1, days + 1):
        at = (datetime.now(UTC) - DAY * back).replace(hour=hour(back), minute=0)
        home.sql("INSERT INTO card_openings (user_name, card, at) VALUES ('olga', ?, ?)", card, at.isoformat())


def test_a_habit_is_suggested_and_nothing_moves_until_it_is_accepted(home, api):
    api.put(f"{HOME}/options", {"timezone": "Asia/Tokyo", "rising": True})
    api.post(f"{HOME}/rules", {"cards": ["cost_by_step"], "roles": ["viewer"]})
    opened(home, "agent_health", 6, lambda _: 23)  # 08:00 in Tokyo
    opened(home, "verification_queue", 9, lambda _: 23)
    opened(home, "spending", 4, lambda _: 23)
    opened(home, "knowledge_graph", 5, lambda back: 4 + back % 2 * 7)
    first, pin = api.get(HOME)["suggestions"]
    assert first["text"] == "You opened “Agent health” on 6 of the last 14 mornings. Put it first from 05:00 to 12:00?"
    assert pin["text"].endswith("Pin it?") and names(api, time="08:00") == BARE
    api.post(f"{HOME}/suggestions/{first['id']}", {"accept": True})
    api.post(f"{HOME}/suggestions/{first['id']}", {"accept": True}, 404)
    api.post(f"{HOME}/suggestions/{pin['id']}", {"accept": False})
    assert names(api, time="08:00") == ["agent_health", *BARE[:3]] and names(api, time="12:00") == BARE
    assert names(api, time="08:00", role="viewer") == ["cost_by_step"] and api.get(HOME)["suggestions"] == []


def drawn(client, card, size):
    """The card's HTML on the home page."""
    client.patch(f"{HOME}/cards/{card}", {"size": size, "pinned": True})
    return client.http.get("/dashboard/home").text.partition(f'id="card-{card}"')[2].partition("</section>")[0]


def test_a_blocked_task_is_not_due(home, api):
    home.task("later", "status: backlog")
    home.task("send", "blocked_by: later")
    wait_until(lambda: len(api.get("tasks")) == 2)
    assert data(api, "tasks_today")["due"] == data(api, "queue_depth")["tasks_due"] == 0


def test_retries_to_one_address_are_not_its_providers_fault(home, api, now):
    traffic.mail(home, now, "gmail.com", 400, bounced=2)
    traffic.mail(home, now, "outlook.com", 0, failed=12, apart=False)
    assert risen(api) == {}
    traffic.mail(home, now, "outlook.com", 0, failed=12)
    assert risen(api)["delivery_rates"].startswith("12 of 12 mails to Microsoft")


def test_a_bounce_shows_that_an_unconfirmed_mail_has_left(home, api, now):
    traffic.mail(home, now, "example.org", 1)
    home.sql("UPDATE mailings SET status = 'unknown'")
    campaigns.receive(home, campaigns.bounce("<past@example.com>", "reader0@example.org"))
    rates = wait_until(lambda: (found := data(api, "delivery_rates"))["bounced"] and found)
    assert (rates["sent"], rates["failed"]) == (1, 0)


def test_outgoing_mail_fails_by_many_refusals_and_an_old_failure_raises_nothing(home, smtp, api, now):
    assert "1 not tried yet" in drawn(api, "channel_health", "small")
    traffic.mail(home, now - 3 * DAY, "example.org", 0, failed=10)
    assert data(api, "channel_health")["failing"] == 1 and risen(api) == {}
    home.sql("UPDATE mailings SET status = 'refused', at = ?", now.isoformat())
    assert data(api, "channel_health")["failing"] == 0
    home.sql("UPDATE mailings SET message_id = seq")
    assert risen(api) == {"channel_health": "Failing: Outgoing mail."}


def test_the_campaign_cards_say_in_each_size_what_is_not_going_out(home, smtp, server, api, now):
    home.append_settings(campaigns.CONSOLE)
    campaigns.subscribers(home, 3)
    begun, late = campaigns.approved(home, per_minute=1), now + 400 * DAY
    wait_until(lambda: api.get(f"campaigns/{begun['id']}")["sent"])
    api.post(f"campaigns/{begun['id']}/cancel")
    campaigns.proposed(home, "--at", late.isoformat())
    for size in ("small", "medium"):
        assert "Canceled" in drawn(api, "campaign_performance", size)
        assert all(each in drawn(api, "upcoming_campaigns", size) for each in ("Pending", f"{late:%Y-%m-%d}"))


def test_deciding_replies_is_work_on_the_inbox_whose_cards_tell_estimates_from_facts(home, model, server, api, now):
    inbox.Inbox(home, model).store(*inbox.senders(3))
    ada = server.user("ada", "member")
    for proposal in wait_until(lambda: len(found := api.get("approvals")) == 3 and found):
        ada.post(f"approvals/{proposal['id']}/reject", {})
    assert risen(ada) == {"queue_depth": "You have worked on the inbox in the last 24 hours."}

    metrics = json.dumps({"classification_accuracy": 0.5, "classification_accuracy_from": "corrections"})
    at = (now - 3 * DAY).isoformat()
    home.sql("INSERT INTO health_samples (at, metrics, breakers) VALUES (?, ?, '{}')", at, metrics)
    days = [(each["accuracy"], each["accuracy_from"]) for each in data(api, "accuracy_trend")["days"]]
    assert days[-4] == (0.5, "corrections") and days[-1] == (pytest.approx(0.95), "confidence")
    trend = drawn(api, "accuracy_trend", "medium")
    assert (trend.count("<rect"), trend.count('<rect class="pale"')) == (2, 1)

    home.sql("UPDATE letter_steps SET cost_usd = NULL WHERE run IS NOT NULL")
    assert "$" not in drawn(api, "cost_by_step", "medium")
