"""Real PostgreSQL and MariaDB servers on loopback, each with its data in a folder that goes when it is closed."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import psycopg
import pymysql

from tests.support.program import wait_until
from tests.support.servers import free_port, need

PASSWORD = "grüne wiese/47@11"
_MEMORY = "/dev/shm"


def _scratch(on_disk):
    """In memory where there is room, which makes creating and dropping a database three times as quick."""
    roomy = not on_disk and os.access(_MEMORY, os.W_OK) and shutil.disk_usage(_MEMORY).free > 2**32
    return Path(tempfile.mkdtemp(prefix="stellwerk-db-", dir=_MEMORY if roomy else None))


class _Server:
    """The account `agents`, with PASSWORD, may do anything. `sql` runs as the administrator."""

    durable = False  # on the disk, and with PostgreSQL's fsync

    def __init__(self, account):
        self.folder, self.port = _scratch(on_disk=self.durable), free_port()
        self._options = {"cwd": self.folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.getuid() == 0:  # neither server runs as root
            user = pwd.getpwnam(account)
            os.chown(self.folder, user.pw_uid, user.pw_gid)
            self._options |= {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}

    def _start(self, prepare, serve):
        subprocess.run(prepare, check=True, **self._options)
        self._serve(serve)

    def restart(self, stop=None):
        self._process.send_signal(stop or self.stop)
        self._process.wait(60)
        self._serve(self._process.args)

    def _serve(self, serve):
        with (self.folder / "log").open("a") as log:
            self._process = subprocess.Popen(serve, **self._options | {"stderr": log})
        wait_until(self._answers)

    def _answers(self):
        assert self._process.poll() is None, "the server has ended"
        try:
            return self.sql("SELECT 1")
        except (psycopg.OperationalError, pymysql.OperationalError):
            return False

    def url(self, database, port=None):
        """Without the password."""
        return f"{self.scheme}://agents@127.0.0.1:{port or self.port}/{database}"

    def sql(self, *statements, database=None):
        """The rows of the last statement."""
        with closing(self._connect(database)) as connection, connection.cursor() as cursor:
            for statement in statements:
                cursor.execute(statement)
            return list(cursor.fetchall()) if cursor.description else []

    def close(self):
        self._process.send_signal(self.stop)
        self._process.wait(60)
        shutil.rmtree(self.folder)


class Postgres(_Server):
    scheme, stop = "postgresql", signal.SIGINT

    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))  # which is not on the PATH
        initdb = Path(debian[-1] if debian else need("initdb"))
        super().__init__("postgres")
        access = ["-U", "postgres", "--auth-local=trust", "--auth-host=scram-sha-256"]
        self._start(
            [initdb, "-D", "data", *access, "-E", "UTF8", "--no-locale", "-N"],
            [
                initdb.with_name("postgres"),
                "-D",
                "data",
                "-h",
                "127.0.0.1",
                "-p",
                str(self.port),
                "-k",
                self.folder,
                f"--fsync={self.durable}",
            ],
        )
        self.sql(f"CREATE ROLE agents LOGIN SUPERUSER PASSWORD '{PASSWORD}'")

    def _connect(self, database):
        address = {"host": str(self.folder), "port": self.port, "user": "postgres", "dbname": database or "postgres"}
        return psycopg.connect(**address, autocommit=True)


class MariaDB(_Server):
    scheme, stop = "mysql", signal.SIGTERM

    def __init__(self):
        install, server = need("mariadb-install-db"), need("mariadbd")
        super().__init__("mysql")
        shared = ["--no-defaults", f"--datadir={self.folder}/data", "--skip-name-resolve", "--innodb-log-file-size=8M"]
        listen = [f"--socket={self.folder}/socket", "--bind-address=127.0.0.1", f"--port={self.port}"]
        self._start(
            [install, *shared, "--auth-root-authentication-method=normal", "--skip-test-db"],
            [server, *shared, *listen, "--character-set-server=utf8mb4"],
        )
        self.sql(f"CREATE USER agents@'127.0.0.1' IDENTIFIED BY '{PASSWORD}'", "GRANT ALL ON *.* TO agents@'127.0.0.1'")

    def _connect(self, database):
        socket = f"{self.folder}/socket"
        return pymysql.connect(unix_socket=socket, user="root", database=database, autocommit=True, ssl_disabled=True)
