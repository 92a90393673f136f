"""One transaction with a database. This file runs in a process of its own, which bounds its time and memory."""

import base64
import math
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

CONNECT_SECONDS = 10


class Job(NamedTuple):
    kind: str
    address: dict[str, str]
    writes: bool
    statements: list[dict[str, Any]]  # the fields of each Statement
    max_rows: int
    max_bytes: int
    seconds: float


class Answer(NamedTuple):
    columns: list[str]
    rows: Iterable[Sequence[Any] | None]  # None where the server held a row back for its size
    changed: int

    @classmethod
    def of(cls, cursor: Any) -> "Answer":
        columns = [column[0] for column in cursor.description or ()]
        return cls(columns, cursor if columns else (), cursor.rowcount)


class Sqlite:
    PRAGMAS = ("table_info", "table_xinfo", "index_list", "index_info", "foreign_key_list")
    OWN_PRAGMAS = ("data_version", "page_size", "quick_check")  # SQLite runs these for virtual tables and ADD COLUMN

    def __init__(self, job: Job) -> None:
        self.job, self.errors = job, (sqlite3.Error, OverflowError)

    def begin(self) -> None:
        job, path = self.job, self.job.address["path"]
        uri = f"{Path(path).as_uri()}?mode={'rw' if job.writes else 'ro'}"
        self.db = db = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=job.seconds)
        if db.execute("PRAGMA database_list").fetchone()[2] != path:
            raise sqlite3.OperationalError("the file has just been replaced by a link")
        db.text_factory = _text_or_bytes
        db.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 100_000_000)
        db.execute("PRAGMA foreign_keys = ON" if job.writes else "PRAGMA query_only = ON")
        db.execute("BEGIN IMMEDIATE" if job.writes else "BEGIN")
        db.set_authorizer(self._authorize)

    def _authorize(self, action: int, first: str | None, second: str | None, *where: object) -> int:
        refused = (
            action in (sqlite3.SQLITE_ATTACH, sqlite3.SQLITE_DETACH, sqlite3.SQLITE_TRANSACTION)
            or (action == sqlite3.SQLITE_PRAGMA and first not in self.PRAGMAS + self.OWN_PRAGMAS)
            or (action == sqlite3.SQLITE_FUNCTION and second in ("load_extension", "fts3_tokenizer"))
        )
        return sqlite3.SQLITE_DENY if refused else sqlite3.SQLITE_OK

    def run(self, statement: dict[str, Any], seconds: float) -> Answer:
        deadline, before = time.monotonic() + seconds, self.db.total_changes
        self.db.set_progress_handler(lambda: time.monotonic() > deadline, 1000)
        answer = Answer.of(self.db.execute(statement["text"], statement["values"]))
        # Python counts no rows for a statement that starts with WITH.
        return answer._replace(changed=self.db.total_changes - before) if statement["verb"] == "WITH" else answer

    def commit(self) -> None:
        self.db.set_authorizer(None)
        self.db.set_progress_handler(None, 0)
        self.db.commit()

    def rolls_back(self, statement: dict[str, Any] | None, error: Exception) -> bool:
        """Whether it is certain that nothing is left of a write. `statement` is None if the commit failed."""
        certain = statement is not None or self.db.in_transaction
        self.db.close()
        return certain


class Postgres:
    # The server counts rows and bytes, and sends an empty row in the place of one that is beyond the limit.
    LIMITED = """SELECT fits.* FROM (
        SELECT sum(octet_length(ROW(q.*)::text)) OVER (ROWS UNBOUNDED PRECEDING) AS stellwerk_bytes, q.*
        FROM ({}) AS q LIMIT {}
    ) AS r LEFT JOIN LATERAL (SELECT r.* WHERE r.stellwerk_bytes <= {}) AS fits ON true"""
    # `x.f` is another way to write `f(x)`, and only the server can tell it from a column.
    CALLED = """SELECT proname FROM pg_proc WHERE proname = ANY($1) AND provolatile = 'v'
        AND pronargs > 0 AND pronargs - pronargdefaults < 2 AND proargtypes[0] <> 'internal'::regtype"""
    # By what is in it, since a database has many names, and replicas.
    IS_OWN = "SELECT 1 FROM pg_catalog.pg_trigger WHERE tgname = 'audit_log_no_replace'"
    NATIVE = ("bool", "int2", "int4", "int8", "oid", "float4", "float8", "bytea")

    def __init__(self, job: Job) -> None:
        import psycopg

        self.job, self.errors = job, (psycopg.Error,)

    def begin(self) -> None:
        import psycopg
        from psycopg.types.string import TextLoader

        options: dict[str, Any] = {"connect_timeout": CONNECT_SECONDS, "application_name": "stellwerk"}
        options |= self.job.address | {"client_encoding": "utf8"}
        self.db = db = psycopg.connect(psycopg.conninfo.make_conninfo(**options), cursor_factory=psycopg.RawCursor)
        for known in db.adapters.types:  # Python's own types have no room for "infinity" or "1 month"
            if known.name not in self.NATIVE:
                db.adapters.register_loader(known.oid, TextLoader)
        db.read_only = not self.job.writes
        if db.execute(self.IS_OWN).fetchone():
            raise psycopg.OperationalError("It holds Stellwerk's own records, which no agent may reach.")
        db.execute("SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = iso_8601; SET LOCAL extra_float_digits = 3")

    def run(self, statement: dict[str, Any], seconds: float) -> Answer:
        self.db.execute(f"SET LOCAL statement_timeout = {math.ceil(seconds * 1000)}")
        if statement["fields"] and (called := self.db.execute(self.CALLED, [statement["fields"]]).fetchone()):
            raise self.errors[0](f'".{called[0]}" may call a function with side effects. Name a column without a dot.')
        text, limited = statement["text"], not self.job.writes and statement["verb"] != "EXPLAIN"
        text = self.LIMITED.format(text, self.job.max_rows + 1, self.job.max_bytes) if limited else text
        # A prepared statement is one statement, whatever the text holds.
        answer = Answer.of(self.db.execute(text, statement["values"], prepare=True))
        if limited:
            return Answer(answer.columns[1:], (row[1:] if row and row[0] else None for row in answer.rows), 0)
        return answer

    def commit(self) -> None:
        self.db.commit()

    def rolls_back(self, statement: dict[str, Any] | None, error: Exception) -> bool:
        state = getattr(error, "sqlstate", None) or "08"  # a pooler reports its own lost connection with that class
        return statement is not None or not (self.db.closed or state.startswith(("08", "40003")))


class Mysql:
    DEADLOCK, PARTLY_ROLLED_BACK = 1213, 1196
    SEES_MIRROR = (
        "SELECT 1 FROM information_schema.columns WHERE table_schema = %s AND column_name = 'mirror_key' LIMIT 1"
    )

    def __init__(self, job: Job) -> None:
        import pymysql

        self.job, self.errors = job, (pymysql.MySQLError, OSError)

    def begin(self) -> None:
        import pymysql

        job, converters = self.job, pymysql.converters.conversions
        options: dict[str, Any] = dict(job.address)
        options |= {"database": options.pop("dbname"), "port": int(options.get("port", 3306))}
        options |= {"password": options.get("password", "").encode(), "ssl_verify_identity": "ssl_ca" in options}
        mirror = options.pop("mirror", None)
        self.db = pymysql.connect(
            **options,
            connect_timeout=CONNECT_SECONDS,
            read_timeout=job.seconds + 2,
            cursorclass=pymysql.cursors.SSCursor,
            conv={key: how for key, how in converters.items() if not isinstance(key, int) or how in (int, float)},
        )
        self.cursor = self.db.cursor()
        if mirror:  # a host has many names, and a query can name any database of its server
            self.cursor.execute(self.SEES_MIRROR, [mirror])
            if list(self.cursor):
                raise pymysql.OperationalError(
                    "Its account can reach Stellwerk's own mirror, which no agent may. Take its rights there away."
                )
        if not job.writes:
            self.cursor.execute(f"SET SESSION sql_select_limit = {job.max_rows + 1}")
            self.cursor.execute("SET SESSION TRANSACTION READ ONLY")
        self.cursor.execute("START TRANSACTION")

    def run(self, statement: dict[str, Any], seconds: float) -> Answer:
        """PyMySQL would paste values into the text, so the server is made to bind them."""
        mariadb, wait = "mariadb" in self.db.get_server_info().lower(), math.ceil(seconds)
        limit = f"max_statement_time = {seconds:.3f}" if mariadb else f"max_execution_time = {int(seconds * 1000)}"
        self.cursor.execute(f"SET SESSION {limit}, lock_wait_timeout = {wait}, innodb_lock_wait_timeout = {wait}")
        if names := [f"@stellwerk{number}" for number in range(len(statement["values"]))]:
            self.cursor.execute("PREPARE stellwerk FROM %s", [statement["text"]])
            self.cursor.execute("SET " + ", ".join(f"{name} = %s" for name in names), statement["values"])
        self.cursor.execute(f"EXECUTE stellwerk USING {', '.join(names)}" if names else statement["text"])
        return Answer.of(self.cursor)

    def commit(self) -> None:
        while self.cursor.nextset():  # a procedure can give several results, and fail after any
            list(self.cursor)
        self.db.commit()

    def rolls_back(self, statement: dict[str, Any] | None, error: Exception) -> bool:
        """Tables such as MyISAM's keep what was written, and only a rollback that is answered rules that out."""
        if statement is None:
            return error.args[:1] == (self.DEADLOCK,)
        with suppress(*self.errors):
            self.db.rollback()
            self.cursor.execute("SHOW WARNINGS")
            return self.PARTLY_ROLLED_BACK not in [code for _, code, _ in self.cursor] and not statement["piecemeal"]
        return False


def transact(*fields: Any) -> dict[str, Any]:
    """Gives the `results`, or else an `error`, the `step` at which it came, and whether the outcome is `unknown`."""
    job = Job(*fields)
    drivers: dict[str, type[Sqlite | Postgres | Mysql]] = {"sqlite": Sqlite, "postgres": Postgres, "mysql": Mysql}
    driver, results = drivers[job.kind](job), []
    try:
        driver.begin()
    except driver.errors as error:
        return {"error": _said(error), "step": "connect", "unknown": False, "late": False}
    deadline, statement = time.monotonic() + job.seconds, None
    try:
        for statement in job.statements:
            answer = driver.run(statement, max(deadline - time.monotonic(), 0.001))
            results.append(_result(answer, job))
        statement = None
        if job.writes:
            driver.commit()
    except driver.errors as error:
        late, step = time.monotonic() >= deadline, len(results) + 1 if statement else "commit"
        unknown = job.writes and not driver.rolls_back(statement, error)
        return {"error": _said(error), "step": step, "unknown": unknown, "late": late}
    finally:
        with suppress(*driver.errors):
            driver.db.close()  # first, or PyMySQL would read all the rows that are left
    return {"results": results}


def _result(answer: Answer, job: Job) -> dict[str, Any]:
    """A value is never cut, since that could leave half a secret."""
    result: dict[str, Any] = {"columns": answer.columns, "rows": [], "limit": None}
    room = job.max_bytes // len(job.statements)
    rows: Iterator[Sequence[Any] | None] = iter(answer.rows)
    for row in rows:
        if len(result["rows"]) == job.max_rows:
            result["limit"] = "rows"
            break
        if row is None or (room := room - sum(map(_size, row))) < 0:
            result["limit"] = "bytes"
            break
        result["rows"].append(_plain(row))
    for _ in rows if job.writes else ():  # a write is only done once all its rows are read
        pass
    return result | {"changed": answer.changed}


def _size(value: Any) -> int:
    return 1 + len(value if isinstance(value, bytes) else str(value).encode())


def _plain(value: Any) -> Any:
    """Bytes are in base64, in which a secret is still found."""
    if isinstance(value, bytes):
        return {"base64": base64.b64encode(value).decode()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _text_or_bytes(raw: bytes) -> str | bytes:
    try:
        return raw.decode()
    except UnicodeDecodeError:
        return raw


def _said(error: Exception) -> str:
    if (report := getattr(error, "diag", None)) and report.message_primary:  # without the line, which is LIMITED's
        hint = "Cast that placeholder, as in :name::text." if report.sqlstate == "42P18" else report.message_hint
        return " ".join(filter(None, [f"{report.message_primary}.", report.message_detail, hint]))
    return " ".join(map(str, error.args)) or type(error).__name__
