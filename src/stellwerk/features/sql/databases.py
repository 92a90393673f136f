"""The configured databases: where each one is, and what its answers and failures mean."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from stellwerk.base import extras
from stellwerk.base.errors import StellwerkError, suggest
from stellwerk.base.text import shorten, spell_size
from stellwerk.brakes.instance import Instance
from stellwerk.brakes.tools import OutcomeUnknown, ToolError
from stellwerk.features import mirror
from stellwerk.features.sql.settings import DatabaseSettings

PRODUCTS = {"sqlite": "SQLite", "postgres": "PostgreSQL", "mysql": "MySQL/MariaDB"}
GRACE_SECONDS = 20  # to start and connect, beyond the time that the statements have
_DRIVERS = {"sqlite": "sqlite3", "postgres": "psycopg", "mysql": "pymysql"}
_PLAIN = {"values": [], "verb": "SELECT", "fields": [], "piecemeal": False}


def configured(instance: Instance) -> Mapping[str, DatabaseSettings]:
    return instance.settings.entries("sql")


def open_to(instance: Instance, agent: str) -> dict[str, DatabaseSettings]:
    if not (databases := configured(instance)):
        raise ToolError("No database is configured. The owner adds one as [sql.NAME] in stellwerk.toml.")
    return {name: settings for name, settings in databases.items() if settings.admits(agent)}


@dataclass(frozen=True)
class Database:
    instance: Instance
    name: str
    settings: DatabaseSettings

    @classmethod
    def named(cls, instance: Instance, agent: str, name: str) -> "Database":
        """The name must be exact, or another spelling would slip past a rule on it."""
        databases = open_to(instance, agent)
        if name not in databases:
            raise ToolError(f'You have no database "{shorten(name, 80)}". {suggest(name, databases)}')
        return cls(instance, name, databases[name])

    @property
    def identity(self) -> str:
        """Changes with whatever decides where a statement lands, but not with the password."""
        return hashlib.sha256(
            json.dumps([self.settings.kind, self._address() | {"password": ""}], sort_keys=True).encode()
        ).hexdigest()

    async def look_up(self, text: str, *values: str) -> dict[str, Any]:
        """A query of our own, which a low limit on the agent's rows does not cut short."""
        roomy = self.settings.model_copy(update={"max_rows": 10_000, "max_bytes": 2_000_000})
        statement = _PLAIN | {"text": text, "values": list(values)}
        return (await Database(self.instance, self.name, roomy).transact([statement]))[0]

    async def transact(self, statements: Sequence[dict[str, Any]], *, writes: bool = False) -> list[dict[str, Any]]:
        from stellwerk.base.apart import Broke, apart
        from stellwerk.features.sql.drivers import Job, transact

        settings, address = self.settings, self._address()
        extras.require("sql", f"A {PRODUCTS[settings.kind]} database", _DRIVERS[settings.kind])
        if settings.password:
            address["password"] = self.instance.config.reveal(settings.password)
        if settings.kind == "mysql" and (own := mirror.configured(self.instance)):
            place = (address.get("host", "localhost"), int(address.get("port", 3306)), address["dbname"])
            if place == (own.address.host, own.address.port, own.address.database):
                raise ToolError(
                    f"[sql.{self.name}] is Stellwerk's own mirror, which no agent may reach. The owner must change it."
                )
            address["mirror"] = own.address.database
        seconds = settings.timeout.total_seconds()
        job = Job(settings.kind, address, writes, list(statements), settings.max_rows, settings.max_bytes, seconds)
        try:
            answer = await apart(transact, *job, seconds=seconds + GRACE_SECONDS)
        except Broke as error:
            kind = OutcomeUnknown if writes else ToolError
            raise kind(f'The work on the database "{self.name}" broke off.', str(error)) from error
        if "error" in answer:
            raise self._failure(answer, writes)
        return [self._shown(result, writes) for result in answer["results"]]

    def _failure(self, answer: dict[str, Any], writes: bool) -> ToolError:
        step, said = answer["step"], answer["error"]
        if step == "connect":
            return ToolError(
                f'The database "{self.name}" cannot be opened now. If that lasts, the owner checks [sql.{self.name}].',
                said,
            )
        what = "The commit" if step == "commit" else f"Statement {step}" if writes else "The query"
        if answer["unknown"]:
            return OutcomeUnknown(
                f'{what} failed, and the database "{self.name}" may have kept some or all of the write.', said
            )
        seconds = self.settings.timeout.total_seconds()
        fault = f"was stopped at the limit of {seconds:g} seconds. Narrow it" if answer["late"] else "failed"
        return ToolError(f"{what} {fault}." + " Nothing was changed." * writes, said)

    def _shown(self, result: dict[str, Any], writes: bool) -> dict[str, Any]:
        if writes and not result["columns"]:
            return {"rows_changed": max(result["changed"], 0)}
        shown = {"columns": result["columns"], "rows": result["rows"]}
        if not result["limit"]:
            return shown
        most = f"{self.settings.max_rows:,} rows" if result["limit"] == "rows" else spell_size(self.settings.max_bytes)
        remedy = "The write is complete." if writes else "Select less, aggregate, or go on with ORDER BY and OFFSET."
        return {
            "incomplete": f"Rows after the first {len(result['rows']):,} are left out: the limit is {most}. {remedy}"
        } | shown

    def _address(self) -> dict[str, str]:
        return {"path": str(self._file(file))} if (file := self.settings.file) else self.settings.server

    def _file(self, written: str) -> Path:
        """Checked at each use, since a link can change."""
        home, section = self.instance.home, f"The path of [sql.{self.name}]"
        given = Path(os.path.abspath(home.root / os.path.expanduser(written)))
        path = Path(os.path.realpath(given))
        if _same(path, home.database) or any(_same(folder, home.data) for folder in (*path.parents, *given.parents)):
            raise ToolError(
                f"{section} leads to Stellwerk's own data, which no agent may reach. The owner must change it."
            )
        for workspace in (home.common, *home.agents.glob("*/workspace")):
            if given.is_relative_to(workspace) and not path.is_relative_to(os.path.realpath(workspace)):
                raise ToolError(
                    f"{section} is a link out of a workspace, which an agent could have made. It is not followed."
                )
        if not os.path.isfile(path):
            raise ToolError(f'{section}, "{written}", names no file, and none is created. The owner must mend that.')
        return path


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


async def check(instance: Instance) -> str:
    faults, agents = [], instance.agents.names()
    for name, settings in configured(instance).items():
        if settings.agents and not any(map(settings.admits, agents)):
            faults.append(f"[sql.{name}] names no agent that exists. {suggest(settings.agents[0], agents)}")
        try:
            await Database(instance, name, settings).look_up(
                "SELECT count(*) FROM sqlite_master" if settings.file else "SELECT 1"
            )
        except StellwerkError as error:
            faults.append(f"{error} {getattr(error, 'outside', '')}".strip())
    if faults:
        raise StellwerkError(instance.scrubber.text(" ".join(faults)))
    return f"Connected to {', '.join(names)}." if (names := configured(instance)) else "No database is configured."
