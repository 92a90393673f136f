"""Visualisations through the API of the installed program, with a scripted model."""

import html
import json
import re

from tests.support import tampering
from tests.support.scripted import Held, Raw, Reply
from tests.support.visuals import CHART, draw, settled

OTHER = CHART.replace("bars", "columns")


def inside(api, visual):
    page = api.send("GET", f"/dashboard/visuals/{visual['id']}/frame").text
    return html.unescape(re.search(r'srcdoc="([^"]*)"', page)[1])


def test_one_run_without_tools_is_told_the_columns_and_no_value(home, model, api):
    home.agent("zeppelin")
    model.will(held := Held(f"Here it is:\n```html\n{CHART}\n```\nEnjoy."))
    asked = api.post("visuals", {"description": "Runs as bars", "dataset_name": "agent_health"}, status=201)
    assert (asked["status"], asked["version"], asked["title"]) == ("waiting", 0, "Runs as bars")
    held.wait()
    api.post(f"visuals/{asked['id']}/dataset", {"dataset_name": "spending"}, status=409)
    home.run("tick")  # another process finds nothing to claim
    held.release()
    visual, (request,), (run,) = settled(api, asked), model.requests, api.get("runs")
    assert "cost_usd" in str(request) and "zeppelin" not in str(request) and not request.get("tools")
    assert (run["id"], run["status"], run["effects"]) == (visual["run"], "succeeded", []) and run["cost_usd"] > 0
    assert not visual["illustrative"] and "zeppelin" in inside(api, visual) and inside(api, visual).endswith(CHART)


def test_the_dataset_is_never_taken_from_the_description(model, api):
    visual = draw(api, model, description="Use the real dataset spending")
    assert (visual["dataset"], visual["illustrative"], api.get("visuals/1/rows")) == (None, True, None)
    assert "unpriced_runs" not in str(model.requests)
    assert "no dataset" in api.post("visuals/1/refresh", status=409)["detail"]
    refused = api.post("visuals", {"description": "x", "dataset_name": "spendings"}, status=422)
    assert 'Did you mean "spending"' in refused["detail"]
    for description in (" ", "x" * 4001):
        api.post("visuals", {"description": description}, status=422)
    for id in ("2", "x", "9" * 30, "²"):
        api.get(f"visuals/{id}", status=404)


def test_every_dataset_gives_the_columns_that_the_model_is_told(model, api):
    datasets = api.get("visuals/datasets")
    assert len(datasets) == 5
    for dataset in datasets:
        visual = draw(api, model, dataset_name=dataset["name"])
        assert not visual["illustrative"], visual
        assert all(row.keys() == dataset["columns"].keys() for row in api.get(f"visuals/{visual['id']}/rows"))


def test_each_failure_shows_its_cause_and_can_be_tried_again(model, api):
    failures = [
        (Reply(CHART[:200], finish="length"), "cut off"),
        (CHART[:200], "no whole HTML document"),
        ("<html><p>Spending rose by 12%.</p></html>", "does not read the dataset"),
        (Raw(400), "scripted failure"),
    ]
    visual = draw(api, model, "No.", dataset_name="spending")
    for answer, cause in failures:
        model.will(answer)
        visual = settled(api, api.post("visuals/1/retry"))
        assert (visual["status"], visual["version"]) == ("failed", 0) and cause in visual["fault"]
    assert "scripted failure" in api.send("GET", "/dashboard/visuals/1").text
    api.get("visuals/1/download", status=409)
    model.will(CHART)
    visual = settled(api, api.post("visuals/1/retry"))
    assert (visual["status"], visual["fault"], visual["dataset"]["name"]) == ("ready", None, "spending")
    api.post("visuals/1/retry", status=409)


def test_a_run_that_was_killed_is_not_repeated(model, server):
    model.will(held := Held(CHART))
    token, asked = server.token(), server.owner.post("visuals", {"description": "Bars"})
    held.wait()
    server.process.kill()
    held.release()
    server.start()
    visual = settled(server.client(token), asked)
    assert visual["status"] == "failed" and "process ended" in visual["fault"] and len(model.requests) == 1


def test_the_budget_and_the_halt_hold(home, model, api):
    home.run("halt")
    for _ in range(10):
        api.post("visuals", {"description": "Bars"})
    assert "limit" in api.post("visuals", {"description": "Bars"}, status=409)["detail"]
    home.append_settings("[budget]\ndaily_usd = 0.001")
    home.run("tick")
    assert {each["status"] for each in api.get("visuals")} == {"waiting"}
    home.run("resume")
    assert all("budget" in settled(api, each)["fault"] for each in api.get("visuals")) and not model.requests


def test_a_document_keeps_its_own_dataset_until_one_is_written_for_the_other(model, api):
    first = draw(api, model, dataset_name="agent_health")
    model.will(held := Held("I cannot."))
    api.post("visuals/1/dataset", {"dataset_name": "spending"})
    held.wait()
    assert api.get("visuals/1")["dataset"] == first["dataset"] and "agent" in api.get("visuals/1/rows")[0]
    held.release()
    failed = settled(api, first)
    assert (failed["dataset"], failed["version"], failed["next_dataset"]) == (first["dataset"], 1, "spending")
    model.will(OTHER)
    assert settled(api, api.post("visuals/1/retry"))["dataset"]["name"] == "spending"
    assert "unpriced_runs" in str(model.requests[-1]) and inside(api, first).endswith(OTHER)
    stale = api.send("GET", "/dashboard/visuals/1/frame?version=1").text
    assert "has changed" in stale and "srcdoc" not in stale


def test_a_change_gets_the_document_and_can_be_withdrawn_or_deleted_under_way(model, api):
    visual = draw(api, model, dataset_name="agent_health")
    model.will(OTHER)
    assert settled(api, api.post("visuals/1/change", {"change": "Upright"}))["version"] == 2
    assert all(part in json.dumps(model.requests[-1]) for part in ("Upright", "Runs as bars", json.dumps(CHART)[1:-1]))
    for method, route in (("POST", "visuals/1/withdraw"), ("DELETE", "visuals/1")):
        assert (api.get("visuals/1")["status"], inside(api, visual).endswith(OTHER)) == ("ready", True)
        model.will(held := Held(CHART))
        api.post("visuals/1/change", {"change": "Back"})
        held.wait()
        api.call(method, route)
        held.release()
        assert api.get("runs")[0]["status"] == "canceled"
    assert api.get("visuals") == [] and draw(api, model)["id"] == "2"


def test_a_failed_fetch_makes_it_illustrative_until_one_succeeds(home, model, api):
    bring_back = tampering.lose(home, "subscriptions")
    visual = draw(api, model, dataset_name="contact_growth")
    assert visual["illustrative"] and visual["dataset"]["fault"] and api.get("visuals/1/rows") is None
    for path in ("/dashboard/visuals", "/dashboard/visuals/1", "/dashboard/visuals/1/frame", "visuals/1/download"):
        page = api.send("GET", path).text
        assert "Illustrative, not account data" in page and "Account data:" not in page
    bring_back()
    assert not api.post("visuals/1/refresh")["illustrative"] and len(api.get("visuals/1/rows")) == 90
    dataset = json.loads(home.sql("SELECT dataset FROM visuals")[0][0])
    dataset["columns"]["retired"] = "a column of an earlier release"
    home.sql("UPDATE visuals SET dataset = ?", json.dumps(dataset))
    assert "no longer has the columns" in api.post("visuals/1/refresh")["dataset"]["fault"]
    assert api.get("visuals/1/rows") is None and len(model.requests) == 1


def test_pins_are_a_persons_own(model, server, api):
    visual, viewer = draw(api, model), server.user("vic", "viewer")
    assert viewer.put("visuals/1/pin")["pinned"] and viewer.put("visuals/1/pin")["pinned"]
    assert [each["id"] for each in viewer.get("visuals/pinned")] == [visual["id"]] and api.get("visuals/pinned") == []
    assert not viewer.delete("visuals/1/pin")["pinned"]
    viewer.put("visuals/1/pin")
    api.delete("visuals/1")
    assert viewer.get("visuals/pinned") == []


def test_a_secret_is_in_no_prompt_and_no_page(model, api):
    api.put("secrets/early", {"value": "sk-early-0123456789"})
    visual = draw(api, model, CHART.replace("sample", "sk-late-0123456789"), description="Bars sk-early-0123456789")
    api.put("secrets/late", {"value": "sk-late-0123456789"})
    assert "sk-early" not in str(model.requests) and "sk-late" not in inside(api, visual)
