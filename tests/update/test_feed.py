"""What a feed may offer, and what is refused. Real updates are in tests/services/test_update.py."""

import asyncio
import hashlib
import json
from contextlib import closing
from importlib.metadata import version

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from scripts import release as releasing
from stellwerk.app import App, schema
from stellwerk.base.errors import StellwerkError
from stellwerk.base.home import Home
from stellwerk.base.http import basic
from stellwerk.base.settings import parse_settings
from stellwerk.features.update import database, errands, feed, keys, manifest, status
from stellwerk.features.update.health import Unhealthy
from tests.support.releases import CHECKOUT, small_wheel, steps
from tests.support.site import Answer, Site

KEY, OTHER_KEY = Ed25519PrivateKey.generate(), Ed25519PrivateKey.generate()
MANIFEST, WHEEL = "/prod/manifest.json", "/prod/stellwerk-99.0-py3-none-any.whl"


def public(key):
    return keys.spell(key.public_key().public_bytes_raw())


@pytest.fixture
def publish(home, site, tmp_path):
    retired = public(Ed25519PrivateKey.generate())
    home.append_settings(f'[update]\nfeed = "{site.url}/"\npublic_keys = ["{retired}", "{public(KEY)}"]')

    def publish(key=KEY, built=("stellwerk", "99.0"), **changes):
        wheel = small_wheel(tmp_path, *built).read_bytes()
        told = {"name": "stellwerk", "channel": "prod", "version": "99.0", "requires_python": ">=3", "pins": ["a==1"]}
        told |= {"wheel": WHEEL[6:], "size": len(wheel), "sha256": hashlib.sha256(wheel).hexdigest()}
        release = manifest.Release(**told | changes, created_at="2030-01-01T00:00:00Z")
        site.pages |= {MANIFEST: Answer(manifest.sign(release, key)), WHEEL: Answer(wheel)}

    return publish


def download(home):
    async def both(instance):
        return await feed.download(instance, (await feed.check(instance, "user:olga")).release, "user:olga")

    with closing(App(Home(home.root))) as app:
        return asyncio.run(both(app.instance))


def test_only_a_person_asks_the_feed_and_a_checkout_or_container_is_left_alone(home, site, publish):
    publish()
    home.run("tick")
    with closing(App(Home(home.root))) as app:
        assert status(app.instance) == {"version": version("stellwerk"), "channel": "prod", "feed_set": True}
    assert site.asked == []

    found = home.json("update", "--check")
    assert (found["status"], found["installed"], found["available"]) == ("available", version("stellwerk"), "99.0")
    assert "git pull" in home.run("update", "--yes", status=1).err
    home.env["STELLWERK_CONTAINER"] = "1"
    assert "container image" in home.run("update", "--yes", status=1).err
    publish(version=version("stellwerk"))
    assert "is the newest release" in home.run("update").out
    assert set(site.paths) == {MANIFEST}


def test_a_tampered_manifest_is_refused(home, site, publish):
    publish()
    genuine = json.loads(site.pages[MANIFEST].body)
    for name in genuine["release"]:
        changed = genuine | {"release": genuine["release"] | {name: ["b==2"] if name == "pins" else "100"}}
        with pytest.raises(manifest.Refused, match="fits none of the public_keys"):
            manifest.verify(json.dumps(changed).encode(), [public(KEY)], "it")
    site.pages[MANIFEST] = Answer(changed)

    assert "fits none of the public_keys" in home.run("update", "--yes", status=1).err
    assert [step for step, _ in steps(home)] == ["refused"] and WHEEL not in site.paths


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"key": OTHER_KEY}, "fits none of the public_keys"),
        ({"version": "0.0.1"}, "A downgrade is refused"),
        ({"channel": "dev"}, 'on the channel "dev"'),
        ({"name": "other"}, "was signed for other"),
        ({"requires_python": ">=4"}, "needs Python >=4"),
        ({"sha256": "0" * 64}, "checksum"),
        ({"built": ("stellwerk", "0.0.1")}, 'has the version "0.0.1"'),
        ({"built": ("other", "99.0")}, 'has the name "other"'),
    ],
)
def test_a_release_that_does_not_fit_is_refused_on_record(home, publish, changes, fault):
    publish(**changes)
    with pytest.raises(manifest.Refused, match=fault):
        download(home)
    ((step, payload),) = steps(home)
    assert step == "refused" and fault in payload["fault"]


@pytest.mark.parametrize("body", [b"<html>Log in</html>", b"[]", b'{"format": 1, "release": {}}', b"[" * 100_000])
def test_what_is_no_manifest_is_called_so(body):
    with pytest.raises(manifest.Refused, match="is not a signed manifest"):
        manifest.verify(body, [public(KEY)], "it")


def test_credentials_go_to_the_feed_alone(home, site, publish, monkeypatch):
    publish()
    pages, expected = dict(site.pages), basic("olga", "pässword of the feed")["Authorization"]
    with closing(Site()) as store:
        store.pages[WHEEL], pages[WHEEL] = pages[WHEEL], Answer(status=302, headers={"Location": store.url + WHEEL})
        site.pages = {
            "*": lambda asked: pages[asked.path] if asked.headers["Authorization"] == expected else Answer(status=401)
        }
        with pytest.raises(StellwerkError, match="Check username and password"):
            download(home)
        home.append_settings('username = "olga"\npassword = "env:FEED_PASSWORD"')
        monkeypatch.setenv("FEED_PASSWORD", "pässword of the feed")

        assert download(home) == store.pages[WHEEL].body
        assert [asked.headers["Authorization"] for asked in store.asked] == [None]


def test_a_scanner_that_fails_after_the_restart_is_unhealthy(home):
    with closing(App(place := Home(home.root))) as app, app.db.transaction() as tx:
        restarted_at = app.instance.clock().isoformat()
        app.instance.alerts.report(tx, "scan", "failed", "The scan failed.", lasting=True)
    with pytest.raises(Unhealthy, match="The scan failed"):
        errands.send("finished", place, "user:olga", None, restarted_at=restarted_at)


def test_a_late_rollback_keeps_the_work_if_nothing_was_migrated(home):
    database.save(place := Home(home.root))
    home.sql("INSERT INTO state (key, value) VALUES ('work', '1')")

    done = errands.send("rolled_back", place, "user:olga", None, old="1", new="2", fault="", may_have_worked=True)

    assert not json.loads(done)["halted"] and home.sql("SELECT key FROM state WHERE key IN ('work', 'halt')") == [
        ("work",)
    ]


def test_a_public_key_is_read_as_people_paste_it_and_a_private_one_is_not_repeated(tmp_path):
    pem = KEY.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    for written in (f" {public(KEY)}\n", public(KEY).rstrip("="), pem.decode().replace("\n", "\r\n")):
        settings = parse_settings(f'[Update]\nchannel = "Dev"\npublic_keys = {json.dumps(written)}', schema())
        assert (settings.update.channel, settings.update.public_keys) == ("dev", (public(KEY),))
    releasing.make_key(str(file := tmp_path / "key"))
    with pytest.raises(StellwerkError, match="line 2: this is a private key") as refused:
        parse_settings(f"[update]\npublic_keys = {json.dumps(file.read_text())}", schema())
    assert file.read_text().splitlines()[1] not in str(refused.value)
    with pytest.raises(StellwerkError, match="needs public_keys"):
        parse_settings('[update]\nfeed = "https://example.com"', schema())


def test_a_signing_key_is_private_stays_out_of_the_checkout_and_is_never_overwritten(tmp_path):
    made = releasing.make_key(str(file := tmp_path / "key"))
    assert file.stat().st_mode & 0o077 == 0
    with pytest.raises(StellwerkError, match="never overwritten"):
        releasing.make_key(str(file))
    file.write_text(file.read_text(), "utf-8-sig", newline="\r\n")
    assert public(releasing.read_key(str(file))) == public(made)
    with pytest.raises(StellwerkError, match="lies in the checkout"):
        releasing.read_key(str(CHECKOUT / "release.key"))
