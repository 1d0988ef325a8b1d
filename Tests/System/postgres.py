"""A PostgreSQL server of the tests' own, in a scratch folder, reached only through a socket in that folder."""

import itertools
import shutil
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import IS_ROOT, PATIENCE, Daemon, wait_until

PASSWORD = "open-sesame"


def program(name: str) -> str:
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), key=lambda path: float(path.parts[-3]))
    return str(debian[-1]) if debian else name


class Cluster:
    """`owner` connects without a password. Other roles need theirs."""

    def __init__(self, folder: Path, standby_of: "Cluster | None" = None) -> None:
        self.folder, self._numbers = folder, itertools.count()
        # PostgreSQL refuses to run as root.
        self._as_owner = {"cwd": folder} | ({"user": "postgres", "group": "postgres"} if IS_ROOT else {})
        if IS_ROOT:
            shutil.chown(folder, "postgres")
        if standby_of:
            make = [program("pg_basebackup"), "-d", standby_of.url("postgres"), "-R", "--checkpoint=fast"]
        else:
            make = [program("initdb"), "-U", "owner", "-E", "UTF8", "--no-locale"]
        subprocess.run([*make, "--no-sync", "-D", "data"], check=True, capture_output=True, **self._as_owner)
        rules = "local all,replication owner trust\nlocal all all scram-sha-256\n"
        (folder / "data/pg_hba.conf").write_text(rules)
        self.start()

    def start(self) -> None:
        settings = ["-k", self.folder, "-p", 5432, "-c", "listen_addresses=", "-c", "fsync=off"]
        self._daemon = Daemon(
            [program("postgres"), "-D", "data", *settings], self.folder / ".s.PGSQL.5432", **self._as_owner
        )
        probe = [program("pg_isready"), "-q", "-d", self.url("postgres")]
        wait_until(lambda: subprocess.run(probe, check=False).returncode == 0, "PostgreSQL to start")

    def stop(self) -> None:
        """Ends all sessions at once, where SIGTERM would wait for them."""
        with self._daemon:
            self._daemon.process.send_signal(signal.SIGINT)
            self._daemon.process.wait(PATIENCE)

    def url(self, database: str, user: str = "owner") -> str:
        return f"postgresql://{user}@/{database}?host={self.folder}&port=5432"

    def create_database(self) -> "Database":
        name = f"catalog{next(self._numbers)}"
        Database(self, "postgres").run(f"CREATE DATABASE {name}")
        return Database(self, name)


class Database:
    def __init__(self, cluster: Cluster, name: str) -> None:
        self.cluster, self.name, self.url = cluster, name, cluster.url(name)
        self._psql = [program("psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", self.url]

    def run(self, script: str) -> str:
        """Runs the statements as one transaction, and returns what they print."""
        done = subprocess.run(
            [*self._psql, "-c", script], capture_output=True, text=True, timeout=PATIENCE, check=False
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    @contextmanager
    def transaction(self, script: str) -> Iterator[None]:
        """Runs the statements before the block, and commits them after it."""
        with subprocess.Popen(self._psql, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as session:
            print(f"BEGIN; {script}; SELECT 'done';", file=session.stdin, flush=True)
            assert session.stdout.readline() == "done\n"
            yield
            session.communicate("COMMIT;", PATIENCE)
        assert session.returncode == 0
