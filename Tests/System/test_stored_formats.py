"""What users stored with a release must open whole in every later one. Never regenerate the files in stored/."""

import json
import sqlite3
from contextlib import closing

import fastcgi
import pytest
from bookings import search
from harness import run
from snapshots import STORED, unpacked
from workbooks import configured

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


@pytest.fixture(autouse=True)
def before_their_dates(monkeypatch):
    monkeypatch.setenv("STAYEDGE_TODAY", "2027-01-01")


def without_tokens(page):
    """A release is free to work these two out in its own way."""
    if isinstance(page, list):
        return page
    return {name: value for name, value in page.items() if name not in ("catalogVersion", "nextCursor")}


def released_page():
    """With today's score, which a release may change."""
    page = json.loads((STORED / "page-1.json").read_text())
    page["listings"][0]["score"] = 36.21986
    return page


@pytest.mark.parametrize(("version", "target"), [(v, t) for v, targets in TARGETS_BY_VERSION.items() for t in targets])
def test_a_snapshot_answers_as_its_catalog_does(folder, version, target):
    stored = run("query", "--catalog", unpacked(version, folder), target)
    # What was not yet a standard field was stored under the owner's name for it.
    flags = configured(folder / "any", {"publish": ["*"], "fields": {"imageURL": None, "description": None}})
    fresh = run("query", "--catalog", STORED / f"catalog-{version}.json", *flags, target)
    assert stored.returncode == 0, stored.stderr
    assert '"id"' in stored.stdout
    assert without_tokens(json.loads(stored.stdout)) == without_tokens(json.loads(fresh.stdout))


@pytest.mark.parametrize("target", HOTEL_TARGETS)
def test_a_version_3_snapshot_answers_as_its_catalog_does(folder, target):
    stored = search(unpacked("3-hotels", folder), target)
    assert without_tokens(stored) == without_tokens(search(STORED / "catalog-2-hotels.json", target))


@pytest.mark.parametrize("target", TARGETS[:-1])
def test_a_version_3_snapshot_of_homes_does_too(folder, target):
    stored = search(unpacked("3", folder), target)
    assert without_tokens(stored) == without_tokens(search(STORED / "catalog-1.json", target))


def test_a_version_3_config_reads_its_database(folder):
    with closing(sqlite3.connect(folder / "app.sqlite")) as database:
        database.executescript((STORED / "config-3.sqlite.sql").read_text())
    stay = "checkIn=2031-07-01&checkOut=2031-07-04&minGuests=2"
    (mill,) = search(folder / "app.sqlite", stay, "--config", STORED / "config-3.json")["listings"]
    assert (mill["title"], mill["place"], mill["amenities"]) == ("Mill", "Bled", ["Sauna"])
    assert mill["quote"]["total"] == 100 + 2 * 150 + 2 * 3 * 2.5


def test_a_version_1_snapshot_gives_its_page_and_refuses_its_cursor(folder):
    page, snapshot = released_page(), unpacked(1, folder)
    assert without_tokens(search(snapshot, "limit=1")) == without_tokens(page)
    refused = run("query", "--catalog", snapshot, f"limit=1&cursor={page['nextCursor']}")
    assert json.loads(refused.stdout)["errors"][0]["code"] == "invalidCursor"


def test_a_snapshot_keeps_photos_own_taxes_pet_charges_and_questions(folder):
    snapshot, stay = unpacked("2-charges", folder), "checkIn=2031-07-01&checkOut=2031-07-04"
    (inn,) = search(snapshot, f"{stay}&pets=2")["listings"]
    assert (inn["description"], inn["imageURLs"]) == ("A walled garden", ["/inn.jpg", "/w_9,h_9/yard.jpg"])
    assert inn["quote"]["fees"] == [{"name": "Dog", "amount": 60}]
    assert inn["quote"]["taxes"] == [{"name": "State", "amount": 18}, {"name": "City", "amount": 9.75}]
    assert inn["quote"]["total"] == 387.75
    assert search(snapshot, f"/api/listings/2?{stay}")["unavailable"] == ["openQuestion"]


def test_under_cgi_a_version_1_snapshot_is_indexed_again_once_and_left_as_it_was(folder):
    snapshot = unpacked(1, folder)
    original = snapshot.read_bytes()
    variables = {"GATEWAY_INTERFACE": "CGI/1.1", "REQUEST_METHOD": "GET", "REQUEST_URI": "/api/listings?limit=1"}
    variables |= {"QUERY_STRING": "limit=1", "STAYEDGE_CATALOG": str(snapshot), "STAYEDGE_CACHE_DIR": str(folder / "c")}
    copies = set()
    for _ in range(2):
        reply = fastcgi.parse_cgi(run(env=variables, text=False).stdout)
        assert without_tokens(reply.json()) == without_tokens(released_page())
        copies |= {(path, path.stat().st_ino) for path in (folder / "c").glob("*.stayedge-upgrade")}
    assert len(copies) == 1
    assert snapshot.read_bytes() == original
