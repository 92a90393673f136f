"""The register of outputs and its figures, through the installed program."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from stellwerk.app import toolsets
from stellwerk.toolkit import Produces, Toolset
from tests.support import tampering
from tests.support.chat.bot import Bot
from tests.support.home import MAIL
from tests.support.inbox import Inbox, mail
from tests.support.program import Process, wait_until
from tests.support.scripted import Raw, Reply, call
from tests.support.tallies import kept_and_recounted
from tests.support.team import cast, hire, launch
from tests.support.visuals import CHART, settled

NOTHING = "NOTHING_TO_REPORT"


@pytest.fixture(autouse=True)
def sums_equal_a_recount(home):
    yield
    kept, recounted = kept_and_recounted(home)
    assert kept == recounted


def made(run):
    return [(each["kind"], each["subject"], each["status"]) for each in run["outputs"]]


def standing(figures):
    return {
        name: figures[name] for name in ("runs", "results", "idle_runs", "waiting_runs", "failed_runs") if figures[name]
    }


def total(home, *args, **options):
    return standing(home.json("results", *args, **options)["total"])


def spent(home):
    return pytest.approx(home.sql("SELECT sum(cost_usd) FROM runs")[0][0])


def test_a_staged_call_counts_once_it_is_executed_and_for_the_run_that_proposed_it(home, model):
    model.will(call("mail_send", **MAIL), "Sent!", call("mail_send", **MAIL), "Sent!")
    first, second = home.json("run", "Mail."), home.json("run", "Mail again.")
    assert (made(first), made(second)) == ([("mail", MAIL["subject"], "pending")], [])
    assert total(home) == {"runs": 2, "waiting_runs": 2}
    home.run("approvals", "approve", home.pending()["id"], "--edit", '{"subject": "Better"}')
    home.run("tick")
    assert made(home.json("runs", "show", first["id"])) == [("mail", "Better", "made")]
    found = home.json("results")
    assert standing(found["total"]) == {"runs": 2, "results": 1, "idle_runs": 1}
    assert found["total"]["cost_per_result_usd"] == spent(home) and found["kinds"] == {"mail": 1}


def test_a_rejected_call_is_no_result_and_nor_is_the_talk_about_it(home, model):
    model.will(call("mail_send", **MAIL), "Sent!")
    home.run("run", "Mail.")
    home.run("approvals", "reject", home.pending()["id"])
    home.run("tick")
    assert total(home) == {"runs": 1, "idle_runs": 1} and home.json("results", "list") == []
    assert [each["kind"] for each in home.json("results", "list", "--status", "dropped")] == ["mail"]


def test_a_denied_call_is_no_result_whatever_the_model_says(home, model):
    home.rule("deny", "mail_send")
    model.will(call("mail_send", **MAIL), "Sent!")
    assert made(home.json("run", "Mail.")) == [] and total(home) == {"runs": 1, "idle_runs": 1}


def test_an_unknown_outcome_counts_when_a_person_has_confirmed_it(home, model, smtp):
    home.rule("auto", "mail_send")
    smtp.then = "hang up"
    model.will(call("mail_send", **MAIL))
    (effect,) = home.json("run", "Mail.")["effects"]
    assert effect["status"] == "unknown" and total(home) == {"runs": 1, "waiting_runs": 1}
    home.run("approvals", "resolve", effect["proposal"], "executed")
    found = home.json("results")["total"]
    assert standing(found) == {"runs": 1, "results": 1} and found["tool_errors"] == 0


def test_a_mostly_idle_schedule_gets_a_hint_once_there_are_enough_runs(home, model, request):
    start = datetime.now(UTC).replace(minute=0, second=1) - timedelta(hours=12)
    home.agent("assistant", "toolsets: [files, memory]\non_demand: [finance]")
    home.task("watch", "when: {cron: '0 * * * *'}\ndeliver_to: me@example.com")
    home.task("skipped", "when: {cron: '0 * * * *'}\nonly_if: {tool: file_list, when: 'false'}")
    model.will("Prices are up.", call("memory_store", text="Nothing new."), NOTHING, Raw(400))
    model.otherwise = NOTHING
    for hour in range(11):
        assert hour != 10 or home.json("results")["hints"] == []
        home.run("tick", at=(start + timedelta(hours=hour)).isoformat())
    found = home.json("results")
    (line,), (hint,) = found["tasks"], found["hints"]
    assert standing(line) == {"runs": 10, "results": 1, "idle_runs": 8, "failed_runs": 1} and line["idle_share"] == 0.8
    idle = home.sql("SELECT sum(cost_usd) FROM runs WHERE result = ?", NOTHING)[0][0]
    assert hint["text"].startswith(f"8 of 10 runs produced nothing, and cost ${idle:.4f}.")
    assert "only_if_changed or only_if" in hint["text"] and "watch is mostly idle" in home.run("results").out
    (report,) = home.json("results", "list")
    assert (report["kind"], report["subject"]) == ("report", "watch")
    assert home.json("runs", "show", report["run"])["result"] == "Prices are up."
    quoted = home.call("results_report")["result"]
    assert quoted["hints"] == [hint] and quoted["tasks"][0]["idle_share"] == 0.8 and quoted["data_as_of"]
    assert total(home, at=(start + timedelta(days=40)).isoformat()) == {}

    home.run("halt")
    server = request.getfixturevalue("server")
    for page in ("results", "tasks/watch"):
        assert hint["text"] in server.owner.send("GET", f"/dashboard/{page}").text
    server.owner.post("tasks/watch/cancel")
    assert server.owner.get("results")["hints"] == []


def test_an_answer_counts_where_it_was_asked_for(home, model):
    home.task("once")
    home.task("checked", "require_approval: true")
    home.task("hourly", "when: {every: 1h}")
    home.run("task", "run", "hourly")
    home.run("tick")
    home.run("task", "rehearse", "hourly")
    assert made(home.json("chat", "assistant", "-m", "Well?")) == [("answer", "Done.", "made")]
    assert {each["task"]: standing(each) for each in home.json("results")["tasks"]} == {
        None: {"runs": 1, "results": 1},
        "once": {"runs": 1, "results": 1},
        "checked": {"runs": 1, "waiting_runs": 1},
        "hourly": {"runs": 1, "idle_runs": 1},
    }
    home.run("task", "accept", "checked")
    assert total(home, "--task", "checked") == {"runs": 1, "results": 1}


def test_a_run_no_longer_waits_once_its_task_or_its_proposal_is_gone(home, model):
    files = {id: home.task(id, "require_approval: true") for id in ("canceled", "deleted", "edited")}
    home.run("tick")
    model.will(call("mail_send", **MAIL))
    home.run("run", "Mail.")
    assert total(home) == {"runs": 4, "waiting_runs": 4}
    home.run("task", "cancel", "canceled")
    files["deleted"].unlink()
    files["edited"].write_text(files["edited"].read_text().replace("in_review", "backlog"))
    for days in (8, 9):
        home.run("tick", at=(datetime.now(UTC) + timedelta(days)).isoformat())
    assert total(home) == {"runs": 4, "idle_runs": 4}


def test_a_fault_in_the_register_neither_fails_nor_repeats_an_effect(home, model):
    for table, event in (broken := {"outputs": "UPDATE", "tallies": "INSERT"}).items():
        tampering.refuse(home, event, table, "broken")
    model.will(call("file_write", path="a.md", content="A"), call("mail_send", **MAIL))
    assert home.json("run", "Go.")["effects"][0]["status"] == "executed"
    assert home.approve(home.pending())["status"] == "executed" and len(home.outbox()) == 1
    assert "may be incomplete" in home.run("alerts", "list").out
    for table in broken:
        tampering.without_triggers(home, table)
    home.run("tick")


def test_a_bad_declaration_is_refused_when_the_plugin_loads():
    for words in (["Booking"], ["answer"], ["booking", 1], [None]):
        with pytest.raises((TypeError, ValueError), match="Write"):
            Produces(*words)
    with pytest.raises(TypeError, match="Write"):
        Toolset("Books.").tool(produces="booking")


def test_a_subject_is_known_before_the_call_so_that_a_proposal_has_one():
    registry = toolsets()
    for tool in registry.tools(registry.public_names).values():
        names = re.findall(r"\{(\w+)\}", tool.produces.subject) if tool.produces else ()
        assert set(names) <= set(tool.schema.get("properties", ())), tool.name


def test_erased_words_and_later_secrets_leave_the_register(home, model):
    mails = [("mail_send", MAIL | {"subject": text}) for text in ("Ada is ill", "x " * 94 + "hunter2-hunter2 on")]
    model.will(Reply(calls=[("file_write", {"path": "ada-is-ill.md", "content": "A"}), *mails]))
    home.run("run", "Go.")
    home.run("audit", "erase", *(str(entry) for (entry,) in home.sql("SELECT entry FROM calls ORDER BY 1 LIMIT 2")))
    for proposal in home.json("approvals", "list"):
        home.approve(proposal)
    home.run("secret", "set", "key", stdin="hunter2-hunter2")
    listed = home.json("results", "list")
    assert [(each["subject"][-2:], each["ref"]) for each in listed] == [("x…", None), ("", None), ("", None)]
    assert total(home)["results"] == 3


def test_parts_reviews_and_follow_ups_belong_to_the_work_that_they_served(home, model):
    hire(home, "reviewer: critic")
    model.otherwise = cast(**launch("PASS"))
    home.task("launch", "agent: lead\ndeliver_to: me@example.com", "Launch the hinge.")
    home.run("tick")
    found = home.json("results")
    ((agent,), (task,)) = found["agents"], found["tasks"]
    assert (agent["agent"], task["task"], task["cost_usd"]) == ("lead", "launch", spent(home))
    assert standing(task) == {"runs": 1, "results": 2} and found["kinds"] == {"file": 1, "report": 1}
    (file,) = home.json("results", "list", "--task", "launch", "--kind", "File")
    assert file["agent"] == "writer"


def test_a_task_that_nobody_waits_for_is_a_result_and_then_a_work_of_its_own(home, model):
    home.agent("assistant", "toolsets: [tasks]")
    model.will(call("task_create", title="Call Ada"), call("task_create", title="Call Ada"))
    (output,) = home.json("run", "Plan.")["outputs"]
    assert (output["kind"], output["ref"]) == ("task", "call-ada")
    home.run("tick")
    assert {each["task"]: each["results"] for each in home.json("results")["tasks"]} == {None: 1, "call-ada": 1}


def test_unpriced_runs_are_not_free_and_earlier_ones_are_not_idle(home, model):
    model.will(call("mail_send", **MAIL))
    home.run("run", "From before.")
    for statement in ("UPDATE runs SET work = NULL", *(f"DELETE FROM {t}" for t in ("outputs", "tallied", "tallies"))):
        home.sql(statement)
    home.approve(home.pending())
    home.run("tick")
    assert total(home) == {}
    home.settings(model="")
    home.run("run", "Free?")
    found = home.json("results")["total"]
    assert (found["cost_usd"], found["cost_per_result_usd"], found["unpriced_runs"]) == (None, None, 1)
    assert "unpriced" in (shown := home.run("results").out) and "$" not in shown
    home.settings()
    priced = home.json("run", "Paid.")
    assert home.json("results")["total"]["cost_per_result_usd"] == priced["cost_usd"]


def test_undoing_leaves_what_cannot_be_taken_back(home, model):
    home.rule("auto", "mail_send")
    writes = [("file_write", {"path": path, "content": "A"}) for path in ("a.md", "b.md")]
    model.will(Reply(calls=[*writes, ("mail_send", MAIL)]))
    run = home.json("run", "Go.")
    home.file("b.md", "A person's words.")
    undone = home.json("runs", "undo", run["id"], status=1)
    assert [status for *_, status in made(undone)] == ["undone", "made", "made"] and total(home)["results"] == 2


def test_a_command_that_declares_nothing_is_an_action_unless_it_reads(home, model):
    for name, effect in {"look": "read", "act": "irreversible"}.items():
        home.append_settings(f'[commands.{name}]\nargv = ["echo", "{{x}}"]\nparameters.x = ["a"]\neffect = "{effect}"')
    home.rule("auto")
    home.agent("assistant", "toolsets: [commands]")
    model.will(call("command__look", x="a"), call("command__act", x="a"))
    (output,) = home.json("run", "Go.")["outputs"]
    assert (output["kind"], output["tool"], output["subject"]) == ("action", "command__act", "a")


def test_a_chat_message_counts_only_if_it_arrives(home, model, telegram):
    bot = Bot(home, telegram)
    olga = bot.link("olga")
    telegram.fail_sends(400)
    home.task("prices", "deliver_to: user:olga")
    home.run("tick")
    assert total(home, "--task", "prices")["runs"] == 1 and home.json("results", "list") == []
    home.run("channel", "resend", home.json("channel", "outbox")[0]["id"])
    bot.hear()
    assert total(home) == {"runs": 1, "results": 1}
    telegram.fail_sends(400)
    bot.ask("olga", olga, "Hello.")
    assert [each["kind"] for each in home.json("results", "list")] == ["report"]


def test_a_reply_of_the_inbox_is_one_result_and_sorting_spam_is_no_idle_run(home, model):
    Inbox(home, model).take(mail(), mail("Win [spam 0.99]", sender="eve@example.org"))
    assert total(home) == {"runs": 1, "waiting_runs": 1}
    home.approve(home.pending())
    found = home.json("results")
    assert (found["kinds"], found["total"]["runs"], found["total"]["cost_usd"]) == ({"reply": 1}, 1, spent(home))


def test_the_api_and_the_pages_lead_to_each_thing_and_keep_private_words_out(home, model, server):
    home.run("secret", "set", "key", stdin="hunter2-hunter2")
    home.run("research", "start", "Why hinges?", "--budget", "0", "--no-web")
    api = server.owner
    model.will(call("file_write", path="common/<b> & #1.md", content="A"), "Done.", "x" * 190 + " hunter2-hunter2 on")
    wrote, answered = api.run(), api.run()
    assert "hunter" not in answered["outputs"][0]["subject"] and len(answered["outputs"][0]["subject"]) <= 200
    model.will(CHART, "Three days [1].", "The merger is on.")
    visual = settled(api, api.post("visuals", {"description": "Bars", "dataset_name": "agent_health"}, status=201))
    api.post("knowledge", {"name": "Shipping takes three days."})
    api.post("ask", {"question": "How many days does shipping take?"})
    room = api.post("conversations", {"name": "board", "private": True})
    api.post(f"conversations/{room['id']}/messages", {"text": "@assistant Is it on?"}, 201)
    wait_until(lambda: api.get("results")["total"]["results"] == 6)

    viewer = server.client(token := server.token("viewer"))
    listed = [each for page in viewer.pages("results/outputs", limit=4) for each in page]
    assert [each["kind"] for each in listed] == ["answer", "answer", "visual", "answer", "file", "study"]
    page = api.send("GET", "/dashboard/results").text
    assert "merger" not in page + json.dumps(listed) and "<b> &" not in page
    file = "/dashboard/files/common?path=%3Cb%3E+%26+%231.md"
    for link in (file, f"/dashboard/visuals/{visual['id']}", f"/dashboard/research/{listed[-1]['ref']}"):
        assert f'href="{link}"' in page and api.send("GET", link).status_code == 200
    assert file in api.send("GET", f"/dashboard/runs/{wrote['id']}").text
    for command in (["results"], ["results", "list", "--kind", "file"]):
        remote = Process([*command, "--url", server.url, "--token", token, "--json"]).wait()
        assert remote.json == home.json(*command)
    viewer.get("results", status=404, task="nowhere")
    viewer.get("results", status=422, days=0)
    assert "assistant" in home.run("results", "--agent", "asistant", status=2).err
