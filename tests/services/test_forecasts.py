"""Forecasts through the installed program: what cannot be changed, the job, the faces and the analyst template."""

import json
import re
import threading

import pytest

from tests.support import tampering
from tests.support.forecasts import seed, sessions
from tests.support.home import TestHome, effects
from tests.support.markets import Markets
from tests.support.program import Process, wait_until
from tests.support.scripted import Reply, call
from tests.support.site import Answer

HISTORY = dict.fromkeys(sessions("2026-03-02", "2026-03-09"), 100)
MONDAY_EVENING, TUESDAY_EVENING = "2026-03-09T23:00Z", "2026-03-10T23:00Z"
UP = {"symbol": "acme", "statement": "above", "horizon": 1, "confidence": 0.7}


@pytest.fixture
def acme(home, site):
    home.agent("assistant", "toolsets: [files, finance]")
    return Markets(home, site).list("ACME", dict(HISTORY))


def make(home, at=MONDAY_EVENING, **more):
    return home.json("tool", "call", "forecast_make", json.dumps(UP | more), at=at)["result"]


def test_a_tainted_task_forecasts_unasked_and_the_engine_stamps_and_resolves_it(home, model, site, acme):
    home.file("tip.txt", "Buy!")
    home.task("outlook")
    forecast = call("forecast_make", **UP, reason="A tip says so.")
    model.will(call("file_read", path="tip.txt"), forecast, forecast, call("forecast_make", **UP, made_at="2020-01-01"))
    (run,) = home.json("tick", at=MONDAY_EVENING)
    assert ("forecast_make", "executed") in effects(run) and home.json("approvals", "list") == []
    assert "repeats forecast 1" in model.results()[2] and "made_at" in model.results()[3]
    (made,) = home.json("forecast", "list", at=MONDAY_EVENING)
    stamps = [made[key] for key in ("agent", "model", "run", "task", "start_price", "status", "tainted")]
    assert stamps == ["assistant", "openai:scripted", run["id"], "outlook", "100", "open", True]
    assert made["made_at"].startswith("2026-03-09T23:0")
    assert "Forecast 1 on ACME stands" in home.run("runs", "undo", run["id"]).out

    asked = len(site.asked), len(model.requests)
    assert home.json("tick", at="2026-03-10T19:00Z") == [] and len(site.asked) == asked[0]
    acme.closes["2026-03-10"] = 100.01
    assert home.json("tick", at=TUESDAY_EVENING) == [] and len(model.requests) == asked[1]
    done = home.json("forecast", "show", "1")
    assert (done["status"], done["end_price"], done["brier"]) == ("hit", "100.01", 0.09)
    entries = home.sql("select kind, actor from audit_log where kind like 'forecast.%' order by seq")
    assert entries == [("forecast.made", "agent:assistant"), ("forecast.resolved", "engine")]

    (scores,) = home.results_of(model, call("forecast_scores"))
    assert not home.last_run["tainted"] and '"hits":1' in scores and "brier" not in scores
    model.will(call("forecast_list"))
    assert home.json("run", "Look back.")["tainted"] and "<untrusted_content" in model.results()[0]

    for table, key, time in (("forecasts", "id", "made_at"), ("forecast_outcomes", "forecast", "resolved_at")):
        columns = tampering.columns(home, table)

        def copy(verb, table=table, columns=columns, **changes):
            return f"{verb} into {table} select {', '.join(changes.get(each, each) for each in columns)} from {table}"

        backdated = {key: "2", "entry": "1", "agent": "'other'", time: "'2020-01-01T00:00:00.000000+00:00'"}
        changes = (f"update {table} set {time} = ''", f"delete from {table}", copy("insert", **backdated))
        own = [f"truncate {table} cascade"] if home.postgres else [copy("replace"), copy("replace", **{key: "2"})]
        for statement in (*changes, *own):
            with pytest.raises(tampering.REFUSED, match="cannot be changed, backdated or withdrawn"):
                home.sql(statement)
    assert home.json("forecast", "show", "1") == done
    home.run("audit", "verify")


def test_a_rehearsal_a_secret_and_a_deny_rule_make_no_forecast(home, model, site, acme):
    home.task("outlook", "status: backlog")
    model.will(call("forecast_make", **UP))
    assert home.json("task", "rehearse", "outlook", at=MONDAY_EVENING)["would_ask"] == []
    home.run("secret", "set", "key", stdin="hunter2-hunter2")
    assert home.call("forecast_make", status=1, **UP, reason="hunter2-hunter2")["status"] == "denied"
    home.rule("deny", "forecast_make")
    assert home.call("forecast_make", status=1, **UP)["status"] == "denied"
    assert home.sql("select * from forecasts") == [] and site.asked == []


def test_a_slow_provider_holds_up_no_task_and_no_stop(home, model, site, acme):
    make(home)
    reached, released = threading.Event(), threading.Event()
    site.pages["*"] = lambda asked: reached.set() or (released.wait(60) and Answer("", 503))
    up = home.up(at=TUESDAY_EVENING)
    try:
        assert reached.wait(60)
        home.task("meanwhile")
        wait_until(lambda: home.sql("select 1 from runs where task = 'meanwhile' and status = 'succeeded'"))
        assert up.stop().status == 0
        assert home.sql("select tries, cause from forecasts_unresolved") == [(1, None)]
    finally:
        released.set()


def test_a_halt_asks_nothing_and_two_processes_write_one_outcome(home, site, acme):
    make(home)
    answer, both, asked = site.pages["*"], threading.Barrier(2), len(site.asked)
    home.run("halt")
    home.run("tick", at=TUESDAY_EVENING)
    assert len(site.asked) == asked
    home.run("resume")
    acme.closes["2026-03-10"], site.pages["*"] = 101, lambda asked: (both.wait(60), answer(asked))[1]
    first = home.start("tick", at="2026-03-11T01:00Z")
    wait_until(lambda: both.n_waiting)
    home.run("tick", at="2026-03-11T03:00Z")  # takes the first for dead
    assert first.wait().status == 0 and home.sql("select * from alerts") == []
    assert home.sql("select count(*) from audit_log where kind = 'forecast.resolved'") == [(1,)]


def test_commands_api_and_pages_show_the_same(home, server):
    now = seed(home)
    viewer = server.client(token := server.token("viewer"))
    seer, novice = cards = viewer.call("GET", "forecasts/scores")
    assert (seer["name"], seer["rank"], seer["resolved"], novice["rank"], novice["brier"]) == (
        "seer",
        1,
        39,
        None,
        None,
    )
    remote = {"env": {"STELLWERK_URL": server.url, "STELLWERK_TOKEN": token}}
    assert Process(["forecast", "scores", "--json"], **remote).wait().json == cards
    overdue = Process(["forecast", "list", "--status", "Overdue", "--symbol", "gone"], **remote).wait().out
    assert "GONE closes above 5" in overdue and "ACME" not in overdue
    assert "95% interval" in home.run("forecast", "scores", "--agent", "Seer", at=now).out
    assert "has no close of GONE" in home.run("forecast", "show", "1", at=now).out
    assert "no forecast 999" in home.run("forecast", "show", "999", status=1).err

    assert [each["id"] for part in viewer.pages("forecasts", limit=10) for each in part] == list(range(42, 0, -1))
    assert len(viewer.get("/api/v1/forecasts?agent=seer&status=hit")) == seer["hits"]
    assert [each["name"] for each in viewer.call("GET", "forecasts/scores", by="symbol")] == ["ACME", "GONE"]
    assert viewer.call("GET", "forecasts/scores", task="%") == []
    for method in ("PATCH", "PUT", "DELETE"):
        server.owner.call(method, "forecasts/1", {}, status=405)

    def page(path):
        return server.owner.http.get(f"{server.url}/dashboard/forecasts{path}").text

    assert page("").count('class="plot calibration"') == 1 and f"{seer['brier']:.3f}" in page("?status=&by=")
    assert "plot calibration" not in page("?agent=novice") and "By hand" in page("?by=model")
    assert "It &lt;b&gt;cannot" in page("/1") and "has no close of GONE" in page("/1")


def test_the_analyst_briefs_only_when_the_market_is_open_and_never_asks(tmp_path, model, site):
    home = TestHome.__new__(TestHome)
    home.root, home.env, home.processes = tmp_path / "desk", {}, []
    default = {"model": "openai:scripted", "base_url": model.url, "input_price": 1, "output_price": 1}
    setup = {"models": {"default": default}, "search": {"model": "none"}, "timezone": "Europe/Berlin"}
    (tmp_path / "setup.json").write_text(json.dumps(setup))
    assert "extra" not in home.run("init", "--template", "Analyst", "--from", tmp_path / "setup.json").out
    history = {day: 100 + at % 7 for at, day in enumerate(sessions("2026-01-02", "2026-04-01"))}
    Markets(home, site).list("SPY", history, last=(104.5, "2026-04-02T09:49:00-04:00"))
    assert home.json("tick", at="2026-04-02T13:00Z") == []

    def script(task, *calls):
        """The calls are those that the task's text names."""
        text = (home.root / f"tasks/{task}.md").read_text()
        assert {word for word in re.findall(r"\w+", text.split("---")[2]) if "_" in word} <= dict(calls).keys()
        written = call("file_write", path=f"common/{task}.md", content="All is well.")
        model.will(*(Reply(calls=[each]) for each in calls), written)

    spy = {"symbol": "SPY"}
    dates = ("company_dates", spy | {"kind": "dividends"})
    reads = [("position_list", {}), ("quote", spy), ("indicator", spy | {"name": "rsi"}), dates]
    script("market-open", *reads, ("forecast_list", {}), ("forecast_make", UP | spy | {"reason": "Momentum."}))
    (briefing,) = home.json("tick", at="2026-04-02T13:50:05Z")
    assert not [result for result in model.results() if result.startswith("Error")]
    assert home.json("tick", at="2026-04-03T13:50:05Z") == []  # Good Friday
    script("scorecard", ("forecast_scores", {}), ("forecast_list", {}), ("results_report", {}))
    (scorecard,) = home.json("tick", at="2026-04-03T22:00:05Z")
    assert '"open":1' in model.results()[0] and "market-open" in model.results()[2]
    for run in (briefing, scorecard):
        assert run["status"] == "succeeded" and {status for _, status in effects(run)} == {"executed"}
    (made,) = home.json("forecast", "list")
    assert (made["agent"], made["start_price"], made["horizon"]) == ("analyst", "104.5", "2026-04-06")
    assert home.json("approvals", "list", "--all") == []


def test_the_analyst_joins_a_home_and_names_the_missing_extra(home, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules.update(exchange_calendars=None, talib=None)\n")
    home.env["PYTHONPATH"] = str(tmp_path)
    home.task("scorecard", body="Mine.")
    notes = " ".join(home.json("init", "--template", "analyst", cold=True)["notes"])
    assert 'The analyst needs the "finance" extra' in notes and "tasks/scorecard.md is there already" in notes
    assert (home.root / "tasks/scorecard.md").read_text() == "Mine.\n"
