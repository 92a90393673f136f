"""A release's manifest, format 1: `{"format": 1, "release": {...}, "signature": "..."}`.

The signature is Ed25519, over a fixed first line and the release as compact ASCII JSON with sorted keys.
"""

import base64
import hashlib
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from typing import Annotated, Any
from zipfile import BadZipFile, ZipFile

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from packaging.metadata import RawMetadata, parse_email
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version
from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, ValidationError

from stellwerk.base.errors import StellwerkError
from stellwerk.features.update import keys

FORMAT = 1
MAX_WHEEL_BYTES = 200_000_000


class Refused(StellwerkError):
    """What the feed offers must not be installed."""


def _exact(pin: str) -> str:
    found = Requirement(pin)
    if found.url or [each.operator for each in found.specifier] != ["=="]:
        raise ValueError(f'"{pin}" is not of the form name==version')
    return pin


class Release(BaseModel, frozen=True):
    """Keys that a later release adds are signed too, and are ignored here."""

    name: str
    channel: str
    version: Annotated[str, AfterValidator(lambda text: str(Version(text)))]
    requires_python: Annotated[str, AfterValidator(lambda text: str(SpecifierSet(text)))]
    created_at: AwareDatetime
    wheel: Annotated[str, Field(pattern=r"^\w[\w.+!-]*\.whl$")]
    size: Annotated[int, Field(gt=0, le=MAX_WHEEL_BYTES)]
    sha256: str
    pins: tuple[Annotated[str, AfterValidator(_exact)], ...]


def _signed_bytes(release: Any) -> bytes:
    return f"stellwerk release {FORMAT}\n{json.dumps(release, sort_keys=True, separators=(',', ':'))}".encode()


def sign(release: Release, key: Ed25519PrivateKey) -> bytes:
    told = release.model_dump(mode="json")
    signature = base64.b64encode(key.sign(_signed_bytes(told))).decode()
    return json.dumps({"format": FORMAT, "release": told, "signature": signature}, indent=1).encode() + b"\n"


def verify(manifest: bytes, public_keys: Iterable[str], source: str) -> tuple[Release, str]:
    """The release, and the key that signed it. Nothing in the release is looked at before the signature."""
    try:
        found = json.loads(manifest)
        if found["format"] > FORMAT:
            raise Refused(f"{source} claims a newer format, so its signature cannot be checked. Ask its publisher.")
        signed, signature = _signed_bytes(found["release"]), base64.b64decode(found["signature"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Refused(f"{source} is not a signed manifest. Check feed under [update].") from None
    for key in public_keys:
        try:
            Ed25519PublicKey.from_public_bytes(keys.read_public(key)).verify(signature, signed)
            return Release.model_validate(found["release"]), key
        except InvalidSignature:
            continue
        except ValidationError as error:
            where = ".".join(map(str, error.errors()[0]["loc"]))
            raise Refused(f'{source} is signed, but its "{where}" is not valid. Tell its publisher.') from None
    raise Refused(
        f"The signature of {source} fits none of the public_keys under [update]. "
        "It was changed after signing, or signed with another key. Ask its publisher."
    )


def metadata_of(wheel: bytes) -> RawMetadata:
    """Empty for what is no wheel."""
    with suppress(BadZipFile, ValueError), ZipFile(BytesIO(wheel)) as archive:
        (name,) = (each for each in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", each))
        return parse_email(archive.read(name))[0]
    return {}


def check_wheel(wheel: bytes, release: Release) -> None:
    if len(wheel) != release.size or hashlib.sha256(wheel).hexdigest() != release.sha256:
        raise Refused(
            f"The checksum of {release.wheel} is not the one that was signed. "
            "It was changed or damaged. Try again, then ask its publisher."
        )
    told = dict(metadata_of(wheel))
    for key in ("name", "version"):
        if (found := told.get(key, "")) != (signed := getattr(release, key)):
            raise Refused(f'{release.wheel} has the {key} "{found}", but its manifest "{signed}". Tell its publisher.')
