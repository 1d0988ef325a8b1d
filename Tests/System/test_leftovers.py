"""Files that nobody needs any more do not pile up."""

import fcntl
import gzip
import os

from bookings import succeed
from harness import ROOT, write_catalog


def test_the_next_writer_deletes_only_what_a_dead_one_left(folder):
    source = write_catalog(folder / "stays.json", [{"id": 1, "pricePerNight": 80}])
    kept = ["out.snapshot.7-2.tmp", "out.snapshot.mine.tmp", "other.snapshot.7-3.tmp"]
    for name in ["out.snapshot.7-1.tmp", *kept]:
        (folder / name).write_text("half")
    with (folder / kept[0]).open("a") as in_use:
        fcntl.lockf(in_use, fcntl.LOCK_EX)
        succeed("compile", source, "--out", "out.snapshot", cwd=folder)
    assert sorted(os.listdir(folder)) == sorted(["stays.json", "out.snapshot", *kept])


def test_the_cache_forgets_snapshots_that_are_gone(folder):
    cache, old = folder / "cache", gzip.decompress((ROOT / "Tests/System/stored/snapshot-1.gz").read_bytes())

    def use(name):
        (folder / name).write_bytes(old)
        for _ in range(2):
            succeed("query", "--catalog", folder / name, env=os.environ | {"STAYEDGE_CACHE_DIR": str(cache)})
        return set(os.listdir(cache))

    lasting = use("lasting.snapshot")
    counts = []
    for day in range(4):
        names = use(f"{day}.snapshot")
        assert names > lasting
        counts.append(len(names))
        (folder / f"{day}.snapshot").unlink()
    assert len(set(counts)) == 1
    assert sum(name.endswith(".stayedge-upgrade") for name in os.listdir(cache)) == 2
