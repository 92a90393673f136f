"""Procrastinate's queue, used only inside our own write transactions.

A job is deferred with the claim of its run, and fetched with the write that takes the run over. A trigger deletes it
with the run's end, whoever records that. So there is no moment between two commits in which a job can get stuck.

The library is imported late, since most commands only look at the jobs.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

import psycopg
from sqlalchemy import Connection, Select, column, func, select, table

from stellwerk.store.postgres.database import driver
from stellwerk.store.postgres.listening import say

if TYPE_CHECKING:
    from procrastinate.manager import JobManager

SCHEMA = "stellwerk_queue"
DEFERRED = "job"  # the topic under which workers are told
_JOBS = table("procrastinate_jobs", column("id"), column("status"), column("lock"), column("args"), schema=SCHEMA)
_COUNT = select(func.count()).select_from(_JOBS)
_REACH = select(func.set_config("search_path", func.current_setting("search_path").concat(f", {SCHEMA}"), True))


def install(tx: Connection) -> None:
    """Make the library's schema anew if it has changed. It holds only runs under way, so nothing is migrated."""
    from procrastinate.schema import SchemaManager

    script = SchemaManager.get_schema()
    digest = hashlib.sha256(script.encode()).hexdigest()
    if tx.scalar(select(func.obj_description(func.to_regnamespace(SCHEMA), "pg_namespace"))) != digest:
        path = tx.scalar(select(func.current_setting("search_path")))
        driver(tx).execute(
            f"DROP SCHEMA IF EXISTS {SCHEMA} CASCADE; CREATE SCHEMA {SCHEMA}; COMMENT ON SCHEMA {SCHEMA} IS '{digest}';"
            f"SET LOCAL search_path = {SCHEMA}; {script}"
        )
        tx.execute(select(func.set_config("search_path", path, True)))


def defer(tx: Connection, lock: str, arguments: dict[str, Any]) -> None:
    """Of the jobs with one `lock`, only one is fetched at a time."""
    from procrastinate.tasks import configure_task

    with _library(tx) as manager:
        configure_task(name="run", job_manager=manager, lock=lock, connection=driver(tx)).defer(**arguments)
    say(tx, DEFERRED)


def fetch(tx: Connection) -> tuple[int, dict[str, Any]] | None:
    """The id and the arguments of the oldest job that waits. The manager's own `fetch_job` takes no connection."""
    from procrastinate import sql

    with _library(tx) as manager:
        query = sql.queries["fetch_job"]
        job = manager.connector.execute_query_one_with_connection(driver(tx), query, queues=None, worker_id=None)
    return None if job["id"] is None else (job["id"], job["args"])


def discard(tx: Connection, id: int) -> None:
    tx.execute(_REACH)
    tx.execute(_JOBS.delete().where(_JOBS.c.id == id))


def count(connection: Connection, *, waiting: bool = False) -> int:
    return connection.execute(_COUNT.where(_JOBS.c.status == "todo") if waiting else _COUNT).scalar_one()


def count_but(connection: Connection, locks: Select[str]) -> int:
    return connection.execute(_COUNT.where(_JOBS.c.lock.not_in(locks))).scalar_one()


def listed(connection: Connection, *names: str) -> list[tuple[Any, ...]]:
    """The id of each job, and those of its arguments."""
    return [tuple(row) for row in connection.execute(select(_JOBS.c.id, *map(_JOBS.c.args.op("->"), names)))]


@cache
def _manager() -> "JobManager":
    from procrastinate import SyncPsycopgConnector
    from procrastinate.manager import JobManager

    return JobManager(SyncPsycopgConnector())  # which is never opened


@contextmanager
def _library(tx: Connection) -> Iterator["JobManager"]:
    from procrastinate.exceptions import ConnectorException

    tx.execute(_REACH)
    try:
        yield _manager()
    except ConnectorException as error:  # the transaction explains the driver's own, which comes before it
        raise psycopg.DatabaseError(str(error)) from error
