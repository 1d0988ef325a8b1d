"""What users stored with a release must open whole in every later one. Never regenerate the files in stored/."""

import gzip
import json
from pathlib import Path

import pytest
from harness import run

STORED = Path(__file__).with_name("stored")
TARGETS = [
    "/api/listings?facets=amenities,category,price&explain=true",
    "/api/listings?checkIn=2027-07-05&checkOut=2027-07-12&minGuests=4&children=1&sort=totalLowToHigh",
    "/api/listings?checkIn=2027-06-28&checkOut=2027-07-20&nights=3&pets=1&near=41.9,12.5&radiusKm=9",
    "/api/listings?q=%E5%85%AC%E5%AF%93",
    "/api/listings/mill/calendar?from=2027-06-25&to=2027-07-25",
    "/api/hotels",
]


@pytest.mark.parametrize("target", TARGETS)
def test_a_version_1_snapshot_answers_as_its_catalog_does(folder, target):
    snapshot = folder / "catalog.snapshot"
    snapshot.write_bytes(gzip.decompress((STORED / "snapshot-1.gz").read_bytes()))
    stored, fresh = (run("query", "--catalog", path, target) for path in (snapshot, STORED / "catalog-1.json"))
    assert stored.returncode == 0, stored.stderr
    assert '"id"' in stored.stdout
    assert json.loads(stored.stdout) == json.loads(fresh.stdout)
