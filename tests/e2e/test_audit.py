"""Guarantee 4: everything is on record."""

import csv
import io
import json

import pytest

from tests.support.tampering import REFUSED, without_triggers


@pytest.fixture
def recorded(home):
    home.call("file_write", path="a.txt", content="first")
    return home


def test_the_database_refuses_to_change_the_log(recorded):
    for statement in (
        "UPDATE audit_log SET tool = 'other'",
        "UPDATE audit_log SET payload = '{}'",
        "DELETE FROM audit_log",
        "TRUNCATE audit_log" if recorded.postgres else "REPLACE INTO audit_log SELECT * FROM audit_log WHERE seq = 2",
    ):
        with pytest.raises(REFUSED, match="append-only"):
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
    without_triggers(recorded, "audit_log")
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


def test_a_cut_off_tail_shows_against_an_earlier_head(recorded):
    head = recorded.json("audit", "verify")["head"]
    recorded.call("file_list")
    recorded.run("audit", "verify", "--head", head)
    without_triggers(recorded, "audit_log")
    recorded.sql("DELETE FROM audit_log WHERE seq >= 4")
    assert "cut off" in recorded.run("audit", "verify", "--head", head, status=1).err


def test_an_erased_payload_is_gone_and_the_chain_still_verifies(recorded):
    head = recorded.json("audit", "verify")["head"]
    assert b'"first"' in recorded.stored_bytes()

    recorded.run("audit", "erase", "2", "--reason", "Asked to.")

    entries = recorded.json("audit", "list")
    assert (entries[1]["tool"], entries[1]["args"], entries[1]["erased"]) == ("file_write", None, True)
    assert (entries[-1]["kind"], entries[-1]["detail"]) == ("audit.erased", {"entry": 2, "reason": "Asked to."})
    assert b'"first"' not in recorded.stored_bytes()
    recorded.run("audit", "verify", "--head", head)
    recorded.run("audit", "erase", str(entries[-1]["seq"]), status=1)
    assert recorded.json("runs", "list")[0]["effects"][0]["args"] is None and recorded.json("policy", "replay") == []


def test_csv_export_holds_no_formula(home):
    home.run("tool", "call", '=HYPERLINK("x")', '{"a": "ü,\\n"}', status=1)
    exported = home.run("audit", "export", "--format", "csv").out
    rows = list(csv.DictReader(io.StringIO(exported.removeprefix("\ufeff"))))
    assert exported.startswith("\ufeff") and rows[1]["tool"] == '\'=HYPERLINK("x")'
    assert json.loads(rows[1]["args"]) == {"a": "ü,\n"}
