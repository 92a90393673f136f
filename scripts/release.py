"""`make release` builds the wheel and its signed manifest into dist/CHANNEL. `make release-key` makes a key."""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic import ValidationError

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.files import read_edited, write_atomic
from stellwerk.features.update import keys, manifest
from stellwerk.features.update.settings import CHANNELS, MANIFEST

ROOT = Path(__file__).resolve().parent.parent
KEY_VARIABLE = "STELLWERK_RELEASE_KEY"


def outside_the_checkout(written: str) -> Path:
    if (path := Path(written).expanduser().resolve()).is_relative_to(ROOT):
        raise UsageError(f"{path} lies in the checkout, where it could be committed or packed. Keep the key elsewhere.")
    return path


def make_key(file: str) -> Ed25519PrivateKey:
    if not file:
        raise UsageError("Name the new key's file: make release-key KEY=FILE")
    if (path := outside_the_checkout(file)).exists():
        raise StellwerkError(f"{path} exists, and a key is never overwritten. Name another file.")
    key, plain = Ed25519PrivateKey.generate(), serialization.NoEncryption()
    write_atomic(
        path, key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, plain), mode=0o600
    )
    return key


def read_key(file: str) -> Ed25519PrivateKey:
    text = read_edited(outside_the_checkout(file), file).text if file else os.environ.get(KEY_VARIABLE)
    if not text:
        raise UsageError(f"Give the key as KEY=FILE or in {KEY_VARIABLE}. Make one with: make release-key KEY=FILE")
    try:
        key = serialization.load_pem_private_key(text.encode(), None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, Ed25519PrivateKey):
        raise UsageError(f"{file or KEY_VARIABLE} is not an unencrypted Ed25519 key in PEM. See: make release-key")
    return key


def build() -> tuple[str, bytes]:
    """By way of the source distribution, and without the key within the build's reach."""
    environment = {name: value for name, value in os.environ.items() if name != KEY_VARIABLE}
    with tempfile.TemporaryDirectory() as folder:
        uv = [Path(sys.executable).with_name("uv"), "build", "--quiet", "--python", sys.executable, "--out-dir", folder]
        if subprocess.run(uv, cwd=ROOT, env=environment).returncode:
            raise StellwerkError("The wheel could not be built.")
        (wheel,) = Path(folder).glob("*.whl")
        return wheel.name, wheel.read_bytes()


def release(channel: str, key: Ed25519PrivateKey) -> Path:
    lines = read_edited(ROOT / "constraints.txt", "constraints.txt").text.splitlines()
    name, wheel = build()
    told = manifest.metadata_of(wheel)
    try:
        described = manifest.Release(
            name=told["name"],
            channel=channel,
            version=told["version"],
            requires_python=told["requires_python"],
            created_at=datetime.now(UTC).replace(microsecond=0),
            wheel=name,
            size=len(wheel),
            sha256=hashlib.sha256(wheel).hexdigest(),
            pins=tuple(filter(None, (line.partition("#")[0].strip() for line in lines))),
        )
    except ValidationError as error:
        first = error.errors()[0]
        raise StellwerkError(f"The manifest's {first['loc'][0]} would not be valid: {first['msg']}.") from None
    folder = ROOT / "dist" / channel
    write_atomic(folder / name, wheel)
    write_atomic(folder / MANIFEST, manifest.sign(described, key))
    return folder / name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["build", "key"])
    parser.add_argument("--channel", default="", type=str.lower)
    parser.add_argument("--key", default="")
    given = parser.parse_args()
    if given.action == "key":
        key, done = make_key(given.key), f"The private key is in {given.key}. Keep a copy in a safe place."
    elif given.channel not in CHANNELS:
        raise UsageError(f'"{given.channel}" is not a channel. Run: make release CHANNEL={"|".join(CHANNELS)}')
    else:
        key = read_key(given.key)
        done = f"Built {release(given.channel, key)}, and signed the {MANIFEST} beside it."
    public = keys.spell(key.public_key().public_bytes_raw())
    sys.stdout.write(f'{done}\nInstances need under [update]:\npublic_keys = ["{public}"]\n')


if __name__ == "__main__":
    try:
        main()
    except (StellwerkError, OSError) as error:
        sys.stderr.write(f"{error}\n")
        sys.exit(getattr(error, "exit_status", 1))
