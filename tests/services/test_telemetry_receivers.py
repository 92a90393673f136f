"""Errors, traces and logs while things go wrong, and while `up` runs."""

import json
import socket
import threading

import httpx2
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceResponse

from tests.support.program import wait_until
from tests.support.receivers import ACCEPTED, DSN_KEY, Collector, ErrorTracker, log_of, with_bugs
from tests.support.scripted import call
from tests.support.site import Answer


def open_alerts(home):
    return [text for (text,) in home.sql("SELECT text FROM alerts WHERE kind = 'telemetry' AND closed_at IS NULL")]


def test_variables_alone_turn_nothing_on_and_load_nothing(home, model, site):
    home.env |= {"SENTRY_DSN": ErrorTracker(site).dsn, "OTEL_EXPORTER_OTLP_ENDPOINT": site.url}
    home.env |= {"OTEL_TRACES_EXPORTER": "otlp", "SENTRY_SPOTLIGHT": site.url, "PYTHONPROFILEIMPORTTIME": "1"}
    home.file("a.txt", "Tea.")
    model.will(call("file_read", path="a.txt"))
    home.run("run", "Go.", program=with_bugs(home, "base.workspace:Place.read"))
    assert "broke with RuntimeError" in model.results()[0]
    imported = home.run("runs", "list", cold=True).err
    assert "stellwerk.app" in imported and "telemetry." not in imported and "sentry" not in imported
    assert not site.asked and not (home.root / "data/logs").exists()


def test_up_follows_the_settings_and_tells_of_an_outage_once(home, model, site):
    tracker, collector = ErrorTracker(site), Collector(site)
    bugs = with_bugs(
        home, "desk.sessions.by_password", "engine.loop:Loop._objection", "board.scanner:Scanner._next_due"
    )
    up = home.up(program=bugs)
    collector.answers(Answer("", 503))
    home.settings(tracker.settings + collector.settings + "[logs]\nstderr = true")
    wait_until(lambda: tracker.events)
    home.task("first")
    (alert,) = wait_until(lambda: open_alerts(home))
    assert f"Traces cannot be delivered. {site.host} answered 503." in alert

    collector.answers(ACCEPTED)
    wait_until(lambda: not open_alerts(home))
    assert collector.requests[3].body == collector.requests[0].body, "what was refused is sent again"
    assert wait_until(lambda: collector.spans("invoke_agent"))[-1].says["error.type"] == "internal_error"

    login = {"name": "olga", "password": "a private password"}
    url = httpx2.URL(json.loads(up.out)["url"] + "/dashboard/login?private=1")
    with socket.create_connection((url.host, url.port)) as caller:  # one who hangs up is no crash
        caller.sendall(b"POST /webhooks/github HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
    assert httpx2.post(url, data=login, trust_env=False, timeout=60).status_code == 500
    wait_until(lambda: {event["tags"]["where"] for event in tracker.events} == {"scan", "run", "web"})
    (route,) = (event["tags"]["route"] for event in tracker.events if event["tags"]["where"] == "web")
    assert route.endswith("/login")
    assert not any(b"private password" in asked.body or b"private=1" in asked.body for asked in site.asked)
    wait_until(lambda: '"where":"web"' in up.err)
    on_stderr = [json.loads(line) for line in up.err[up.err.index('{"v":1') :].split("\n")[:-1]]
    assert on_stderr == log_of(home)[: len(on_stderr)]
    assert sum("Traces cannot" in line.get("message", "") for line in on_stderr) == 1

    home.settings()
    home.task("unseen")
    wait_until(lambda: "starts unseen" in up.err)
    assert up.stop().status == 0 and "ClientDisconnect" not in up.err
    assert "unseen" not in str(log_of(home)) and not any(b"unseen" in each.body for each in collector.requests)


def test_a_hanging_collector_and_a_full_disk_hold_up_no_run_and_no_stop(home, model, site):
    collector, released = Collector(site), threading.Event()
    collector.answers(lambda asked: released.wait(120) and None)
    home.settings(collector.settings + '[logs]\nlevel = "Info"')
    (home.root / "data/logs").mkdir()
    (home.root / "data/logs/stellwerk.jsonl").symlink_to("/dev/full")
    model.will(
        call("file_list"), lambda request: wait_until(lambda: collector.requests) and call("file_list", path=".")
    )
    try:
        first, second = home.run("run", "Go.", "--json"), home.run("run", "Again.", "--json")
    finally:
        released.set()
    assert (first.json["status"], first.json["steps"], second.json["status"]) == ("succeeded", 3, "succeeded")
    assert first.err.count("Traces cannot be delivered.") == first.err.count("No space left on device") == 1
    assert "cannot" not in second.err and len(open_alerts(home)) == 2


def test_doctor_tries_each_and_names_what_is_wrong(home, model, site):
    tracker, collector = ErrorTracker(site), Collector(site)
    home.write("stellwerk.toml", f'[Sentry]\nDSN = "env:DSN"\n[traces]\nurl = "{site.url}/v1/traces/"\n[logs]\n')

    def findings():
        found = home.start("doctor", "--json").wait().json
        return {each["check"]: f"{each['status']}: {each['detail']}" for each in found}

    home.env["DSN"] = "errors.example.com"
    collector.answers("<html>A viewer.</html>")
    found = findings()
    assert found["sentry"].startswith("failed: env:DSN: this is not a DSN") and "a web page" in found["traces"]
    assert found["logs"].startswith("ok") and "doctor" in [line["event"] for line in log_of(home)]
    assert any("Error reports cannot be delivered." in alert for alert in open_alerts(home))

    home.env["DSN"] = tracker.dsn.replace(DSN_KEY, "wrong")
    partly = ExportTraceServiceResponse(partial_success={"rejected_spans": 1, "error_message": "too old"})
    collector.answers(Answer(partly.SerializeToString(), kind="application/x-protobuf"))
    found = findings()
    assert "refuses the credentials" in found["sentry"] and "refused 1 of the spans: too old" in found["traces"]

    home.env["DSN"] = tracker.dsn
    collector.answers(ACCEPTED)
    found = findings()
    assert found["sentry"].startswith("ok") and found["traces"].startswith("ok") and not open_alerts(home)
    assert tracker.events[-1]["level"] == "info" and collector.spans("doctor")


@pytest.mark.parametrize(
    ("section", "fault"),
    [
        ('[sentry]\ndsn = "https://private-key@example.com"', "this is not a DSN"),
        ('[traces]\nurl = "localhost:4318"', "not a web address"),
        ("[logs]\nmax_files = 3", "is not a known key"),
    ],
)
def test_bad_settings_are_refused_with_their_line(home, section, fault):
    home.write("stellwerk.toml", section)
    said = home.run("tick", status=2).err
    assert "line 2" in said and fault in said and "private-key" not in said


def test_no_file_tool_reaches_the_log(home, model):
    home.settings("[logs]")
    home.call("file_list")
    (home.workspace / "link").symlink_to(home.root / "data/logs")
    paths = ("../../../data/logs/stellwerk.jsonl", "link/stellwerk.jsonl")
    assert log_of(home)
    assert all(
        "outside the workspace" in said for said in home.results_of(model, *(call("file_read", path=p) for p in paths))
    )
