import json
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo


def test_cron_dst_vectors(home, data):
    vectors = json.loads((data / "cron-dst/cronsim_dst_vectors.json").read_text())
    assert vectors
    for number, case in enumerate(vectors):
        home.task(f"case-{number}", f"when: {{cron: {case['expr']}, timezone: {case['tz']}}}")
    for number, case in enumerate(vectors):
        start = datetime.fromisoformat(case["start_local"]).replace(tzinfo=ZoneInfo(case["tz"]), fold=case["fold"])
        slots = home.json(
            "task", "next", f"case-{number}", "--after", start.isoformat(), "--count", len(case["expected"])
        )
        assert slots == case["expected"], case["name"]


def test_nyse_holidays(home, data):
    (file,) = (data / "nyse-holidays").glob("*.csv")
    closed = {date(int(y), int(m), int(d)) for m, d, y in (line.split("/") for line in file.read_text().split())}
    first, last = date(1928, 1, 1), max(closed)
    days = [first + timedelta(days=offset) for offset in range((last - first).days + 1)]
    expected = [day for day in days if day.weekday() < 5 and day not in closed]
    home.task("open", "when: {cron: 0 11 * * 1-5, timezone: America/New_York}\nonly_when_market_open: NYSE")
    slots = home.json("task", "next", "open", "--after", first.isoformat(), "--count", len(expected))
    assert {date.fromisoformat(slot[:10]) for slot in slots} ^ set(expected) == set()
