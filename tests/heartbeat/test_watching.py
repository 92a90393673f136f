"""What takes minutes or hours, on a clock that the test moves."""

import asyncio
import json
import re
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from stellwerk.app import App, schema
from stellwerk.base.errors import FileError, NotFound
from stellwerk.base.home import Home
from stellwerk.base.settings import parse_settings
from stellwerk.board.pulse import Pulse
from stellwerk.brakes.alerts import list_alerts
from stellwerk.brakes.audit import ENGINE
from stellwerk.brakes.config import Config
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features import backup, heartbeat, metrics, mirror
from stellwerk.features.backup import schedule
from stellwerk.features.heartbeat import beating, health, peers
from stellwerk.features.metrics import counting
from stellwerk.features.mirror import progress
from tests.support.program import wait_until
from tests.support.site import Answer

KEY = "0123456789abcdef0123"


class Watcher:
    def __init__(self, home):
        self.now = datetime(2027, 3, 1, 8, tzinfo=UTC)
        self.app = App(Home(home.root), lambda: self.now)
        self.instance = self.app.instance
        self.start()

    def start(self):
        self.instance.shared(Pulse).awake_since = self.now
        peers.watch_peers(self.instance)

    def sweeps(self, minutes):
        for _ in range(minutes):
            self.now += timedelta(minutes=1)
            peers.watch_peers(self.instance)

    def hear(self, signal="", **report):
        peers.hear(self.instance, "barn", signal, json.dumps({"stellwerk": 1} | report).encode() if report else b"")

    @property
    def status(self):
        return heartbeat.watched(self.instance)[0]["status"]

    def alerts(self, closed_too=False):
        with self.app.db.reading() as connection:
            return list_alerts(connection, 100, closed_too=closed_too)


@pytest.fixture
def watcher(home, site):
    site.pages["*"] = "OK"
    home.append_settings(f'[peers.Barn]\nkey = "{KEY}"\n[heartbeat]\nurl = "{site.url}/ping/{KEY}/house/?create=1"')
    made = Watcher(home)
    with closing(made.app):
        yield made


def test_silence_is_told_once_and_resolved_by_the_next_ping(watcher):
    watcher.sweeps(10)
    assert watcher.status == "waiting" and not watcher.alerts()
    watcher.hear()
    watcher.sweeps(5)
    assert watcher.status == "ok" and not watcher.alerts()
    watcher.hear("start")
    watcher.hear("log", status="test")
    watcher.sweeps(5)
    (alert,) = watcher.alerts()
    assert watcher.status == "down" and alert["count"] == 1 and "last heard at 2027-03-01 08:10" in alert["text"]
    watcher.hear("0")
    assert watcher.status == "ok" and not watcher.alerts()


def test_a_shutdown_stays_quiet_and_maintenance_does_until_it_overruns(watcher):
    watcher.hear("log", status="shutdown")
    watcher.sweeps(20)
    assert watcher.status == "shutdown"
    watcher.hear("log", status="maintenance", reason="A new disk", expected_seconds=600)
    watcher.sweeps(15)
    assert watcher.status == "maintenance" and not watcher.alerts(closed_too=True)
    watcher.sweeps(3)
    (alert,) = watcher.alerts()
    assert watcher.status == "overdue" and alert["count"] == 1 and "(A new disk)" in alert["text"]


@pytest.mark.parametrize("absence", ["restart", "stalled scanner", "tick alone"])
def test_the_watchers_own_absence_is_not_held_against_a_peer(watcher, absence):
    watcher.hear()
    watcher.sweeps(4)
    watcher.now += timedelta(minutes=2 if absence == "restart" else 60)
    if absence == "restart":
        watcher.start()
    elif absence == "tick alone":
        watcher.instance.shared(Pulse).awake_since = None
    watcher.sweeps(5)
    assert not watcher.alerts()
    watcher.sweeps(2)
    assert len(watcher.alerts()) == (absence != "tick alone")


def test_failed_checks_are_news_only_when_another_fails(watcher):
    for free in (400, 300):
        watcher.hear("fail", status="failing", failed={"disk": f"{free} MB"})
    assert [alert["text"] for alert in watcher.alerts(True)] == ["The peer barn reports failed checks. disk: 400 MB"]
    watcher.hear("fail", status="failing", failed={"disk": "200 MB", "halted": "Halted."})
    assert "halted: Halted." in watcher.alerts()[0]["text"] and len(watcher.alerts(True)) == 2
    watcher.hear(status="ok")
    assert not watcher.alerts()
    peers.hear(watcher.instance, "barn", "3", f"rsync\n{KEY} \xff".encode("latin-1") + b"x" * 9000)
    (alert,) = watcher.alerts()
    assert "message: rsync [secret] " in alert["text"] and len(alert["text"]) < 400


def test_pings_that_get_lost_are_told_once_and_not_at_the_first(watcher, site):
    def beats(count):
        for _ in range(count):
            asyncio.run(beating.send_heartbeat(watcher.instance))
        return [(alert["text"], alert["count"]) for alert in watcher.alerts()]

    site.pages["*"] = lambda asked: Answer(f"No way to {asked.path}", 502)
    assert beats(2) == []
    assert beats(3) == [("The heartbeat does not arrive: 127.0.0.1 answered 502.", 1)]
    site.pages["*"] = "OK"
    assert beats(1) == []
    site.pages["*"] = "OK (not found)"
    assert "knows no such check" in beats(1)[0][0]


def test_a_garbled_answer_is_not_quoted(watcher, site):
    site.pages["*"] = lambda asked: Answer("", headers={f"No way to {asked.path}": ""})
    assert asyncio.run(beating.send_heartbeat(watcher.instance)).endswith(": 127.0.0.1 could not be reached.")


def test_a_stranger_learns_nothing_of_secrets_that_cannot_be_read(home, watcher):
    home.append_settings(f'[metrics]\ntoken = "{KEY}"')
    home.write("data/secrets.json", "damaged")
    assert not metrics.admits(watcher.instance, "")
    with pytest.raises(NotFound, match="no such peer"):
        peers.admit(watcher.instance, "", "barn")


def test_a_scan_that_keeps_failing_fails_the_ping_and_announces_no_shutdown(watcher, site, monkeypatch):
    scanner, pulse = watcher.app.scanner, watcher.instance.shared(Pulse)

    async def broken(*_):
        raise ValueError("No such column")

    async def hurried(_):
        await asyncio.gather(*scanner._chores)
        if pulse.failures == 6:
            scanner.stop()

    async def scan(sweep, now, real=scanner._scan):
        await real(True, now)

    monkeypatch.setattr(scanner, "_start_due", broken)
    monkeypatch.setattr(scanner, "_sleep", hurried)
    monkeypatch.setattr(scanner, "_scan", scan)
    asyncio.run(scanner.serve())
    asyncio.run(watcher.app.stopped())
    first, *_, during, last = site.asked
    assert "scan" not in first.json.get("failed", {})
    assert during.json["failed"] == {"scan": "The scan keeps failing: No such column"}
    assert during.target == last.target == f"/ping/{KEY}/house/fail?create=1"


def test_the_beats_go_on_while_the_scanner_waits_for_its_last_run(watcher, site, monkeypatch):
    async def last_run():
        watcher.app.scanner.stop()
        await asyncio.to_thread(wait_until, lambda: len(site.asked) >= 2)

    async def serve():
        run = watcher.app.scanner.adopt(last_run())
        await watcher.app.scanner.serve()
        await run

    monkeypatch.setattr("stellwerk.board.scanner.SWEEP_SECONDS", 0.01)
    asyncio.run(serve())
    assert site.asked[1].json["status"] in ("ok", "failing")


def test_backup_and_mirror_fail_only_once_the_scanner_has_had_time_for_them(home, watcher):
    def failing():
        return {name for name, fault in health.examine(watcher.instance).items() if fault}

    instance, watcher.now = watcher.instance, datetime.now(UTC)  # the database stamps the mirror's changes itself
    home.append_settings('min_free_mb = 0\n[mirror]\nurl = "mysql://stellwerk@127.0.0.1:9/copy"')
    progress.switch_on(instance, mirror.configured(instance))
    schedule.back_up(instance)
    watcher.hear()
    watcher.now += timedelta(days=3)
    watcher.start()
    assert failing() == set()
    watcher.now += timedelta(hours=3)
    assert failing() == {"backup", "mirror"}
    assert re.search(rb"\nstellwerk_mirror_lag_seconds 2[67]\d{4}\.0", metrics.exposition(instance)[0])
    backup.create(instance, None, passphrase="", person="user:olga")
    watcher.now += timedelta(minutes=1)
    assert b"stellwerk_backup_age_seconds 60.0" in metrics.exposition(instance)[0]
    home.append_settings("[typo]")
    assert failing() == {"mirror", "settings"}


def test_an_update_of_an_instance_that_is_shut_down_promises_no_return(watcher, site):
    for expected in (timedelta(minutes=10), None, timedelta(minutes=10)):
        asyncio.run(heartbeat.announce(watcher.instance, "Why", expected=expected))
    told = [(asked.json["status"], asked.json.get("expected_seconds")) for asked in site.asked]
    assert told == [("maintenance", 600), ("shutdown", None)]


@pytest.mark.sqlite
def test_the_alarm_needs_no_database(home, site):
    site.pages["*"] = "OK"
    home.write("data/stellwerk.db", b"no database")

    def alarm():
        config = Config(Home(home.root), schema(), scrubber := Scrubber())
        return asyncio.run(heartbeat.alarm(config, scrubber, f"Damaged. {site.url}/{KEY}"))

    assert not alarm() and not site.asked
    home.append_settings(f'[heartbeat]\nurl = "{site.url}/{KEY}"')
    assert alarm() and site.paths == [f"/{KEY}/fail"]
    assert site.asked[0].json["failed"] == {"database": "Damaged. [secret]"}
    site.pages.clear()
    assert not alarm()


def test_counters_keep_few_labels_and_are_the_same_whenever_they_were_stored(watcher, monkeypatch):
    def called(*tools):
        with watcher.app.db.transaction() as tx:
            for tool in tools:
                watcher.instance.audit.append(tx, "tool.call", ENGINE, tool=tool, decision="auto", status="started")
        lines = metrics.exposition(watcher.instance)[0].decode().splitlines()
        return {line.split('"')[3]: float(line.split()[-1]) for line in lines if line.startswith("stellwerk_tool_")}

    monkeypatch.setattr(counting, "MOST_NAMES", 2)
    assert called("z", "y", "a") == {"z": 1, "y": 1, "(other)": 1}
    asyncio.run(counting.count_for_metrics(watcher.instance))
    assert called("a", "b", "z") == {"z": 2, "y": 1, "(other)": 3}
    watcher.instance.scrubber.register(["stellwerk", "(other)"])
    assert called() == {"z": 2, "y": 1, "[secret]": 3}, "a secret is masked in the labels, and only there"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('[heartbeat]\nurl = "hc-ping.com/0a1b2c3d"', "line 2: the heartbeat's url is not a web address"),
        ("[heartbeat]\nmin_free_mb = 1", '"url" is missing'),
        ('[heartbeat]\nurl = "env:PING"\nskip = "Disk, halt"', 'Did you mean "halted"?'),
        ('[peers.barn]\nkey = "0a1b2c3d"', "line 2: a peer's key takes 16 or more"),
        ('[peers."the barn"]\nkey = "env:KEY"', "cannot be part of an address"),
        ('[metrics]\ntoken = "0a1b2c3d"', "takes 16 characters or more"),
    ],
)
def test_bad_settings_name_the_fault_but_no_credential(text, fault):
    with pytest.raises(FileError) as refused:
        parse_settings(text, schema())
    assert fault in str(refused.value) and "0a1b2c3d" not in str(refused.value)
