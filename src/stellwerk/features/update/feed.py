"""Asking the feed for its release, and downloading that. This changes nothing but the audit log."""

import platform
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib.metadata import version

from packaging.specifiers import SpecifierSet
from packaging.version import Version

from stellwerk.base.errors import StellwerkError, UsageError
from stellwerk.base.home import SETTINGS_FILE
from stellwerk.base.http import basic, parse_url
from stellwerk.brakes.audit import Stamp
from stellwerk.brakes.instance import Instance
from stellwerk.features.update import NAME, manifest
from stellwerk.features.update.manifest import Refused, Release
from stellwerk.features.update.settings import MANIFEST, UpdateSettings

MAX_MANIFEST_BYTES = 1_000_000
_REMEDIES = {
    401: "Check username and password under [update]. They are not sent on after a redirect to another server.",
    403: "Check username and password under [update].",
    404: "Check feed and channel under [update].",
}


@dataclass(frozen=True)
class Offer:
    """A release whose signature holds, and which is not older than the installed one."""

    release: Release
    key: str
    installed: str

    @property
    def is_newer(self) -> bool:
        return Version(self.release.version) > Version(self.installed)


async def check(instance: Instance, person: str) -> Offer:
    settings = instance.settings.section(UpdateSettings)
    if settings.feed is None:
        raise UsageError(f"No feed of releases is set. Add feed and public_keys under [update] in {SETTINGS_FILE}.")
    url = f"{settings.feed}/{settings.channel}/{MANIFEST}"
    fetched = await _get(instance, url, MAX_MANIFEST_BYTES, 30)
    async with _refusal_on_record(instance, person):
        release, key = manifest.verify(fetched, settings.public_keys, url)
        installed, python = version(NAME), platform.python_version().rstrip("+")
        if (release.name, release.channel) != (NAME, settings.channel):
            raise Refused(
                f'{url} was signed for {release.name} on the channel "{release.channel}", '
                f'not for {NAME} on "{settings.channel}". Check channel under [update], or tell its publisher.'
            )
        if Version(release.version) < Version(installed):
            raise Refused(
                f"The feed offers {release.version}, which is older than the installed {installed}. "
                "A downgrade is refused. Wait for a newer release."
            )
        if not SpecifierSet(release.requires_python).contains(python, prereleases=True):
            raise Refused(
                f"Stellwerk {release.version} needs Python {release.requires_python}, and this is {python}. "
                "Install it anew with such a Python."
            )
    return Offer(release, key, installed)


async def download(instance: Instance, release: Release, person: str) -> bytes:
    """The wheel, checked against its manifest."""
    url = f"{instance.settings.section(UpdateSettings).feed}/{release.channel}/{release.wheel}"
    wheel = await _get(instance, url, manifest.MAX_WHEEL_BYTES, 900)
    async with _refusal_on_record(instance, person):
        manifest.check_wheel(wheel, release)
    return wheel


async def _get(instance: Instance, url: str, max_bytes: int, seconds: float) -> bytes:
    """Not through a `Service`, which keeps to one port: a feed may hand its files to a store beside it."""
    settings = instance.settings.section(UpdateSettings)
    headers = {"Cache-Control": "no-cache"}
    if settings.username is not None and settings.password is not None:
        headers |= basic(settings.username, instance.config.reveal(settings.password))
    fetched = await instance.http.fetch(
        url, headers=headers, private_hosts=[parse_url(url).host], max_bytes=max_bytes, seconds=seconds
    )
    if fetched.status != 200:
        raise StellwerkError(f"{url} answered {fetched.status}. {_REMEDIES.get(fetched.status, 'Try again later.')}")
    return fetched.body


@asynccontextmanager
async def _refusal_on_record(instance: Instance, person: str) -> AsyncIterator[None]:
    try:
        yield
    except Refused as error:
        fault = str(error)
        await instance.db.write(lambda tx: instance.audit.append(tx, "update.refused", Stamp(person), fault=fault))
        raise
