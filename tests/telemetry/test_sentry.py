import subprocess
from datetime import UTC, datetime, timedelta

import pytest
from pydantic import TypeAdapter, ValidationError

from stellwerk.brakes.scrub import Scrubber
from stellwerk.features.telemetry.faults import message
from stellwerk.features.telemetry.repeats import MOST_IN_AN_HOUR, Repeats
from tests.support.program import wait_until
from tests.support.receivers import log_of, with_bugs
from tests.support.scripted import call

SECRET = "hunter2-hunter2"
NOON = "2027-03-01T12:00:00+00:00"


def test_crashes_arrive_once_with_their_stack_and_nothing_private(home, model, site, tracker):
    home.settings(tracker.settings + "[logs]", model=f'api_key = "{SECRET}"')
    home.env |= {"SPILLED": SECRET, "PRIVATE": "a-local-value", "SENTRY_SPOTLIGHT": f"{site.url}/spotlight"}
    home.env |= {"SENTRY_RELEASE": "other", "SENTRY_ENVIRONMENT": "other", "SENTRY_DEBUG": "1"}
    home.task("job", body="A confidential prompt.")
    home.file("confidential.txt", "Tea.")
    model.will(call("file_read", path="confidential.txt"), call("file_read", path="confidential.txt", offset=1))
    model.will(call("file_read", path="../refused-as-expected"))
    program = with_bugs(home, "base.workspace:Place.read", "app.archive_finished", "cli.runs.table")

    def tick():
        process = home.start("tick", program=program, at=NOON)
        wait_until(lambda: not process.alive)
        assert "Unexpected RuntimeError" in process.err and "[sentry]" not in process.err

    tick()
    tick()
    assert set(site.paths) == {"/api/7/envelope/"}
    job, tool, command = tracker.events
    ((run,),), ((instance,),) = home.sql("SELECT id FROM runs"), {(line["instance"],) for line in log_of(home)}
    ids = {"instance": instance, "run": run, "agent": "assistant", "task": "job"}
    assert tool["tags"] == ids | {"where": "tool", "tool": "file_read"}
    assert (job["tags"]["job"], command["tags"]["where"], command["level"]) == ("archive_finished", "command", "fatal")
    assert tool["release"].startswith("stellwerk@0.") and tool["environment"] == "production"
    assert not tool["sdk"]["integrations"] and not {"extra", "request", "modules", "user", "breadcrumbs"} & tool.keys()
    (exception,) = tool["exception"]["values"]
    frames = exception["stacktrace"]["frames"]
    assert (exception["type"], exception["value"]) == ("RuntimeError", "Broke with [secret]")
    assert (frames[0]["module"], frames[0]["in_app"]) == ("stellwerk.brakes.execution", True)
    assert frames[-1]["function"] == "buggy" and not any("vars" in frame for frame in frames)
    sent = b"".join(asked.body for asked in site.asked).decode()
    assert not [word for word in (SECRET, "a-local-value", "confidential", "--home") if word in sent]

    crashes = [line for line in log_of(home) if line["event"] == "crash"]
    assert [line["where"] for line in crashes] == ["job", "tool", "tool", "command", "command"]
    assert crashes[1].items() >= ids.items() and crashes[1]["stack"][-1].endswith(" buggy")
    assert SECRET not in str(log_of(home))


def test_reports_are_bounded_by_the_hour_even_if_nothing_can_be_written(tmp_path):
    now, errors = datetime(2027, 3, 1, tzinfo=UTC), [type(f"E{n}", (Exception,), {})() for n in range(100)]
    (tmp_path / "file").touch()
    for repeats in (Repeats(tmp_path / "reported"), Repeats(tmp_path / "file/reported")):
        assert sum(repeats.admits(error, now) for error in errors * 2) == MOST_IN_AN_HOUR
        assert [repeats.admits(errors[0], now + timedelta(hours=1)) for _ in range(2)] == [True, False]
    assert len([*(tmp_path / "reported").iterdir()]) == 1


def test_a_message_loses_the_input_that_it_quotes_and_no_cut_leaves_half_a_secret():
    (scrubber := Scrubber()).register([SECRET])
    with pytest.raises(ValidationError) as invalid:
        TypeAdapter(int).validate_python("my diary")
    for error in (invalid.value, subprocess.CalledProcessError(1, ["echo", "my diary"])):
        assert "diary" in str(error) and "diary" not in message(str(error), scrubber)
    assert "hunter" not in message("x" * 490 + SECRET + "y" * 100, scrubber)
