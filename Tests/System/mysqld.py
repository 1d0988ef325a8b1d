"""A MariaDB server of the tests' own, in a scratch folder. STAYEDGE_MYSQLD may name MySQL's `mysqld` instead."""

import itertools
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import IS_ROOT, PATIENCE, Daemon, free_port

PASSWORD = "open-sesame"
MYSQLD = os.environ.get("STAYEDGE_MYSQLD")


def in_its_dialect(script: str) -> str:
    """For the scripts that run on every database. Like many MySQL schemas, they keep no key that a name shows."""
    script = re.sub(
        r"(\w+)(?<!_id) integer REFERENCES (\w+)", r"\1 integer, FOREIGN KEY (\1) REFERENCES\t\2 (id)", script
    )
    script = re.sub(r" REFERENCES \w+( \(\w+\))?", "", script)
    script = re.sub(r"(?i)\btext( PRIMARY KEY| UNIQUE)", r"varchar(100)\1", script)
    return "SET sql_mode = 'ANSI'; " + re.sub(r"(?i)\bnumeric\b", "decimal(12, 2)", script)


class Server:
    """`root` connects without a password."""

    def __init__(self, folder: Path, *settings: str) -> None:
        self.socket, self.port, self._numbers = folder / "mysqld.sock", free_port(), itertools.count()
        common = ["--no-defaults", f"--datadir={folder / 'data'}", *(["--user=root"] if IS_ROOT else [])]
        if MYSQLD:
            make, program = [MYSQLD, *common, "--initialize-insecure"], [MYSQLD, *common, "--mysqlx=OFF"]
        else:
            common.append("--innodb-log-file-size=8M")
            make = ["mariadb-install-db", *common, "--auth-root-authentication-method=normal", "--skip-test-db"]
            program = ["mariadbd", *common]
        subprocess.run(make, check=True, capture_output=True)
        where = [f"--socket={self.socket}", "--bind-address=127.0.0.1", f"--port={self.port}"]
        self._command = [*program, *where, "--default-time-zone=+05:00", *settings]
        self.start()

    def start(self) -> None:
        self._daemon = Daemon(self._command, self.socket)
        Database(self, "mysql").run("SELECT 1")

    def stop(self) -> None:
        self._daemon.__exit__()

    def url(self, database: str, user: str = "root") -> str:
        return f"mysql://{user}@/{database}?socket={self.socket}"

    def create_database(self) -> "Database":
        name = f"catalog{next(self._numbers)}"
        Database(self, "mysql").run(f"CREATE DATABASE {name} CHARACTER SET utf8mb4")
        return Database(self, name)


class Database:
    def __init__(self, server: Server, name: str) -> None:
        self.server, self.name, self.url = server, name, server.url(name)
        options = ["--no-defaults", "-uroot", f"--socket={server.socket}", "--default-character-set=utf8mb4"]
        self._client = ["mariadb", *options, "--batch", "--skip-column-names", "--unbuffered", name]

    def run(self, script: str) -> str:
        """Commits each statement by itself, and returns what they print."""
        done = subprocess.run(self._client, input=script, capture_output=True, text=True, timeout=PATIENCE, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def account(self, rights: str = "SELECT", on: str = "*") -> str:
        """Makes one with only these rights, and returns its URL."""
        user = f"user{next(self.server._numbers)}"
        self.run(f"CREATE USER {user}@localhost IDENTIFIED BY '{PASSWORD}'")
        self.run(f"GRANT {rights} ON {self.name}.{on} TO {user}@localhost")
        return self.server.url(self.name, f"{user}:{PASSWORD}")

    @contextmanager
    def session(self, script: str, then: str = "COMMIT") -> Iterator[None]:
        """Runs `script` before the block and `then` after it."""
        with subprocess.Popen(self._client, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as session:
            print(f"{script}; SELECT 'done';", file=session.stdin, flush=True)
            assert session.stdout.readline() == "done\n"
            yield
            session.communicate(f"{then};", PATIENCE)
        assert session.returncode == 0
