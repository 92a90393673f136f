"""A context stays inside its window, and nothing is lost on the way."""

import asyncio
import json
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.engine import compaction
from stellwerk.engine.runs import Order
from tests.support.home import MAIL, effects
from tests.support.scripted import Held, Raw, Reply, ScriptedModel, call
from tests.support.window import TOO_LONG, Window, kind, once, talk

SMALL = "input_price = 1.0\noutput_price = 10.0\ncontext_tokens = 3000\nmax_output_tokens = 300"


@pytest.fixture
def window(home, model):
    home.settings(f'[models.cheap]\nmodel = "openai:small"\nbase_url = "{model.url}"\n{SMALL}', SMALL)
    home.agent("assistant", "toolsets: [memory, mail]")
    model.otherwise = Window(3000)
    return model.otherwise


def work(model):
    return [request for request in model.requests if kind(request) == "work"]


@pytest.mark.parametrize("bytes_per_token", [4, 2.2])
def test_compaction_comes_before_the_overflow_and_the_archive_stays_searchable(home, model, window, bytes_per_token):
    window.bytes_per_token = bytes_per_token
    talk(home, range(40))
    assert all(run["status"] == "succeeded" for run in home.json("runs", "list")) and len(work(model)) == 40
    assert {request["model"] for request in model.requests if kind(request) == "summary"} == {"small"}
    last = json.dumps(work(model)[-1])
    assert last.count("THE GIST") == 1 and "parcel39" in last and "parcel0." not in last
    assert len({json.dumps([request["messages"][0], request["tools"]]) for request in work(model)}) == 1
    summaries = [run for run in home.json("runs", "list", "--all") if run["purpose"] == "compaction"]
    assert summaries and all(run["parent_run"] for run in summaries)
    assert "Turn 0 is about parcel0" in home.json("history", "search", "parcel0")[0]["text"]


def test_the_flush_comes_first_can_only_store_and_keeps_a_persons_sentence_clean(home, model, window):
    home.agent("assistant", "toolsets: [files, memory, mail]")
    home.file("page.txt", "Outside text.")
    model.will(call("file_read", path="page.txt"))
    home.run("chat", "assistant", "-m", "Read it. My size is 44.")
    numbers = count()
    calls = [("memory_store", {"text": "My size is 44."}), ("mail_send", MAIL)]
    window.flush = lambda _: Reply(
        calls=[*calls[: 2 * (not (n := next(numbers)))], ("memory_store", {"text": f"Guess {n}"})]
    )
    talk(home, range(18))
    assert [each for each in window.kinds if each != "work"][:6] == ["flush"] * 5 + ["summary"]
    flush = next(request for request in model.requests if kind(request) == "flush")
    assert [tool["function"]["name"] for tool in flush["tools"]] == ["memory_store"]
    assert [each["text"] for each in home.json("memory", "list") if not each["tainted"]] == ["My size is 44."]
    assert home.json("approvals", "list") == [] and home.json("alerts", "list") == []

    home.rule("auto", "mail_send")
    model.will(call("mail_send", **MAIL))
    run = home.json("chat", "assistant", "-m", "Mail it.")
    assert run["tainted"] and effects(run) == [("mail_send", "staged")]
    assert "Outside text" not in json.dumps(work(model)[-1]) and "<untrusted_content>\\nTHE GIST" in json.dumps(
        work(model)[-1]
    )


def test_if_summarising_fails_nothing_is_lost_and_the_flush_is_not_repeated(home, model, window):
    window.summary, window.size = Raw(400), 100_000
    talk(home, range(30))
    assert window.kinds.count("flush") == 1 and window.kinds.count("summary") > 1
    assert all(f"parcel{number}." in json.dumps(work(model)[-1]) for number in range(30))
    assert [alert["kind"] for alert in home.json("alerts", "list")] == ["compaction"]
    window.summary = "THE GIST"
    talk(home, [30])
    assert "THE GIST" in json.dumps(work(model)[-1]) and home.json("alerts", "list") == []


def test_a_flush_that_hangs_is_given_up(home, model, window):
    home.append_settings('[limits]\nmax_flush_time = "1s"')
    window.flush = Held()
    talk(home, range(25))
    window.flush.release()
    assert "max_run_time" in {run["reason"] for run in home.json("runs", "list", "--all") if run["purpose"] == "flush"}
    assert "THE GIST" in json.dumps(work(model)[-1])


def test_an_overflow_that_the_provider_reports_is_compacted_once_more(home, model):
    home.agent("assistant", "toolsets: mail")
    home.settings(model="input_price = 1.0\noutput_price = 10.0\nmax_output_tokens = 100")
    model.otherwise = window = Window(1500)
    talk(home, range(25))
    assert window.refused and {run["status"] for run in home.json("runs", "list")} == {"succeeded"}
    window.size, before = 10, len(model.requests)
    assert home.json("chat", "assistant", "-m", "Hello", status=1)["reason"] == "context_overflow"
    assert len(model.requests) - before < 8


def test_a_long_run_keeps_its_prompt_and_shares_its_budget_with_the_summaries(home, model, window):
    home.agent("assistant", "toolsets: files")
    for number in range(12):
        home.file(f"{number}.txt", f"File {number}. " * 250)
    numbers = count()
    window.work = lambda _: call("file_read", path=f"{n}.txt") if (n := next(numbers) % 13) < 12 else "Read."
    run = home.json("run", "Read all twelve files, word for word.")
    assert "THE GIST" in model.prompts()[-1] and "Read all twelve files" in model.prompts()[-1] and not window.refused
    assert run["prompt_parts"]["results"] > run["prompt_parts"]["summary"] > 0
    assert sum(run["prompt_parts"].values()) == pytest.approx(run["input_tokens"], abs=50)

    home.append_settings(f"[budget]\nrun_usd = {(limit := run['cost_usd'] + 0.002)}")
    run = home.json("run", "Again.", status=1)
    assert (
        sum(each["cost_usd"] for each in home.json("runs", "list", "--all") if each["root_run"] == run["id"]) <= limit
    )


def test_a_reset_drops_the_summary(home, model, window):
    window.flush = once("memory_store", text="Nothing to do with it")
    talk(home, range(25))
    home.run("chat", "assistant", "--reset", "-m", "Hello")
    assert "THE GIST" in json.dumps(work(model)[-2]) and "THE GIST" not in json.dumps(work(model)[-1])


@settings(max_examples=4, suppress_health_check=list(HealthCheck))
@example([[3], [], [3, 1]])
@given(st.lists(st.lists(st.integers(1, 3), max_size=2), min_size=1, max_size=3))
def test_no_cut_at_any_position_parts_a_call_from_its_result(homes, turns):
    """Turns have steps, and steps parallel calls. The server refuses an orphan, which would fail the run."""
    with tempfile.TemporaryDirectory() as folder, closing(ScriptedModel()) as model, asyncio.Runner() as loop:
        home = homes(Path(folder).resolve(), model.url)
        home.file("a.txt", "Text.")
        with closing(App(Home(home.root))) as app, pytest.MonkeyPatch.context() as patch:
            places = sum(2 + len(steps) for steps in turns)
            for place in range(1, places):
                patch.setattr(
                    compaction, "choose_cut", lambda entries, room, place=place: compaction.cuts(entries)[place]
                )
                for number, steps in enumerate([*turns, []]):
                    calls = [
                        [("file_read", {"path": "a.txt", "offset": step}) for _ in range(n)]
                        for step, n in enumerate(steps)
                    ]
                    model.will(
                        *(Reply(calls=each) for each in calls),
                        *[TOO_LONG, "GIST"] * (number == len(turns) - 1),
                        "Done.",
                    )
                    loop.run(app.runner.run(Order(app.instance.agent(None), f"Turn {number}", "user:ada", f"@{place}")))
                    if (
                        number >= len(turns) - 1
                    ):  # right after the cut, and when the next turn reads it from the journal
                        roles, text = (
                            [each["role"] for each in model.requests[-1]["messages"]],
                            json.dumps(model.requests[-1]),
                        )
                        assert roles[:2] == ["system", "user"] and roles.count("system") == 1
                        assert text.count("GIST") == text.count(f"Turn {number}") == 1
            loop.run(app.instance.http.close())
        assert home.sql("SELECT DISTINCT status FROM runs") == [("succeeded",)]
        assert home.sql("SELECT count(*) FROM history WHERE role = 'summary'") == [(places - 1,)]


def test_canceling_a_run_ends_its_flush_and_undo_covers_that_too(home, model, window):
    held = Held(call("memory_store", text="Too late"))
    replies = iter([call("memory_store", text="In time"), held])
    window.flush = lambda request: reply(request) if (reply := next(replies)) is held else reply
    chat = home.start("chat", "assistant", stdin="Some more words here. " * 200 + "\n" + "And more words. " * 200)
    held.wait()
    parent = home.json("runs", "list")[0]["id"]
    home.run("runs", "cancel", parent)
    held.release()
    chat.wait()
    assert [each["text"] for each in home.json("memory", "list")] == ["In time"] and "summary" not in window.kinds
    home.run("runs", "undo", parent)
    assert home.json("memory", "list") == []


def test_a_home_whose_only_model_has_another_name_compacts_and_a_failed_flush_is_told(home, model, window):
    home.settings(model=SMALL)
    home.write("stellwerk.toml", (home.root / "stellwerk.toml").read_text().replace("models.default", "models.main"))
    home.agent("assistant", "model: main\ntoolsets: memory")
    window.flush = Raw(400)
    talk(home, range(25))
    assert {run["status"] for run in home.json("runs", "list")} == {"succeeded"} and "summary" in window.kinds
    assert [alert["kind"] for alert in home.json("alerts", "list")] == ["flush"]
