"""The heartbeat through the installed program: to a stand-in for Healthchecks, and to another instance."""

import json

from stellwerk.base.home import Home
from stellwerk.store.maintenance import holding
from tests.support.api import Server
from tests.support.program import wait_until
from tests.support.site import Answer

UUID = "5bf66975-d4c7-4bf5-bcc8-b8d8a82ea278"
KEY = "k3y-of-the-barn-0123456789"


def findings(home, status):
    return {each["check"]: (each["status"], each["detail"]) for each in home.json("doctor", status=status)}


def test_healthchecks_hears_of_health_maintenance_and_shutdown(home, site, model):
    def told():
        asked, site.asked[:] = list(site.asked), []
        return [(each.path.replace(UUID, "UUID"), each.body and each.json["status"]) for each in asked]

    pause = [("/api/v3/checks/UUID", b""), ("/api/v3/checks/UUID/pause", b"")]
    site.pages["*"] = lambda asked: Answer(
        "OK", 401 if "api" in asked.path and asked.headers["X-Api-Key"] != KEY else 200
    )
    assert "no heartbeat" in home.run("maintenance", "start", status=2).err
    home.run("secret", "set", "ping", stdin=f"{site.url}/ping/{UUID}\r\n")
    home.settings(f'[heartbeat]\nurl = "secret:ping"\napi_key = "{KEY}"\nmin_free_mb = 1_000_000_000')
    home.run("halt")
    home.run("tick")
    assert site.asked[0].json["failed"].keys() == {"disk", "halted"} and told() == [("/ping/UUID/fail", "failing")]

    assert "not a duration" in home.run("maintenance", "start", "--for", "soon", status=2).err
    home.run("maintenance", "start", "A new disk", "--for", "2h", at="2027-03-01T08:00Z")
    assert 7100 < site.asked[0].json["expected_seconds"] <= 7200
    home.run("tick", at="2027-03-01T09:00Z")
    assert told() == [("/ping/UUID/log", "maintenance"), *pause] * 2
    home.settings(f'[heartbeat]\nurl = "secret:ping"\napi_key = "{KEY}"\nskip = ["halted", "disk"]')
    up = home.up(at="2027-03-01T10:30Z")
    wait_until(lambda: site.asked)
    up.stop()
    assert told() == [("/ping/UUID", "ok"), ("/ping/UUID/log", "shutdown"), *pause]
    assert not model.requests

    site.pages["*"] = lambda asked: Answer(f"Nothing is at {asked.path}", 404)
    printed = [home.run("tick").err, home.run("tick").err, home.run("doctor", status=1).out]
    (alert,) = (each for each in home.json("alerts", "list") if each["kind"] == "heartbeat")
    assert alert["count"] == 1 and "answered 404. It knows no such check" in alert["text"]
    assert "answered 404" in printed[-1] and UUID not in "".join(printed) and UUID.encode() not in home.stored_bytes()


def test_one_instance_watches_another(home, model, smtp, tmp_path, homes):
    def status():
        return server.owner.get("settings/watching")["peers"][0]["status"]

    def alerts():
        return [(alert["kind"], alert["count"]) for alert in server.owner.get("alerts")]

    home.append_settings(f'[chat]\nnotify = ["mail:olga@example.com"]\n[peers.barn]\nkey = "{KEY}"')
    server = Server(home)
    address, stranger = f"{server.url}/webhooks/ping/{KEY}/barn", server.client().http
    barn = homes(tmp_path / "barn", model.url)
    barn.processes = home.processes
    barn.append_settings(f'[heartbeat]\nurl = "{address}"\nmin_free_mb = 0')
    for wrong in (address.replace("k3y", "key"), address + "s", address.replace("k3y", "kü")):
        assert stranger.post(wrong).status_code == 404
    assert stranger.post(f"{address}/256").status_code == 400 and stranger.get(f"{address}/start").text == "OK"
    assert stranger.post(address, content=b"x" * 300_000).status_code == 413 and status() == "waiting"

    up = barn.up()
    wait_until(lambda: status() == "ok")
    with holding(Home(barn.root), "An update <b>") as hold:
        hold.drain(60, lambda *_: None)
        assert status() == "maintenance"
        page = server.owner.http.get("/dashboard/settings/watching").text
        assert "An update &lt;b&gt;" in page and KEY not in page
    wait_until(lambda: status() == "ok", 90)
    up.kill()
    patient = (home.root / "stellwerk.toml").read_text()
    home.append_settings('silent_after = "1s"')
    wait_until(lambda: home.run("tick") and status() == "down")
    home.run("tick")
    assert alerts() == [("peer_down", 1)]
    assert "The heartbeat of the peer barn has stopped" in wait_until(lambda: smtp.mails)[0].get_content()

    home.write("stellwerk.toml", patient)
    barn.run("halt")
    up = barn.up()
    wait_until(lambda: alerts() == [("peer_failing", 1)])
    assert findings(home, 1)["peers"] == ("failed", "barn: failing. See: stellwerk alerts list")
    barn.run("resume")
    barn.run("maintenance", "end")
    up.stop()
    shown = server.owner.get("settings/watching")
    assert status() == "shutdown" and alerts() == [] and KEY not in json.dumps(shown)
    assert not any(shown[name] for name in ("heartbeat", "metrics", "sentry", "traces", "logs"))
    server.close()
