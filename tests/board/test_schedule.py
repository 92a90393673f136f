from datetime import UTC, datetime, timedelta
from itertools import islice, takewhile
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stellwerk.board.schedule import When

BERLIN = ZoneInfo("Europe/Berlin")


@pytest.mark.parametrize(
    ("cron", "after", "expected"),
    [
        ("0 9 * * 1-5", "2027-03-26T08:00Z", ["2027-03-29T07:00Z"]),
        ("30 2 * * *", "2027-03-27T12:00Z", ["2027-03-28T01:00Z", "2027-03-29T00:30Z"]),
        ("30 2 * * *", "2027-10-30T12:00Z", ["2027-10-31T00:30Z", "2027-11-01T01:30Z"]),
        ("30 2 * * *", "2027-10-31T01:10Z", ["2027-11-01T01:30Z"]),
    ],
)
def test_clock_changes_neither_skip_nor_double_a_slot(cron, after, expected):
    slots = When(cron=cron).slots(datetime.fromisoformat(after), BERLIN)
    assert list(islice(slots, len(expected))) == [datetime.fromisoformat(time) for time in expected]


@given(st.sampled_from([When(cron="*/20 9-17 * * 1-5"), When(every="50m")]), st.integers(0, 20_000))
def test_passed_gives_the_newest_slots_of_any_gap(when, minutes):
    anchor = datetime(2027, 3, 20, tzinfo=UTC)
    now = anchor + timedelta(minutes=minutes)
    every_one = list(takewhile(lambda slot: slot <= now, when.slots(anchor, BERLIN)))
    passed = when.passed(anchor, now, BERLIN, 10)
    assert len(passed) <= 10 and passed == every_one[-max(1, len(passed)) :]
