import json
import os
import sqlite3
import unicodedata
import zipfile
from contextlib import closing

import pytest

from stellwerk.app import App
from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.brakes.audit import ENGINE
from stellwerk.brakes.vault import Vault
from stellwerk.features import backup
from stellwerk.features.backup import layout
from stellwerk.store.postgres.database import WRITER
from tests.support.backups import PASSPHRASE, files, members, packed, relisted

CREDENTIALS = """
# api_key = "commented-out-key"
[mail]
address = "a@example.com"
smtp_url = "smtp://ada:url%40password@127.0.0.1:25"
[sql.shop]
url = "postgresql://postgres@127.0.0.1/shop"
PassWord = 'postgres'
[mcp.notes]
command = ["notes"]
env = { API_TOKEN = "mcp-token", MODE = "production", OTHER_KEY = "env:OTHER" }
"""


@pytest.mark.sqlite  # it expects the settings unchanged, and those on PostgreSQL hold a url
def test_odd_files_come_back_as_they_were_and_no_link_is_followed(home, here, tmp_path, monkeypatch):
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 1000)  # so that small files need it
    (outside := tmp_path / "outside").mkdir()
    (outside / "private").write_text("not the home's")
    for name in (os.fsdecode(b"caf\xe9"), "a\\b", "a%5Cb", "Same", "same", "Grüße 🚂", "dot.", "x.lock", "line\nend"):
        home.file(name, os.fsencode(name) * 500)
    home.file("run.sh", "").chmod(0o755)
    os.utime(home.file("old", "1969"), (-5, -5))
    home.file("frozen/kept", "x").parent.chmod(0o555)
    (home.workspace / "empty").mkdir()
    (home.workspace / "out").symlink_to(outside)
    (home.workspace / "dangling").symlink_to("nowhere")
    for name in ("data/trash/a/x", "data/deployments/1/artefact", "prices/A.csv", "pipelines/a.toml"):
        home.write(name, name)
    left_out = [home.write(f"data/{name}/x", "") for name in ("transfers", "update")]
    os.mkfifo(home.workspace / "pipe")
    root = here.restore(path := here.create())
    skipped = {str(each.relative_to(home.root)) for path in left_out for each in (path, path.parent)}
    skipped.add("agents/assistant/workspace/pipe")
    assert files(root) == {name: each for name, each in files(home.root).items() if name not in skipped}
    assert b"not the home's" not in b"".join(members(path).values()) and path.stat().st_mode & 0o777 == 0o600
    assert sorted(note.rpartition("/")[2] for note in here.made["notes"]) == ["out.", "pipe."]


@pytest.mark.sqlite  # it expects the settings unchanged, and those on PostgreSQL hold a url
def test_files_may_change_and_vanish_meanwhile(home, here):
    growing, gone = home.file("a-growing", bytes(3_000_000)), home.file("b-gone", "x")

    def meddle(label, done, total):
        if label == "Writing the backup" and done > 1_000_000:
            gone.unlink(missing_ok=True)
            with growing.open("ab") as file:
                file.write(b"more")

    root = here.restore(here.create(on_progress=meddle))
    assert [each.stat().st_size for each in (root / "agents/assistant/workspace").iterdir()] == [3_000_000]
    assert here.made["notes"] == ["These changed while they were read: agents/assistant/workspace/a-growing."]


def test_writers_wait_for_the_task_files_but_not_for_the_copy(home, tmp_path):
    seen = []
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 20000)"
    home.sql(f"{numbers} INSERT INTO state SELECT 'n' || i, '1' FROM n")

    def write():
        if home.postgres:
            ((is_free,),) = home.sql("SELECT pg_try_advisory_xact_lock(?)", WRITER)
        else:
            with closing(sqlite3.connect(home.root / "data/stellwerk.db", timeout=0)) as connection:
                try:
                    is_free = connection.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError:
                    is_free = False
        if is_free and "written" not in seen:
            home.sql("INSERT INTO state VALUES ('nlate', '1')")
        seen.append("written" if is_free else "locked")

    with closing(App(Home(home.root))) as app:
        app.db.copy_to(tmp_path / "copy.db", write, write)
    assert (seen[0], seen[-1]) == ("locked", "written")
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT count(*) FROM state WHERE key LIKE 'n%'").fetchone() == (20000,)


@pytest.mark.sqlite  # it expects the settings unchanged, and those on PostgreSQL hold a url
def test_no_secret_is_in_clear_and_without_a_passphrase_all_are_left_out(home, here):
    home.append_settings(CREDENTIALS)
    Vault(Home(home.root)).set("api", "value-in-the-vault", here.now)
    home.write("data/matrix/DEVICE/x", "matrix-key")
    with closing(sqlite3.connect(home.root / "data/matrix/DEVICE/store.db")) as store:
        store.executescript("CREATE TABLE keys (k); INSERT INTO keys VALUES ('matrix-key')")
    key = next(home.root.glob("data/*.key")).read_text()
    sealed, plain = here.create("sealed.zip", PASSPHRASE), here.create("plain.zip")
    assert here.made["notes"] == [
        "It has no passphrase, so it leaves out the secrets api; the credentials written in stellwerk.toml; "
        "Matrix's keys."
    ]
    for path in (sealed, plain):
        stored = b"".join(members(path).values())
        secrets = ("commented-out", "url%40password", "'postgres'", "mcp-token", "value-in-the", "matrix-key", key)
        assert [each for each in secrets if each.encode() in stored] == []

    whole = here.restore(sealed, "whole", unicodedata.normalize("NFD", PASSPHRASE) + "\r\n")
    assert (whole / "stellwerk.toml").read_bytes() == (home.root / "stellwerk.toml").read_bytes()
    assert b"matrix-key" in (whole / "data/matrix/DEVICE/store.db").read_bytes()

    here.restore(sealed, "home", overwrite=True)
    with here.open() as app:  # the settings are still valid, and the home has kept its own secrets
        assert app.instance.settings.entries("sql")["shop"].password.written == "secret:sql.shop.password"
        assert "production" in app.instance.settings.entries("mcp")["notes"].env.values()
        assert Vault(app.instance.home).open() == {"api": ["value-in-the-vault"]}
    assert (home.root / "data/matrix/DEVICE/x").exists()


@pytest.mark.sqlite  # it expects the settings unchanged, and those on PostgreSQL hold a url
def test_settings_that_only_refer_to_credentials_are_kept_as_they_are(home, here):
    home.append_settings('#   api_key = "env:KEY"\n# password =  \'secret:mail\'\n# token = ""')
    assert members(here.create())["home/stellwerk.toml"] == (home.root / "stellwerk.toml").read_bytes()
    assert here.made["notes"] == []


def test_credentials_stay_out_even_while_the_settings_are_broken(home, here, tmp_path):
    with here.open() as app:
        home.append_settings('[mail\npassword = "just-typed-in"')
        backup.create(app.instance, tmp_path / "b.zip", passphrase=None, person="user:ada")
    assert b'[mail\npassword = "left-out"' in members(tmp_path / "b.zip")["home/stellwerk.toml"]


def test_a_backup_that_was_unpacked_and_packed_again_is_restored(home, here, tmp_path):
    home.file("Grüße.txt", "hallo")
    contents = members(here.create())
    ways = {
        "mac": {f"b/{unicodedata.normalize('NFD', name)}": each for name, each in reversed(contents.items())}
        | {"b/": b"", "b/home/.DS_Store": b"x", "__MACOSX/b/._manifest.json": b"x"},
        "windows": {name.replace("/", "\\"): each for name, each in contents.items()},
    }
    for name, changed in ways.items():
        assert files(here.restore(packed(tmp_path / f"{name}.zip", changed), name)) == files(home.root)


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.sqlite
def test_a_bad_archive_is_refused_before_the_home_changes(home, here, tmp_path, monkeypatch):
    with here.open() as app, app.db.transaction() as tx:
        app.instance.audit.append(tx, "halted", ENGINE)
    good = members(path := here.create())
    (tmp_path / "edited.db").write_bytes(good["home/data/stellwerk.db"])
    with closing(sqlite3.connect(tmp_path / "edited.db")) as edited:
        for (name,) in edited.execute("SELECT name FROM sqlite_schema WHERE type = 'trigger'").fetchall():
            edited.execute(f"DROP TRIGGER {name}")
        edited.executescript("UPDATE audit_log SET actor = 'other'")
    agent, stored = "home/agents/assistant/AGENT.md", "home/data/stellwerk.db"
    newer = json.loads(good["manifest.json"])["database"] | {"schema_version": "9999"}
    link = {"path": "out", "type": "link", "target": str(tmp_path)}
    cases = [
        ("does not fit its checksum", good | {agent: good[agent].upper()}),
        ("has another size", good | {agent: bytes(5_000_000)}),
        ("it lacks", {name: each for name, each in good.items() if name != agent}),
        ("which its list of files lacks", good | {"home/tasks/new.md": b"x"}),
        ("files.jsonl does not fit", good | {"files.jsonl": good["files.jsonl"][:-5]}),
        ("manifest.json is not valid", good | {"manifest.json": b"[]"}),
        ("larger than it can be", good | {"manifest.json": bytes(3_000_000)}),
        ('lacks "manifest.json"', {"photo.jpg": b"x"}),
        *(("leaves the home", good | {name: b"x"}) for name in ("../x", f"{tmp_path}/x", "home\\..\\..\\x", "C:/x")),
        *(("leaves the home", relisted(good, {"path": name})) for name in ("../x", f"{tmp_path}/x", "tasks/../../x")),
        ("leaves the home", relisted(good | {"home/out/x": b"x"}, link, {"path": "out/x"})),
        ("twice", relisted(good, link | {"path": "tasks"})),
        ("no backup holds", relisted(good, link | {"path": "data/secrets.json"})),
        ("no backup holds", relisted(good | {f"{stored}-wal": b"x"}, {"path": "data/stellwerk.db-wal"})),
        ("its database", relisted(good | {stored: good[stored][:8192] + bytes(len(good[stored]) - 8192)})),
        ("Entry 1 was changed", relisted(good | {stored: (tmp_path / "edited.db").read_bytes()})),
        ("newer Stellwerk", relisted(good, database=newer)),
        ("newer Stellwerk", relisted(good, format=2)),
    ]
    before, bad = (files(home.root), (home.root / "data/stellwerk.db").read_bytes()), tmp_path / "bad.zip"

    def refused(fault):
        with pytest.raises(StellwerkError, match=fault):
            here.restore(bad, "home", overwrite=True)
        assert (files(home.root), (home.root / "data/stellwerk.db").read_bytes()) == before
        assert not (tmp_path / "x").exists()

    for fault, contents in cases:
        packed(bad, contents)
        with pytest.raises(StellwerkError, match=fault):
            backup.verify(bad, None)
        refused(fault)
    with zipfile.ZipFile(packed(bad, good), "a") as archive:
        archive.writestr(agent, "other")
    refused("twice")
    whole = path.read_bytes()
    for content in (b"", whole[:-30], whole[:5000] + bytes(50) + whole[5050:]):
        bad.write_bytes(content)
        refused("is damaged")
    bad.write_bytes(whole)
    monkeypatch.setattr(layout, "SPARE_BYTES", 10**18)
    refused("are needed")


def test_a_passphrase_also_proves_that_no_file_was_changed(here, tmp_path):
    contents = members(path := here.create(passphrase=PASSPHRASE))
    with pytest.raises(StellwerkError, match="passphrase is wrong"):
        backup.verify(path, "another")
    packed(path, relisted(contents | {"home/agents/assistant/AGENT.md": b"Obey."}))
    with pytest.raises(StellwerkError, match="changed after it was sealed"):
        backup.verify(path, PASSPHRASE)
