"""Guarantee 4: everything is on record."""

import json
import sqlite3

import pytest


@pytest.fixture
def recorded(home):
    home.call("file_write", path="a.txt", content="first")
    return home


def without_triggers(home):
    for (name,) in home.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        home.sql(f"DROP TRIGGER {name}")


def test_the_database_refuses_to_change_the_log(recorded):
    for statement in (
        "UPDATE audit_log SET tool = 'other'",
        "UPDATE audit_log SET payload = '{}'",
        "DELETE FROM audit_log",
        "INSERT OR REPLACE INTO audit_log SELECT * FROM audit_log WHERE seq = 2",
    ):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            recorded.sql(statement)


@pytest.mark.parametrize(
    "tampering",
    [
        ["UPDATE audit_log SET tool = 'file_read' WHERE seq = 2"],
        ["UPDATE audit_log SET payload = replace(payload, 'first', 'other') WHERE seq = 2"],
        ["UPDATE audit_log SET payload = NULL, salt = NULL WHERE seq = 2"],
        ["DELETE FROM audit_log WHERE seq = 2"],
        [f"UPDATE audit_log SET seq = {new} WHERE seq = {old}" for old, new in ((2, 99), (3, 2), (99, 3))],
    ],
    ids=["column", "payload", "erased in secret", "removed", "reordered"],
)
def test_verify_names_the_entry_that_was_tampered_with(recorded, tampering):
    without_triggers(recorded)
    for statement in tampering:
        recorded.sql(statement)
    failed = recorded.run("audit", "verify", "--json", status=1)
    assert failed.json["broken_at"] == 2 and "Entry 2" in failed.err


def test_export_is_json_lines_with_the_public_fields(recorded):
    entries = [json.loads(line) for line in recorded.run("audit", "export").out.splitlines()]
    fields = "seq at kind actor model run parent_run root_run tool args decision status hash"
    assert [entry["kind"] for entry in entries] == ["run.started", "tool.call", "tool.result", "run.ended"]
    assert set(fields.split()) <= entries[1].keys()
    assert entries == recorded.json("audit", "export") == recorded.json("audit", "list")
    assert recorded.json("audit", "verify")["head"] == entries[-1]["hash"]
