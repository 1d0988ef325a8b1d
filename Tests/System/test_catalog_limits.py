"""Files past each stated limit are refused with its name, within a cap on memory and on processor time."""

import gzip
import resource
import sqlite3
from contextlib import closing

import pytest
from harness import run

MIB = 1 << 20


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (400 * MIB, 400 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def bomb(start, filling):
    """Four gigabytes in a few megabytes: gzip members may simply follow each other."""
    return gzip.compress(start) + gzip.compress(filling * (4 * MIB // len(filling))) * 1000


FILES = {
    "deep array": (lambda: bomb(b"", b"["), "64 levels"),
    "deep object": (lambda: bomb(b"", b'{"a":'), "64 levels"),
    "deep line": (lambda: b'{"price":1}\n{"a":' + b"[" * 100_000 + b"]" * 100_000 + b"}\n", "64 levels"),
    "endless string": (lambda: bomb(b'[{"price":1,"title":"', b"x"), "16 MiB"),
    "endless cell": (lambda: bomb(b'price,title\n1,"', b"x"), "16 MiB"),
    "endless row": (lambda: bomb(b"price,title\n1", b","), "4096 fields"),
    "endless space": (lambda: bomb(b"[", b" "), "200 times its size"),
    "endless blank lines": (lambda: bomb(b"price,title\n", b"\n"), "200 times its size"),
    "endless wrapper": (lambda: bomb(b'{"listings":[', b"{},"), "200 times its size"),
    "endless repeats": (lambda: bomb(b"id,price\n", b"1,1\n"), "hardly any"),
    "long title": (lambda: b'[{"price":1,"title":"' + b"x" * (2 * MIB) + b'"}]', "1 MiB"),
    "many names": (lambda: b"".join(b'{"price":1,"f%d":1}\n' % n for n in range(20_000)), "10000 different"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(folder, name):
    make, limit = FILES[name]
    (folder / "catalog").write_bytes(make())
    result = run("check", folder / "catalog", preexec_fn=capped)
    assert result.returncode == 1
    # A title costs only itself, so the file is read and the report names it.
    assert limit in (result.stdout if name == "long title" else result.stderr)


def test_an_endless_view_is_refused(folder):
    with closing(sqlite3.connect(folder / "catalog")) as database:
        database.execute(
            "create view listings as with n(id, price) as (select 1, 1 union all select * from n) select * from n"
        )
    result = run("check", folder / "catalog", preexec_fn=capped)
    assert result.returncode == 1
    assert "hardly any" in result.stderr
