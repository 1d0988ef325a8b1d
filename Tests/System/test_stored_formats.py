"""What users stored with a release must open whole in every later one. Never regenerate the files in stored/."""

import gzip
import json
from pathlib import Path

import fastcgi
import pytest
from bookings import search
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
ATTRIBUTE_TARGETS = [
    "/api/listings?filter=bathrooms>1&sort=renovated:desc&facets=region,sea+views,instantBook,bathrooms",
    "/api/listings?q=garden&checkIn=2027-07-01&checkOut=2027-07-05&polygon=-9,37,-8,37,-8.5,38",
]
HOTEL_TARGETS = [
    "/api/listings?checkIn=2031-07-01&checkOut=2031-07-04&occupancy=2&occupancy=2-4,11&currency=GBP&promoCode=again",
    "/api/listings/aurora/offers?checkIn=2031-07-01&checkOut=2031-07-04",
]
TEXT_TARGETS = ["/api/listings?q=chalets+germny&language=de&explain=true", "/api/listings?explain=true"]
TARGETS_BY_VERSION = {"1": TARGETS, "2": ATTRIBUTE_TARGETS, "2-hotels": HOTEL_TARGETS, "2-text": TEXT_TARGETS}


def unpacked(version, folder):
    snapshot = folder / "catalog.snapshot"
    snapshot.write_bytes(gzip.decompress((STORED / f"snapshot-{version}.gz").read_bytes()))
    return snapshot


@pytest.mark.parametrize(("version", "target"), [(v, t) for v, targets in TARGETS_BY_VERSION.items() for t in targets])
def test_a_snapshot_answers_as_its_catalog_does(folder, version, target):
    paths = (unpacked(version, folder), STORED / f"catalog-{version}.json")
    stored, fresh = (run("query", "--catalog", path, target) for path in paths)
    assert stored.returncode == 0, stored.stderr
    assert '"id"' in stored.stdout
    assert json.loads(stored.stdout) == json.loads(fresh.stdout)


def test_a_version_1_page_and_its_cursor_still_hold(folder):
    page = json.loads((STORED / "page-1.json").read_text())
    for catalog in (STORED / "catalog-1.json", unpacked(1, folder)):
        assert search(catalog, "limit=1") == page
        following = search(catalog, f"limit=1&cursor={page['nextCursor']}")
        assert following["listings"] == search(catalog, "limit=2")["listings"][1:] != []


@pytest.mark.parametrize("name", ["page-2-text.json", "page-2-phrases.json"])
def test_a_version_2_cursor_goes_on_with_a_varied_and_forgiving_search(folder, name):
    page = json.loads((STORED / name).read_text())
    for catalog in (STORED / "catalog-2-text.json", unpacked("2-text", folder)):
        following = search(catalog, f"q=lake+chalet&cursor={page['nextCursor']}")
        assert [listing["id"] for listing in page["listings"] + following["listings"]] == [1, 2, 4, 3]


def test_under_cgi_a_version_1_snapshot_is_indexed_again_once_and_left_as_it_was(folder):
    snapshot = unpacked(1, folder)
    original = snapshot.read_bytes()
    variables = {"GATEWAY_INTERFACE": "CGI/1.1", "REQUEST_METHOD": "GET", "REQUEST_URI": "/api/listings?limit=1"}
    variables |= {"QUERY_STRING": "limit=1", "STAYEDGE_CATALOG": str(snapshot), "STAYEDGE_CACHE_DIR": str(folder / "c")}
    copies = set()
    for _ in range(2):
        reply = fastcgi.parse_cgi(run(env=variables, text=False).stdout)
        assert reply.json() == json.loads((STORED / "page-1.json").read_text())
        copies |= {(path, path.stat().st_ino) for path in (folder / "c").glob("*.stayedge-upgrade")}
    assert len(copies) == 1
    assert snapshot.read_bytes() == original
