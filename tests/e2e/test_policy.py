"""Conditions, reloading, replay and suggestions."""

import tomlkit

from tests.support.home import MAIL, effects
from tests.support.program import wait_until
from tests.support.scripted import Reply, call

OUTSIDER = MAIL | {"to": ["ada@example.com", "eve@evil.example"]}


def test_a_condition_on_arguments_decides_and_the_rule_is_on_record(home):
    home.rule("deny", "file_delete")
    home.rule("auto", "mail_send", when='args.to.all(a, a.endsWith("@example.com")) && args.attachments == []')
    assert home.call("mail_send", **MAIL)["status"] == "executed"
    assert home.call("mail_send", **OUTSIDER)["status"] == "staged"
    rules = [entry["detail"]["rule"] for entry in home.json("audit", "list") if entry["kind"] == "tool.call"]
    assert rules == ["policy rule 2", "default for irreversible calls"]


def test_a_condition_sees_the_agent_the_task_and_the_taint(home, model):
    home.rule("deny", "file_write", when='agent == "assistant" && task == "job" && tainted')
    home.file("page.txt", "outside")
    home.task("job")
    steps = [call("file_write", path="a", content="1"), call("file_read", path="page.txt")]
    model.will(*steps, call("file_write", path="a", content="2"), "Done.", steps[1], steps[0])
    assert [status for _, status in effects(home.json("tick")[0])] == ["executed", "executed", "denied"]
    assert effects(home.json("run", "go"))[-1] == ("file_write", "executed")


def test_a_condition_that_cannot_be_evaluated_never_allows(home):
    home.rule("auto", "mail_send", when="args.missing == 1")
    home.rule("approve", "file_write", when="args.path")
    home.rule("deny", "file_list", when="args.path > 1")
    assert home.call("mail_send", **MAIL)["decision"] == "approve"
    assert home.call("file_write", path="a", content="x")["decision"] == "approve"
    assert "could not be evaluated" in home.call("file_list", status=1)["rule"]


def test_no_spelling_of_a_path_slips_past_a_rule(home, model):
    home.rule("deny", "file_read", when='args.path.startsWith("private/")')
    (home.workspace / "link").symlink_to(home.file("private/plan.txt", "x"))
    paths = ["./private/plan.txt", "a/../private/plan.txt", "private\\plan.txt", "link"]
    model.will(Reply(calls=[("file_read", {"path": path}) for path in paths]))
    assert effects(home.json("run", "go")) == [("file_read", "denied")] * 4


def test_settings_reload_and_a_broken_edit_keeps_the_last_good_ones(home, model):
    model.otherwise = lambda request: "Done." if len(request["messages"]) > 2 else call("file_list")
    home.up()
    home.rule("deny", "file_list")
    home.task("first")
    wait_until(lambda: len(model.requests) == 2)
    good = (home.root / "stellwerk.toml").read_text()

    home.write("stellwerk.toml", good.replace('"deny"', '"auto'))
    home.task("second")
    wait_until(lambda: len(model.requests) == 4)

    assert "Denied" in model.results(1)[0] and "Denied" in model.results(3)[0]
    ((text,),) = home.sql("SELECT text FROM alerts WHERE closed_at IS NULL")
    assert "stellwerk.toml, line" in text and "last good settings" in text
    home.write("stellwerk.toml", good)
    wait_until(lambda: home.json("alerts", "list") == [])


def test_a_rule_that_names_no_tool_raises_an_alert(home):
    home.rule("deny", "file-delete")
    assert 'Did you mean "file_delete"?' in home.run("tick").err


def test_replay_shows_what_todays_rules_would_have_decided(home):
    home.run("tool", "call", "file_list", at="2026-01-01T00:00Z")
    for mail in (MAIL, OUTSIDER):
        home.call("mail_send", **mail)
    home.call("file_list")
    home.rule("auto", "mail_send", when="args.to.size() == 1")
    home.rule("deny", "file_*", when='args.path == "."')
    before = home.json("audit", "verify")

    replayed = home.json("policy", "replay", "--days", "7")

    assert [(each["tool"], each["was"], each["would_be"]) for each in replayed] == [
        ("mail_send", "approve", "auto"),
        ("mail_send", "approve", "approve"),
        ("file_list", "auto", "deny"),
    ]
    assert home.json("audit", "verify") == before and home.outbox() == []


def test_a_suggested_rule_allows_what_was_approved_and_no_more(home):
    for number in range(3):
        assert home.json("policy", "suggest") == []
        home.run("approvals", "approve", home.call("mail_send", **MAIL | {"body": str(number)})["proposal"])
    printed = home.run("policy", "suggest").out
    assert len(tomlkit.parse(printed)["policy"]) == 1

    home.append_settings(printed)

    home.file("a.txt", "x")
    assert home.call("mail_send", **MAIL)["status"] == "executed"
    assert home.call("mail_send", **OUTSIDER)["status"] == "staged"
    assert home.call("mail_send", **MAIL, attachments=["a.txt"])["status"] == "staged"
    assert home.json("policy", "suggest") == []
