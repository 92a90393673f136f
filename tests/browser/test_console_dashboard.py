"""The home page, and the editor of its layout."""

import json
import re

import pytest
from playwright.sync_api import expect

from stellwerk.features.dashboard.layouts import CARDS
from tests.support import tampering
from tests.support.api import AS_THE_CONSOLE, PASSWORD
from tests.support.home import MAIL
from tests.support.program import wait_until

DEFAULT = ["Verification queue", "Tasks today", "Spending", "Agent health"]


def titles(page):
    return expect(page.locator("#cards > section > header > h2"))


def send(console, method, route, body):
    reply = console.page.request.fetch(
        f"{console.url}/api/v1/{route}", method=method, data=body, headers=AS_THE_CONSOLE
    )
    assert reply.ok, reply.text()
    return reply


def restart(console, at):
    console.page.goto("about:blank")
    console.server.stop()
    console.server = console.home.up(at=at)
    console.url = json.loads(console.server.out)["url"]


def add_rule(page, name, cards, *ticked, **fields):
    page.get_by_role("link", name="Add a rule").click()
    dialog = page.locator("#dialog")
    for key, value in ({"name": name} | fields).items():
        dialog.locator(f"[name={key}]").fill(value)
    for label in DEFAULT:
        dialog.get_by_role("checkbox", name=label).uncheck()
    for label in (*ticked, *cards):
        dialog.get_by_role("checkbox", name=label, exact=True).check()
    return dialog


def save(dialog, name):
    dialog.get_by_role("button", name="Save").click()
    expect(dialog.page.locator("#rules")).to_contain_text(name)


@pytest.mark.timeout(300)
def test_rules_made_in_the_editor_apply_by_the_users_clock_and_role(home, console):
    console.open()
    owner = send(console, "POST", "tokens", {"role": "owner"}).json()["token"]
    invitation = send(console, "POST", "invitations", {"name": "ada"}).json()["url"]
    console.page.goto("about:blank")
    console.page.context.clear_cookies()
    console.page.request.post(invitation, form={"password": PASSWORD})
    page = console.open("home/layout")
    page.get_by_label("Your time zone").fill("America/New_York")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#toasts")).to_contain_text("Saved")
    night = add_rule(page, "Saturday night", ["Queue depth", "Cost by step"], "Sat", start="22:00", end="06:00")
    night.get_by_role("button", name="Move Cost by step up").click()
    assert console.flaws() == []
    save(night, "Saturday night")
    save(add_rule(page, "Viewing", ["Spending"], "Viewer", start="00:00", end="00:00"), "Viewing")
    page.get_by_role("button", name="Pin Recent contacts").click()
    page.get_by_label("Size of Cost by step").select_option("large")

    page.get_by_label("Weekday").select_option("Sunday")
    page.get_by_label("Time", exact=True).fill("05:00")
    expect(page.locator("#winner")).to_contain_text("On Sunday at 05:00, Saturday night applies")
    expect(page.locator(".sketch li")).to_have_text(["Recent contacts", "Cost by step", "Queue depth"])
    expect(page.locator(".sketch .is-large")).to_have_text("Cost by step")
    page.locator("[data-weekday='3']").click()
    expect(page.locator("#winner")).to_contain_text("On Wednesday")
    page.get_by_label("Role").select_option("viewer")
    expect(page.locator("#winner")).to_contain_text("Viewing applies")
    assert console.flaws() == []

    for at, shown in [
        ("2026-01-03T22:30:00+00:00", DEFAULT),  # in New York, Saturday afternoon
        ("2026-01-04T10:30:00+00:00", ["Cost by step", "Queue depth"]),  # and 05:30 on Sunday
        ("2026-01-04T11:00:00+00:00", DEFAULT),
    ]:
        restart(console, at)
        titles(console.open("home")).to_have_text(["Recent contacts", *shown])
    as_owner = {"Authorization": f"Bearer {owner}"}
    assert page.request.patch(f"{console.url}/api/v1/users/ada", data={"role": "viewer"}, headers=as_owner).ok
    titles(page).to_have_text(["Recent contacts", "Spending"])


def test_cards_are_live_rise_with_a_reason_and_fail_alone(home, console):
    page = console.open("home")
    titles(page).to_have_text(DEFAULT)
    home.call("mail_send", **MAIL | {"subject": "<b>Report</b>"})
    expect(page.locator("#card-verification_queue")).to_contain_text("Send a mail · <b>Report</b>")
    expect(page.locator("[data-why]")).to_have_text("1 decision waits for you.")
    page.get_by_role("link", name="Knowledge graph").click()
    page.get_by_role("button", name="Pin to my home page").click()
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()
    assert wait_until(lambda: home.sql("SELECT card FROM card_openings")) == [("knowledge_graph",)]
    send(console, "POST", "me/dashboard/rules", {"cards": list(CARDS)})
    for size in ("small", "large"):
        for card in CARDS:
            send(console, "PATCH", f"me/dashboard/cards/{card}", {"size": size})
        expect(console.open("home").locator(f".tile.is-{size}")).to_have_count(len(CARDS))
        assert page.locator(".note.bad").count() == 0 and console.flaws() == []
    tampering.lose(home, "relations")
    home.run("contact", "add", "Ada <ada@example.com>")
    expect(page.locator("#card-knowledge_graph .note.bad")).to_be_visible()
    expect(page.locator("#card-recent_contacts")).to_contain_text("Ada")


def test_an_order_that_is_not_saved_yet_outlasts_a_live_change_and_a_stray_click(home, console):
    page = console.open("home/rules/new")
    page.get_by_role("button", name="Move Tasks today up").click()
    home.call("mail_send", **MAIL)
    expect(page).to_have_title(re.compile(r"^\(1\)"))
    expect(page.locator(".ordered li").first).to_contain_text("Tasks today")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Rule 1").click()
    page.get_by_role("button", name="Move Spending up").click()
    page.mouse.click(1, 1)
    save(page.locator("#dialog"), "Rule 1")
    expect(page.locator("#dialog")).to_be_hidden()
    (rule,) = send(console, "GET", "me/dashboard/layout", None).json()["rules"]
    assert rule["cards"][:3] == ["tasks_today", "spending", "verification_queue"]
