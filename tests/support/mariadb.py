"""A MariaDB for the mirror, with a certificate, that can be killed and started again. And comparing two databases."""

import itertools
import signal
import subprocess
from contextlib import closing, contextmanager

import trustme
from sqlalchemy import inspect

from stellwerk.features.mirror.withheld import COLUMNS
from stellwerk.store import shapes
from stellwerk.store.changes import LOCAL_STATE, LOCAL_TABLES
from tests.support.databases import PASSWORD, MariaDB
from tests.support.program import wait_until


class MirrorServer(MariaDB):
    """Its certificate is for 127.0.0.1, and from the authority in the file `authority`."""

    options = (
        "--max-allowed-packet=1M",  # so that rows of a few megabytes exceed it
        # Making tables is quicker so, and a commit still outlasts the server's process.
        *("--innodb-flush-log-at-trx-commit=2", "--innodb-file-per-table=0", "--debug-no-sync"),
    )
    _numbers = itertools.count(1)

    def _start(self, prepare, serve):
        issuer, self.authority, pem = trustme.CA(), self.folder / "authority.pem", self.folder / "server.pem"
        issuer.cert_pem.write_to_path(self.authority)
        issuer.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
        self._tls, self._command_line = [f"--ssl-cert={pem}", f"--ssl-key={pem}"], [*serve, *self.options]
        super()._start(prepare, self._command_line + self._tls)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def start(self, tls=True):
        self._process = subprocess.Popen(self._command_line + self._tls * tls, **self._options)
        wait_until(self._answers, 60)

    @contextmanager
    def frozen(self):
        """Connections are accepted, and nothing answers."""
        self._process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._process.send_signal(signal.SIGCONT)

    @contextmanager
    def locked(self, database, table):
        """Gives a function that waits until somebody is held up by the lock."""
        waiting = "SELECT 1 FROM information_schema.processlist WHERE state LIKE 'Waiting for table%'"
        with self._connect(database) as holder:
            holder.cursor().execute(f"LOCK TABLES {table} READ")
            yield lambda: wait_until(lambda: self.sql(waiting), 60)

    def mirror(self):
        """One in a database that does not exist yet."""
        if self._process.poll() is not None:
            self.start()
        return Mirror(self, f"mirror{next(self._numbers)}")

    def close(self):
        self.stop = signal.SIGKILL
        super().close()


class Mirror:
    def __init__(self, server, name):
        self.server, self.name, self.url = server, name, server.url(name).replace("agents@", f"{name}@")
        server.sql(  # the rights that the manual names
            f"CREATE USER {name}@'127.0.0.1' IDENTIFIED BY '{PASSWORD}'",
            f"GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER ON {name}.* TO {name}@'127.0.0.1'",
        )

    def attach(self, home, more="", url=None):
        home.env["MIRROR_PASSWORD"] = PASSWORD
        home.append_settings(f'[mirror]\nurl = "{url or self.url}"\npassword = "env:MIRROR_PASSWORD"\n{more}')
        return home

    def sql(self, *statements):
        return self.server.sql(*statements, database=self.name)

    def column(self, statement):
        return [row[0] for row in self.sql(statement)]

    def everything(self):
        """All rows, as text to search."""
        return repr([self.sql(f"SELECT * FROM `{table}`") for table in self.column("SHOW TABLES")])


def word_indexes(connection):
    return {f"words_{name}" for name in shapes.shapes(connection)} & set(inspect(connection).get_table_names())


def contents(home):
    """By table, the rows that a mirror has to bring back, with their types. Also the counters and the word indexes."""
    with closing(home.database()) as db, db.reading() as tx:
        found, tables = {}, shapes.shapes(tx)
        for table in tables.keys() - {*LOCAL_TABLES}:
            with tables[table].rows(tx) as stored:
                rows = [{k: v for k, v in row.items() if k not in COLUMNS.get(table, ())} for row in stored]
            found[table] = {repr(row) for row in rows if not (table == "state" and row["key"].startswith(LOCAL_STATE))}
        for index in word_indexes(tx) - {"words_history"}:
            found[index] = set(map(repr, tx.exec_driver_sql(f"SELECT rowid, words FROM {index}")))
        counters = shapes.counters(tx).items()
        found["counters"] = {repr(each) for each in counters if each[0] not in (*LOCAL_TABLES, "audit_log", "alerts")}
    return found


def differences(original, restored):
    """By table: what a restore lost and what it added, beside its own audit entries, its alert and the halt."""
    before, after = contents(original), contents(restored)
    assert before.keys() == after.keys()
    own = ("'kind': 'restored'", "'kind': 'halt", "'key': 'halt", "'key': 'restored")
    found = {
        table: (
            before[table] - after[table],
            {row for row in after[table] - before[table] if not any(map(row.count, own))},
        )
        for table in before
    }
    return {table: [[row[:300] for row in rows] for rows in pair] for table, pair in found.items() if any(pair)}
