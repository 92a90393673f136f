"""Deciding in the console."""

from playwright.sync_api import expect

from tests.support.home import MAIL, effects
from tests.support.program import wait_until
from tests.support.scripted import call


def test_a_proposal_from_another_process_appears_and_one_tap_sends_it(home, smtp, console):
    page = console.open("approvals")
    home.file("report.txt", "Figures.")
    home.call("mail_send", **MAIL, attachments=["report.txt"])
    expect(page.locator(".mail")).to_contain_text("All is well.")
    home.file("report.txt", "Changed since.")
    with page.expect_download() as download:
        page.get_by_role("link", name="report.txt").click()
    assert download.value.path().read_text() == "Figures."
    console.decide(page.get_by_role("button", name="Approve", exact=True))
    expect(page.locator(".empty")).to_be_visible()
    assert [mail["Subject"] for mail in smtp.mails] == ["Report"]
    assert home.json("approvals", "list", "--all")[0]["decided_by"] == f"user:{home.json('user', 'list')[0]['name']}"


def test_hidden_characters_are_spelled_out_and_markup_stays_text(home, console):
    body = "Pay\u202eevil\u200b now\U000e0041\u00ad <img src=x onerror=alert(1)> **bold** ❤️"
    home.call("mail_send", **MAIL | {"body": body})
    page = console.open("approvals")
    expect(page.locator(".mail mark")).to_have_text(["U+202E", "U+200B", "U+E0041", "U+00AD"])
    expect(page.locator(".mail")).to_contain_text("<img src=x onerror=alert(1)> **bold** ❤️")


def test_edit_and_approve_sends_the_edited_mail_and_typing_survives_updates(home, console):
    home.call("mail_send", **MAIL)
    page = console.open("approvals")
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Subject").fill("Better")
    home.call("mail_send", **MAIL | {"subject": "Another"})
    expect(page.locator(".ask")).to_have_count(2)
    assert console.flaws() == []
    page.get_by_role("button", name="Approve with these changes").click()
    expect(page.locator(".ask")).to_have_count(1)
    assert [(mail["Subject"], mail.get_content().strip()) for mail in home.outbox()] == [("Better", "All is well.")]


def test_a_file_change_is_a_diff_and_a_rejection_tells_the_agent_why(home, model, console):
    home.rule("approve", "file_edit")
    home.file("prices.txt", "Bolt 1\nNut 2\n")
    model.will(call("file_edit", path="prices.txt", old="Nut 2", new="Nut 3"))
    home.task("raise")
    page = console.open("approvals")
    expect(page.locator(".diff del")).to_have_text("Nut 2")
    expect(page.locator(".diff ins")).to_have_text("Nut 3")
    page.keyboard.type("jr")
    page.get_by_role("dialog").get_by_label("Reason").fill("Not before May")
    page.keyboard.press("Control+Enter")
    wait_until(lambda: any("Not before May" in prompt for prompt in model.prompts()))
    assert (home.workspace / "prices.txt").read_text() == "Bolt 1\nNut 2\n"


def test_bulk_decides_only_what_is_selected_and_a_long_mail_has_to_be_opened(home, console):
    for subject in "ABC":
        home.call("mail_send", **MAIL | {"subject": subject})
    home.call("mail_send", **MAIL | {"body": "Long. " * 1000 + "The catch."})
    page = console.open("approvals")
    expect(page.get_by_role("checkbox")).to_have_count(3)
    for number in (0, 2):
        page.get_by_role("checkbox").nth(number).check()
    page.get_by_role("button", name="Approve selected").click()
    expect(page.locator(".ask")).to_have_count(2)
    assert sorted(mail["Subject"] for mail in home.outbox()) == ["A", "C"]
    page.get_by_role("link", name="Read all of it").click()
    expect(page.locator(".mail")).to_contain_text("The catch.")


def test_a_card_that_has_just_moved_ignores_a_click(home, console):
    first = home.call("mail_send", **MAIL)["proposal"]
    home.call("mail_send", **MAIL | {"subject": "Unread"})
    page = console.open("approvals")
    page.evaluate("""() => new MutationObserver((_, observer) => {
        if (document.querySelectorAll(".ask").length > 1) return;
        observer.disconnect();
        document.querySelector(".ask button").click();
        window.sent = document.querySelector(".ask form").hasAttribute("aria-busy");
    }).observe(document.body, {subtree: true, childList: true})""")
    home.run("approvals", "reject", first)
    expect(page.locator(".ask")).to_have_count(1)
    assert page.evaluate("window.sent") is False


def test_always_allow_saves_a_grant_so_that_the_next_run_asks_nothing(home, model, console):
    home.file("news.txt", "News.")
    home.task("digest", "when: {cron: 0 7,19 * * *}  # twice a day")
    model.will(call("file_read", path="news.txt"), call("mail_send", **MAIL))
    home.run("task", "run", "digest")
    page = console.open("approvals")
    expect(page.locator(".why")).to_contain_text("tainted by file_read news.txt")
    page.get_by_role("link", name="Always allow").click()
    expect(page.get_by_role("dialog")).to_contain_text("this very call would have run without asking")
    page.get_by_role("button", name="Save and approve").click()
    wait_until(lambda: [task["status"] for id, task in home.tasks().items() if id != "digest"] == ["done"])
    model.will(call("file_read", path="news.txt"), call("mail_send", **MAIL | {"body": "More news."}))
    console.open("tasks/digest").get_by_role("button", name="Run now").click()
    expect(page.locator("#runs .badge")).to_have_text(["Succeeded"] * 2)
    assert effects(home.json("runs", "list")[0]) == [("file_read", "executed"), ("mail_send", "executed")]
    assert "# twice a day" in (home.root / "tasks/digest.md").read_text()


def test_always_allow_names_the_rule_that_would_still_hold_the_call_back(home, console):
    home.rule("approve", "mail_*")
    home.call("mail_send", **MAIL)
    page = console.open("approvals")
    page.get_by_role("link", name="Always allow").click()
    expect(page.get_by_role("dialog")).to_contain_text("still be held back by: policy rule 1")
    expect(page.get_by_role("button", name="Only save")).to_have_count(0)


def test_questions_and_reviews_wait_in_the_same_list(home, console):
    home.task("colour", "title: Which colour?\ntype: human_input")
    home.task("draft", "title: Draft it\nrequire_approval: true")
    page = console.open("approvals")
    page.get_by_label("Your answer").fill("Green")
    console.decide(page.get_by_role("button", name="Accept result"))
    expect(page.locator(".ask")).to_have_count(1)
    console.decide(page.get_by_role("button", name="Send answer"))
    expect(page.locator(".empty")).to_be_visible()
    assert [(task["status"], task["result"]) for task in home.tasks().values()] == [
        ("done", "Green"),
        ("done", "Done."),
    ]
