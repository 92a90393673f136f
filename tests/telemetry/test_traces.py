import json
import threading
from contextlib import closing
from types import SimpleNamespace

from stellwerk.app import App
from stellwerk.base.home import Home
from stellwerk.brakes.spans import Span, tell
from stellwerk.features.telemetry.outlet import MOST_WAITING, Outlet
from tests.support.home import MAIL
from tests.support.program import wait_until
from tests.support.receivers import log_of
from tests.support.scripted import Raw, Reply, call

SECRET, TOKEN = "hunter2-hunter2", "collector-token-1"
INTERNAL, CLIENT, ERROR = 1, 3, 2


def test_a_chain_of_runs_is_traced_and_logged_without_its_content(home, model, collector):
    headers = 'headers = {Authorization = "Bearer env:OTLP_TOKEN", X-Project = "assistant"}\n'
    home.settings(collector.settings + headers + "[logs]")
    home.env |= {"OTLP_TOKEN": TOKEN, "OTEL_EXPORTER_OTLP_HEADERS": "x-other=1", "OTEL_TRACES_SAMPLER": "always_off"}
    home.env["OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"] = "true"
    home.agent("assistant", "toolsets: [files, mail, team]\ndelegates: [expert]")
    home.agent("expert")
    home.rule("deny", "file_delete")
    home.task("job", body="Confidential prompt.")
    calls = [
        ("file_write", {"path": "a.txt", "content": "Confidential text."}, "call-a"),
        ("file_delete", {"path": "a.txt"}),
        ("confidential_invention", {}),
        ("ask_agent", {"agent": "expert", "question": "Confidential question?"}),
        ("mail_send", MAIL | {"body": "Confidential mail."}),
    ]
    model.will(Raw(503), Reply(calls=calls, usage=(1000, 100, 400)), "Confidential answer.", "Confidential end.")
    home.run("tick")
    ((proposal,),) = home.sql("SELECT id FROM proposals")
    home.approve({"id": proposal})
    home.run("tick")

    asked, run, follow_up = collector.spans("invoke_agent")
    id, cost = home.sql("SELECT id, cost_usd FROM runs ORDER BY seq")[0]
    common = {"gen_ai.agent.name": "assistant", "gen_ai.conversation.id": id, "stellwerk.task.id": "job"}
    assert (run.name, run.kind, run.parent_span_id, run.status.code) == ("invoke_agent assistant", INTERNAL, b"", 0)
    totals = {"gen_ai.operation.name": "invoke_agent", "gen_ai.usage.input_tokens": 1100, "stellwerk.cost_usd": cost}
    assert run.says.items() >= (common | totals).items()
    assert run.resource["service.name"] == "stellwerk" and run.resource["service.instance.id"].startswith("i-")

    failed, first, _ = (span for span in collector.spans("chat scripted") if span.is_under(run))
    assert (failed.says["error.type"], failed.status.code, first.status.code, first.kind) == ("503", ERROR, 0, CLIENT)
    step = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": "openai",
        "gen_ai.request.model": "scripted",
        "gen_ai.response.finish_reasons": ["tool_call"],
        "gen_ai.usage.input_tokens": 1000,
        "gen_ai.usage.output_tokens": 100,
        "gen_ai.usage.cache_read.input_tokens": 400,
        "server.address": "127.0.0.1",
        "stellwerk.cost_usd": 0.002,
    }
    assert first.says.items() >= (common | step).items()
    assert run.start_time_unix_nano < first.start_time_unix_nano < first.end_time_unix_nano < run.end_time_unix_nano

    *tools, approved = collector.spans("execute_tool")
    keys = ("gen_ai.tool.name", "stellwerk.gate.decision", "stellwerk.call.status", "error.type")
    assert [tuple(map(span.says.get, keys)) for span in (*tools, approved)] == [
        ("file_write", "auto", "executed", None),
        ("file_delete", "deny", "denied", None),
        ("invalid", "deny", "invalid", "invalid"),
        ("ask_agent", "auto", "executed", None),
        ("mail_send", "approve", "staged", None),
        ("mail_send", "approved", "executed", None),
    ]
    assert all(span.is_under(run) for span in (*tools, asked)) and tools[0].says["gen_ai.tool.call.id"] == "call-a"
    assert approved.follows(run) and follow_up.follows(run)
    assert approved.says["stellwerk.proposal.id"] == tools[-1].says["stellwerk.proposal.id"] == proposal
    for request in collector.requests:
        assert (request.headers["Authorization"], request.headers["X-Project"]) == (f"Bearer {TOKEN}", "assistant")
        assert b"onfidential" not in request.body and "x-other" not in request.headers

    lines = [line for line in log_of(home) if line.get("run") == id]
    assert [line["event"] for line in lines] == [
        *("run.started", "model.call", "model.call", *["tool.call"] * 5, "model.call", "run.ended", "tool.call")
    ]
    assert {(line["v"], line["agent"], line["task"]) for line in lines} == {(1, "assistant", "job")}
    assert (lines[1]["level"], lines[2]["cost_usd"], lines[-2]["status"]) == ("warning", 0.002, "succeeded")
    assert "Confidential" not in str(log_of(home))


def test_content_that_is_asked_for_is_scrubbed_and_cut(home, model, collector):
    home.settings(collector.settings + "content = true", model=f'api_key = "{SECRET}"')
    thinking = {"reasoning_content": "Private thoughts."}
    model.will(Reply(calls=call("file_write", path="a", content=SECRET).calls, extra=thinking), f"It is {SECRET}.")
    home.run("run", f"Keep {SECRET}." + " Thanks." * 10_000)
    (run,), (first, second), (tool,) = map(collector.spans, ("invoke_agent", "chat", "execute_tool"))
    ((prompt,),) = (message["parts"] for message in json.loads(first.says["gen_ai.input.messages"]))
    assert prompt["content"].startswith("Keep [secret]. Thanks.") and len(prompt["content"]) < 17_000
    assert "You are assistant." in first.says["gen_ai.system_instructions"]
    assert json.loads(first.says["gen_ai.output.messages"])[0]["parts"][0]["name"] == "file_write"
    assert json.loads(tool.says["gen_ai.tool.call.arguments"]) == {"path": "a", "content": "[secret]"}
    assert [message["role"] for message in json.loads(second.says["gen_ai.input.messages"])] == ["tool"]
    assert json.loads(run.says["gen_ai.output.messages"])[0]["parts"] == [
        {"type": "text", "content": "It is [secret]."}
    ]
    assert not any(SECRET.encode() in each.body or b"Private" in each.body for each in collector.requests)


def test_an_observer_that_breaks_is_told_of_and_stops_no_other(caplog):
    heard, span = [], Span(SimpleNamespace(ids={}), 0)
    tell([lambda _: {}["lacking"], heard.append], span)
    assert heard == [span] and "is lost: 'lacking'" in caplog.text


def test_what_waits_for_a_slow_receiver_is_bounded_and_the_loss_is_told(home):
    taken, released = [], threading.Event()

    class Slow(Outlet):
        section, what, most_items = "logs", "Lost.", 1

        def attach(self, settings, until):
            pass

        def deliver(self, settings, items):
            taken.extend(items)
            released.wait(60)

    home.settings("[logs]")
    with closing(App(Home(home.root))) as app:
        (outlet := Slow(app.instance)).follow()
        outlet.put("first")
        wait_until(lambda: taken)
        for number in range(10):
            outlet.put(number, MOST_WAITING // 3)
        released.set()
        wait_until(lambda: 9 in taken)
    assert taken == ["first", 7, 8, 9]
    assert home.sql("SELECT 1 FROM alerts WHERE text LIKE '%the oldest were dropped%' AND closed_at IS NULL")
