"""`init --from`: a whole server without a question."""

import json
import tomllib
from contextlib import closing

import pytest

from stellwerk.app import App, schema
from stellwerk.base.errors import UsageError
from stellwerk.base.home import Home
from stellwerk.brakes.vault import Vault
from stellwerk.features.access import passwords
from stellwerk.features.setup import create_home, read_setup

KEY, PASSWORD = "sk-not-a-real-key", "correct horse battery"


@pytest.mark.sqlite
def test_a_server_is_set_up_from_the_input_and_a_second_time_only_adds_what_it_lacks(home, model):
    def init(**more):
        setup = {
            "models": {"default": {"model": "openai:scripted", "base_url": model.url, "API-Key": KEY}},
            "Search": {"model": "none"},
            "budget": {"Daily_USD": 2},
            "console": {"url": "https://agents.example.com"},
            "backup": {"passphrase": "secret:backup"},
            "agents": {"clerk": {"toolsets": "files", "identity": "Du prüfst Größen."}},
            "secrets": {"mail": "env:GIVEN"},
            "owner": "Ada",
        }
        return home.json("init", "--from", "-", stdin="\ufeff" + json.dumps(setup | more))

    (home.root / "stellwerk.toml").unlink()
    home.env = {"GIVEN": "from a variable"}
    first = init()
    assert first["created"] and not first["differs"] and "stellwerk secret set backup" in first["notes"][0]
    assert first["login_url"].startswith("https://agents.example.com/dashboard/invitation/")
    written = (home.root / "stellwerk.toml").read_text()
    assert tomllib.loads(written)["budget"]["daily_usd"] == 2 and KEY not in written
    with closing(App(Home(home.root))) as app:
        assert app.instance.config.model_key(app.instance.settings.models["default"]) == KEY
        assert app.instance.agents.get(None, app.instance.settings).name == "clerk"

    changed = {"budget": {"daily_usd": 9}, "secrets": {"mail": "another value", "backup": "a passphrase"}}
    second = init(owner={"name": "ada", "password": PASSWORD}, **changed)
    assert (second["created"], second["login_url"]) == (False, None)
    assert second["differs"] == ["budget.daily_usd", "secrets.mail"]
    assert init(owner={"name": "eve", "password": PASSWORD + "!"})["login_url"] is None

    ((name, role, hashed),) = home.sql("SELECT name, role, password FROM users")
    assert (name, role) == ("ada", "owner") and passwords.fits(hashed, PASSWORD)
    assert home.sql("SELECT * FROM tokens WHERE kind = 'invitation'") == []
    assert (home.root / "stellwerk.toml").read_text() == written
    stored = Vault(Home(home.root)).open()
    assert (stored["mail"], stored["backup"]) == (["from a variable"], ["a passphrase"])
    assert not any(secret.encode() in home.stored_bytes() for secret in (KEY, PASSWORD, "a passphrase"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"owner": {"name": "ada", "password": "short"}}', "A password has 10"),
        ('{"agents": {"a": {}, "b": {"toolsets": ["fils"]}}}', '"fils" is not a toolset'),
        ('{"default_agent": "nobody"}', 'no agent "nobody"'),
    ],
)
def test_a_refused_file_leaves_no_home_behind(home, tmp_path, text, message):
    home.root = tmp_path / "new"
    assert message in home.run("init", "--from", "-", stdin=text, status=2).err and not home.root.exists()


def test_nested_sections_are_written_as_they_were_given_and_their_credentials_are_not(tmp_path):
    given = {
        "policy": [{"tool": "mail_send", "when": 'args.subject == "a\\tb"', "decision": "auto"}, {"decision": "deny"}],
        "mail": {"address": "a@example.com", "smtp_url": "smtps://mail.example.com", "password": "mail password"},
        "commands": {"df": {"description": "Space", "argv": ["df", "{at}"], "parameters": {"at": ["/"]}}},
        "sql": {"Shop": {"url": "postgresql://u@db.example.com/shop", "password": "sql password"}},
        "chat": {"telegram": {"token": "123:telegram-token"}},
        "timezone": "Asia/Tokyo",
    }
    setup = read_setup(json.dumps(given), "setup.json", schema())
    create_home(Home(tmp_path), setup.content)
    text = (tmp_path / "stellwerk.toml").read_text()
    assert sorted(setup.secrets) == ["chat-telegram-token", "mail-password", "sql-Shop-password"]
    for name, value in setup.secrets.items():
        text = text.replace(f"secret:{name}", value, 1)
    assert {key: tomllib.loads(text)[key] for key in given} == given


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"limits": {\n"max_step": 3}}', 'line 3: "max_step" is not a known key'),
        ('{"limits": {}, "Limits": {}}', '"Limits" is given twice'),
        ('{\n"example": true,\n}', "line 3: this is not valid JSON"),
        ('{"secrets": {"a": "env:NOT_SET"}}', '"env:NOT_SET" has no value here'),
        ('{"secrets": {"a b": "value"}}', '"a b" is not a name for a secret'),
        ('{"secrets": {"a": 12345678}}', "must be text"),
        ('{"agents": {"../a": {}}}', '"../a" is not a name for an agent'),
        ('{"default_agent": "\\ud800"}', "half a character"),
        ('{"agents": {"a": {}, "A": {}}}', "two letter cases"),
        ('{"version": 2}', "version"),
    ],
)
def test_a_bad_setup_file_names_its_fault(text, message):
    with pytest.raises(UsageError, match=message):
        read_setup(text, "setup.json", schema())
