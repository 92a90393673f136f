"""/metrics of the installed program, read by the real Prometheus and its linter."""

import json
import subprocess

import httpx2
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.home import MAIL
from tests.support.program import wait_until
from tests.support.scripted import Reply
from tests.support.servers import free_port, need, wait_for_port

TOKEN = "scrape-0123456789abcdef"


def samples(server):
    page = server.client(TOKEN).http.get("/metrics").text
    found = (sample for family in text_string_to_metric_families(page) for sample in family.samples)
    return {(each.name.removeprefix("stellwerk_"), *each.labels.values()): each.value for each in found}


def test_counters_hold_every_process_and_outlast_a_restart(home, model, server, tmp_path):
    assert server.client(TOKEN).http.get("/metrics").status_code == 404
    home.append_settings(f'[metrics]\ntoken = "{TOKEN}"')
    for client in (server.client(), server.client(TOKEN[:-1]), server.client(server.token()), server.owner):
        assert client.http.get("/metrics").status_code == 401
    server.client(TOKEN).get("runs", status=401)

    model.will(Reply(calls=[("mail_send", MAIL), ("file_list", {}), ("made_up", {})]))
    first = home.json("run", "Go.")
    home.run("tick")  # stores the sums so far
    second = server.owner.run()
    home.task("later", "status: backlog")
    home.run("halt")
    server.process.kill()
    server.start()
    wait_until(lambda: samples(server)["tasks", "backlog"] == 1)
    found, who = samples(server), ("assistant", "openai:scripted")
    assert found["runs_total", "assistant", "succeeded"] == 2
    assert found["tokens_total", who[0], "input", who[1]] == first["input_tokens"] + second["input_tokens"] == 300
    assert found["cost_usd_total", *who] == pytest.approx(first["cost_usd"] + second["cost_usd"])
    calls = {key[1:]: value for key, value in found.items() if key[0] == "tool_calls_total"}
    assert calls == {("approve", "mail_send"): 1, ("auto", "file_list"): 1, ("deny", "(invalid)"): 1}
    assert found["approvals_pending",] == found["halted",] == 1 and found["runs_running",] == 0
    assert found["approval_oldest_age_seconds",] > 0 and found["process_resident_memory_bytes",] > 0

    page = server.client(TOKEN).http.get("/metrics").content
    linted = subprocess.run([need("promtool"), "check", "metrics"], input=page, capture_output=True)
    assert linted.returncode == 0, linted.stderr
    job = {"job_name": "stellwerk", "scrape_interval": "1s", "authorization": {"credentials": TOKEN}}
    job["static_configs"] = [{"targets": [server.url.removeprefix("http://")]}]
    (tmp_path / "prometheus.yml").write_text(json.dumps({"scrape_configs": [job]}))
    port = free_port()
    options = ["--config.file=prometheus.yml", "--storage.tsdb.path=tsdb", f"--web.listen-address=127.0.0.1:{port}"]
    with subprocess.Popen([need("prometheus"), *options, "--log.level=error"], cwd=tmp_path) as prometheus:

        def scraped():
            query = {"query": "sum(stellwerk_runs_total)"}
            answer = httpx2.get(f"http://127.0.0.1:{port}/api/v1/query", params=query, trust_env=False, timeout=60)
            return answer.is_success and answer.json()["data"]["result"]

        try:
            wait_for_port(port)
            assert wait_until(scraped, 60)[0]["value"][1] == "2"
        finally:
            prometheus.kill()
