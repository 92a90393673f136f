"""A public key as people write it: the 32 bytes of an Ed25519 key, in Base64."""

import base64
import re
from contextlib import suppress

_DER_HEAD = bytes.fromhex("302a300506032b6570032100")  # what OpenSSL puts before them


def spell(key: bytes) -> str:
    return base64.b64encode(key).decode()


def read_public(written: str) -> bytes:
    """Also takes OpenSSL's PEM. The error never repeats the text, which may be the private key."""
    with suppress(ValueError):
        body = re.sub(r"-----(BEGIN|END) PUBLIC KEY-----|[\s=]", "", written)
        key = base64.b64decode(body + "=" * (-len(body) % 4), validate=True).removeprefix(_DER_HEAD)
        if len(key) == 32:
            return key
    what = "a private key, which belongs with the publisher alone" if "PRIVATE" in written else "not an Ed25519 key"
    raise ValueError(f'this is {what}. Give the public key of 44 characters that "make release" prints.')
