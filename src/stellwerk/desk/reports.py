"""Reporting a problem: a preview, and then consent to exactly that."""

import asyncio
import re
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from stellwerk import app
from stellwerk.base.clock import system_clock
from stellwerk.base.errors import NotFound, StellwerkError
from stellwerk.base.files import read_edited
from stellwerk.base.home import SETTINGS_FILE, Home
from stellwerk.brakes.config import Config
from stellwerk.brakes.scrub import Scrubber
from stellwerk.brakes.vault import Vault
from stellwerk.desk import Desk
from stellwerk.features.bugs import diagnostic, filing, reports

Json = dict[str, Any]
_CREDENTIAL = re.compile(r"""(?im)(?:key|token|password|passphrase|secret|dsn)\w*["']?\s*[=:]\s*\W?([^"'”\r\n]+)""")


def _about(connection: Connection, run: str | None, alert: int | None) -> list[str]:
    lines = diagnostic.about_alert(connection, alert) if alert else []
    return lines + (diagnostic.about_run(connection, run) if run else [])


def facts(desk: Desk, run: str | None = None, alert: int | None = None) -> list[str]:
    """The diagnostic, which any role may see."""
    instance = desk.instance
    lines = [*diagnostic.system(), f"Agents: {len(instance.agents.names())}", *diagnostic.settings(instance.settings)]
    if instance.config.fault:
        lines += diagnostic.fault("The settings' last edit is not in force", instance.config.fault)
    with desk.app.db.reading() as connection:
        return [*lines, *diagnostic.recent_faults(connection, instance.clock()), *_about(connection, run, alert)]


def preview(desk: Desk, title: str, text: str, run: str | None = None, alert: int | None = None) -> Json:
    """Nothing leaves the machine."""
    desk.require("member", "Reporting a problem")
    reports.check(title, text)
    instance = desk.instance
    words = reports.compose(title, text, facts(desk, run, alert), instance.scrubber, instance.home.root)
    with desk.app.db.transaction() as tx:
        return reports.show(tx, reports.keep(instance, tx, words))


def show(desk: Desk, id: str) -> Json:
    with desk.app.db.reading() as connection:
        return reports.show(connection, id)


async def file(desk: Desk, id: str) -> Json:
    """Asked again, it only says what has become of the report, unless that has certainly failed."""
    desk.require("member", "Reporting a problem")
    await filing.file(desk.instance, desk.person, id)
    return await asyncio.to_thread(show, desk, id)


def of_a_broken_home(
    home: Home, scrubber: Scrubber, cause: Exception, title: str, text: str, run: str | None, alert: int | None
) -> Json:
    """As much as can be read of a home that does not open. It is only there to be copied."""
    reports.check(title, text)
    lines = [*diagnostic.system(), *diagnostic.fault("The home does not open", cause)]
    try:
        lines += diagnostic.settings(Config(home, app.schema(), scrubber).current())
    except (StellwerkError, OSError):
        with suppress(StellwerkError, OSError):
            scrubber.register(_CREDENTIAL.findall(read_edited(home.settings, SETTINGS_FILE).text))
        with suppress(StellwerkError, OSError):
            scrubber.register(value for values in Vault(home).open().values() for value in values)
    try:
        with app.open_records(home, scrubber) as (db, _), db.reading() as connection:
            lines += [*diagnostic.recent_faults(connection, system_clock()), *_about(connection, run, alert)]
    except NotFound:
        raise
    except Exception as error:  # noqa: BLE001 - whatever keeps the records closed goes into the report
        lines += diagnostic.fault("The records cannot be read", error) if str(error) != str(cause) else []
    return reports.unstored(reports.compose(title, text, lines, scrubber, home.root))
