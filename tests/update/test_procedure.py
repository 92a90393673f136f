"""Updates that are refused or cut short, in a small environment whose new version is never started."""

import json
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from stellwerk.app import App
from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.brakes.scrub import Scrubber
from stellwerk.features import backup
from stellwerk.features.update import database, errands, health, installation, installer, procedure
from stellwerk.features.update.feed import Offer
from tests.support.releases import steps

RELEASE = SimpleNamespace(version="2.0", channel="prod", sha256="", wheel="new.whl", pins=())
OFFER = Offer(RELEASE, "key", "1.0")


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.fixture
def packages(tmp_path, monkeypatch):
    """Those of a venv that the installation takes for its own. Their file `version` says what is installed."""
    root = tmp_path / "venv"
    folders = {"purelib": root / "packages/all", "scripts": root / "bin"}
    for folder in folders.values():
        folder.mkdir(parents=True)
    (root / "pyvenv.cfg").touch()
    (told := folders["purelib"] / "version").write_text("1.0")
    own = SimpleNamespace(read_text=lambda _: None, locate_file=lambda _: folders["purelib"])

    def install(python, *_):
        (new := python.parent.parent / "packages/all/version").unlink()
        new.write_text("2.0")

    monkeypatch.setattr(sys, "prefix", str(root))
    monkeypatch.setattr(installation, "sysconfig", SimpleNamespace(get_path=folders.get))
    monkeypatch.setattr(installation, "distribution", lambda _: own)
    monkeypatch.setattr(installer, "install", install)
    monkeypatch.setattr(installer, "extras_in_use", list)
    for module in (installation, procedure):
        monkeypatch.setattr(module, "version", lambda _: told.read_text())
    return folders["purelib"]


@pytest.fixture
def update(home, packages, monkeypatch):
    @contextmanager
    def opened():
        with closing(App(Home(home.root))) as app:
            yield app.instance

    def send(errand, place, person, _, **details):
        return json.dumps(getattr(errands, f"_{errand}")(place, person, details))

    monkeypatch.setattr(errands, "send", send)
    monkeypatch.setattr(health, "try_out", lambda *_: None)
    return procedure.Update(installation.Installation(), Home(home.root), opened, "user:olga", Scrubber(), print)


def state(update, packages):
    return (packages / "version").read_text(), update.installation.pending()


def test_an_installation_that_cannot_be_replaced_says_why(packages, monkeypatch):
    installation.Installation().require_replaceable()
    for where, name, value, fault in [
        (installation.os, "access", lambda *_: False, "cannot be written"),
        (sys, "base_prefix", sys.prefix, "no virtual environment of its own"),
        (sys, "platform", "win32", "Windows keeps"),
    ]:
        with monkeypatch.context() as changed, pytest.raises(StellwerkError, match=fault):
            changed.setattr(where, name, value)
            installation.Installation().require_replaceable()


def test_an_update_is_refused_beside_another_machine_or_another_update(home, update, packages):
    if home.postgres:
        home.sql("INSERT INTO cluster_processes VALUES ('far', 'far', 'another machine', '1.0', '1 hour', now())")
        with pytest.raises(StellwerkError, match="1 of Stellwerk's processes run on other machines"):
            update.to(OFFER, b"")
        assert state(update, packages) == ("1.0", None) and not steps(home)
    with update.installation.locked(), pytest.raises(StellwerkError, match="is under way"):
        update.to(OFFER, b"")
    (packages / "version").write_text("3.0")  # while the question waited for its answer
    with pytest.raises(StellwerkError, match="came first"):
        update.to(OFFER, b"")


def test_an_interruption_before_the_restart_leaves_the_old_version(home, update, packages, monkeypatch):
    monkeypatch.setattr(health, "try_out", raising(KeyboardInterrupt))
    done = update.to(OFFER, b"")
    assert (done["fault"], done["halted"], state(update, packages)) == ("It was interrupted.", False, ("1.0", None))

    monkeypatch.setattr(installer, "install", raising(KeyboardInterrupt))
    with pytest.raises(StellwerkError, match=r"1\.0 stays installed"):
        update.to(OFFER, b"")
    assert [step for step, _ in steps(home)][-3:] == ["rolled_back", "started", "abandoned"]


def test_an_update_stays_pending_until_the_restart_is_proven(home, update, packages, monkeypatch, tmp_path):
    with monkeypatch.context() as cut_short, pytest.raises(StellwerkError, match="not yet proven"):
        cut_short.setattr(health, "await_return", raising(KeyboardInterrupt))
        update.to(OFFER, b"")
    with pytest.raises(StellwerkError, match=f"--home {home.root} update"):
        procedure.unfinished(update.installation, Home(tmp_path))
    (packages / "version").write_text("3.0")  # by hand
    assert procedure.unfinished(update.installation, update.home) is None
    (packages / "version").write_text("2.0")

    assert update.settle(procedure.unfinished(update.installation, update.home))["status"] == "updated"
    assert state(update, packages) == ("2.0", None) and not database.set_aside(update.home).exists()


def test_an_old_database_is_settled_before_it_is_in_place_and_no_newer_one_is_lost(home, monkeypatch):
    place, details, kept = Home(home.root), {"new": "2.0", "fault": "", "may_have_worked": True}, set()
    for _ in range(2):
        database.save(place)
        home.sql("UPDATE alembic_version SET version_num = '9000'")
        with monkeypatch.context() as killed, pytest.raises(KeyboardInterrupt):
            killed.setattr(backup, "settle_restored", raising(KeyboardInterrupt))
            errands._rolled_back(place, "user:olga", details)
        kept.add(errands._rolled_back(place, "user:olga", details)["newer_database"])

    def version_in(place):
        if home.postgres:
            return home.sql(f"SELECT version_num FROM {place.removeprefix('the schema ')}.alembic_version")[0][0]
        return database.schema_of(Path(place))

    assert list(map(version_in, kept)) == ["9000", "9000"]
    assert home.sql("SELECT count(*) FROM audit_log WHERE kind = 'restored'") == [(2,)]
