"""Opening the database that the settings name."""

import re
from collections.abc import Callable

from stellwerk.base import extras
from stellwerk.base.errors import UsageError
from stellwerk.base.home import Home
from stellwerk.brakes.config import Config
from stellwerk.store.database import Database
from stellwerk.store.sqlite import SqliteDatabase
from stellwerk.store.witness import Witness


def open_database(home: Home, config: Config | None, ways_back: Callable[[], str]) -> Database:
    settings = config and config.current().database
    if not (config and settings and settings.url):
        return SqliteDatabase(home.database, Witness(home.database, ways_back))
    url, is_postgres = re.subn(r"(?i)^postgres(ql)?(\+\w+)?://", "postgresql://", config.reveal(settings.url).strip())
    if not is_postgres:
        raise UsageError('The url of [database] is not one of PostgreSQL. Write it like "postgresql://user@host/name".')
    extras.require("cluster", "PostgreSQL", "psycopg", "procrastinate")
    from stellwerk.store.postgres.database import PostgresDatabase

    return PostgresDatabase(url, settings.password and config.reveal(settings.password), settings.dead_after)
