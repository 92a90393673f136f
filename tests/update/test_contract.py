"""What installed versions expect of every later one. Spelled out, since the real updates build both from one source."""

import base64
import json
from contextlib import closing

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from stellwerk.base.home import Home
from stellwerk.features.update import database, keys, manifest
from stellwerk.store import maintenance
from stellwerk.store.presence import Presence

SIGNED = (
    '{"channel":"prod","created_at":"2030-01-01T00:00:00Z","name":"stellwerk","pins":["a==1"],'
    '"requires_python":">=3.11","sha256":"00","size":1,"version":"2.0","wheel":"a.whl"}'
)


def test_the_manifest_stays_as_it_is_and_may_gain_keys():
    key = Ed25519PrivateKey.generate()

    def signed(release):
        signature = base64.b64encode(key.sign(f"stellwerk release 1\n{release}".encode())).decode()
        return {"format": 1, "release": json.loads(release), "signature": signature}

    later = json.dumps(signed(SIGNED[:-1] + ',"zest":"\\u00e4"}')).encode()
    release, _ = manifest.verify(later, [keys.spell(key.public_key().public_bytes_raw())], "it")
    assert json.loads(manifest.sign(release, key)) == signed(SIGNED)


def test_the_files_by_which_two_versions_meet_stay_as_they_are(tmp_path):
    home, folder = Home(tmp_path), tmp_path / "data/processes"
    with maintenance.holding(home, "An update") as hold, closing(Presence(folder)) as up:
        holder = hold.environment["STELLWERK_MAINTENANCE"]
        assert json.loads((folder / "maintenance.json").read_text()) == {"reason": "An update", "process": holder}
        assert (folder / holder).exists()
        with maintenance.listed(home, up, maintenance.Server("http://here", "2.0", 7)):
            told = json.loads((folder / f"{up.announce()}.server").read_text())
        assert told.items() >= {"url": "http://here", "version": "2.0", "pid": 7}.items()
    assert database.set_aside(home) == tmp_path / "data/update/before/data/stellwerk.db"
