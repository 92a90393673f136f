"""Stored secrets."""

import json

import pytest

from tests.support.home import MAIL
from tests.support.scripted import Held, call

VALUE = "plum tree 4711"


def everything(home):
    return b"".join(path.read_bytes() for path in home.root.rglob("*") if path.is_file())


@pytest.fixture
def keyed(home):
    home.settings(model='api_key = "secret:model"')
    return home


def key_sent(home, model):
    home.run("run", "go")
    return model.headers[-1]["Authorization"].removeprefix("Bearer ")


def test_a_secret_is_stored_encrypted_used_rotated_and_deleted(keyed, model):
    assert "stellwerk secret set model" in keyed.run("run", "go", status=1).err
    keyed.run("secret", "set", "model", stdin=VALUE + "\r\n", cold=True)
    (key_file,) = keyed.root.glob("data/*.key")
    assert key_file.stat().st_mode & 0o777 == 0o600 and b"plum" not in everything(keyed)
    assert [each["name"] for each in keyed.json("secret", "list")] == ["model"]
    assert key_sent(keyed, model) == VALUE

    assert keyed.json("secret", "set", "model", stdin="another value")["rotated"]
    keyed.file("old.txt", f"{VALUE}, another value")
    assert key_sent(keyed, model) == "another value"
    assert keyed.call("file_read", path="old.txt")["result"] == "[secret], [secret]"

    keyed.run("secret", "delete", "model")
    keyed.run("secret", "delete", "model", status=1)
    kinds = [entry["kind"] for entry in keyed.json("audit", "list") if entry["kind"].startswith("secret")]
    assert kinds == ["secret.set", "secret.rotated", "secret.deleted"] and not key_file.exists()


def test_the_key_is_rotated_between_a_variable_and_a_file(keyed, model):
    keyed.env["STELLWERK_SECRET_KEY"] = "the first long random key"
    keyed.run("secret", "set", "model", stdin=VALUE)
    assert not list(keyed.root.glob("data/*.key"))
    keyed.run("secret", "rotate-key", status=2)
    keyed.env["STELLWERK_NEW_SECRET_KEY"] = "the second long random key"
    keyed.run("secret", "rotate-key")
    assert "key is wrong" in keyed.run("run", "go", status=1).err

    keyed.env = {"STELLWERK_SECRET_KEY": "the second long random key"}
    keyed.run("secret", "rotate-key", "--to", "file")
    keyed.env = {}
    (first,) = keyed.root.glob("data/*.key")
    keyed.run("secret", "rotate-key")

    assert key_sent(keyed, model) == VALUE and not first.exists()


def test_without_the_key_nothing_runs_because_nothing_could_be_masked(home, model):
    home.run("secret", "set", "mail", stdin=VALUE)
    next(home.root.glob("data/*.key")).unlink()
    assert "could not be masked" in home.run("run", "go", status=1).err and model.requests == []
    home.run("secret", "delete", "mail")
    home.run("run", "go")


def test_a_value_cannot_be_moved_to_another_name(home):
    for name in ("mail", "model"):
        home.run("secret", "set", name, stdin=f"{name} password")
    file = home.root / "data/secrets.json"
    stored = json.loads(file.read_text())
    stored["secrets"]["model"] = stored["secrets"]["mail"]
    file.write_text(json.dumps(stored))
    assert "cannot be decrypted" in home.run("runs", "list", status=1).err


def test_a_secret_stored_during_a_run_is_masked_from_the_next_call_on(home, model):
    home.file("notes.txt", VALUE)
    held = Held(call("file_read", path="notes.txt"))
    model.will(held)
    process = home.start("run", "go")
    held.wait()
    home.run("secret", "set", "new", stdin=VALUE)
    held.release()
    process.wait()
    assert "[secret]" in model.results()[0]


def test_a_staged_call_that_turns_out_to_hold_a_secret_is_not_sent(home):
    id = home.call("mail_send", **MAIL | {"body": VALUE})["proposal"]
    home.run("secret", "set", "new", stdin=VALUE)
    assert "holds a secret" in home.run("approvals", "approve", id, status=1).err and home.outbox() == []


def test_a_secret_inside_a_word_attachment_is_found(home):
    import docx

    document = docx.Document()
    document.add_paragraph(f"password: {VALUE}")
    document.save(home.file("a.docx", ""))
    home.run("secret", "set", "new", stdin=VALUE)
    assert home.call("mail_send", status=1, **MAIL, attachments=["a.docx"])["status"] == "denied"


def test_a_reply_is_kept_if_its_key_is_deleted_while_it_is_under_way(keyed, model):
    keyed.run("secret", "set", "model", stdin=VALUE)
    held = Held("Paid for.")
    model.will(held)
    process = keyed.start("run", "go", "--json")
    held.wait()
    keyed.run("secret", "delete", "model")
    held.release()
    assert (process.wait().json["result"], process.wait().json["steps"]) == ("Paid for.", 1)
