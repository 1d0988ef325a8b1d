"""Inside Airbnb's real exports, imported and served. The expected values come from the raw CSV rows."""

import csv
import gzip
import json
import re
from collections import Counter, defaultdict
from datetime import date, timedelta
from decimal import Decimal
from urllib.parse import urlencode

import pytest
from harness import SHARED, run

EXPORTS = SHARED / "data"
pytestmark = pytest.mark.skipif(not EXPORTS.is_dir(), reason=f"the real exports are not in {EXPORTS}")

# The currency, and how many listings are kept, repaired and skipped.
CITIES = {
    "jersey-city-2019": ("USD", 2651, 2, 0),
    "singapore-2023": ("SGD", 3483, 33, 0),
    "boston-2024": ("USD", 4325, 782, 0),
    "hong-kong-2021": ("HKD", 6538, 96, 0),
    "stockholm-2024": ("SEK", 3498, 0, 1725),
    "amsterdam-2023": ("EUR", 5222, 0, 2386),
}


def rows(city, name):
    with gzip.open(EXPORTS / city / f"{name}.csv.gz", "rt", encoding="utf-8-sig", newline="") as file:
        yield from csv.DictReader(file)


def money(text):
    return Decimal(text.replace("$", "").replace(",", "") or 0)


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    """`imported(city)` is its catalog and the import's report."""
    folder, reports = tmp_path_factory.mktemp("cities"), {}

    def make(city, suffix=".json"):
        out, calendar = folder / (city + suffix), EXPORTS / city / "calendar.csv.gz"
        if out not in reports:
            options = ["--currency", CITIES[city][0], "--city", city[:-5].replace("-", " ").title(), "--out", out]
            options += ["--calendar", calendar] * calendar.exists()
            result = run("import", "inside-airbnb", EXPORTS / city / "listings.csv.gz", *options)
            assert result.returncode == 0, result.stderr
            reports[out] = result.stdout
        return out, reports[out]

    return make


def every_match(stack, **parameters):
    found, cursor = [], ""
    while cursor is not None:
        reply = stack.get("/api/listings?" + urlencode({**parameters, "limit": 500, "cursor": cursor}))
        page = json.loads(reply.body, parse_float=Decimal)
        found, cursor = found + page["listings"], page["nextCursor"]
    assert len(found) == page["totalCount"]
    return found


@pytest.mark.parametrize("city", CITIES)
def test_every_row_is_accounted_for_and_the_catalog_is_clean(imported, city):
    _, kept, repaired, skipped = CITIES[city]
    catalog, report = imported(city)
    assert f"Kept {kept:,} listings, repaired {repaired:,}, skipped {skipped:,}." in report
    raw_ids = [row["id"] for row in rows(city, "listings")]
    assert kept + skipped == len(raw_ids)
    listings = json.loads(catalog.read_text())["listings"]
    assert len({listing["id"] for listing in listings} & set(raw_ids)) == kept
    assert {field for listing in listings for field in listing if "host" in field.lower()} == {"hostKey"}
    checked = run("check", catalog)
    assert checked.returncode == 0, checked.stdout + checked.stderr


def expected_total(listing, days, stay, guests):
    """None if the stay cannot be booked."""
    if guests > int(listing["accommodates"]) or any(days.get(day, {}).get("available") != "t" for day in stay):
        return None
    least, most = (int(days[stay[0]][rule] or listing[rule]) for rule in ("minimum_nights", "maximum_nights"))
    if not least <= len(stay) <= most:
        return None
    nights = sum(money(days[day]["price"]) or money(listing["price"]) for day in stay)
    extra_guests = max(0, guests - int(listing["guests_included"]))
    return nights + money(listing["cleaning_fee"]) + extra_guests * len(stay) * money(listing["extra_people"])


def test_jersey_citys_quotes_are_those_of_the_raw_rows(imported, serve):
    city, searches = "jersey-city-2019", [("2019-04-27", 2, 1), ("2019-07-03", 4, 3), ("2019-12-20", 31, 5)]
    searches += [("2020-04-24", 2, 2), ("2020-04-24", 3, 2), ("2020-04-24", 4, 2)]  # Up to and past the calendar's end.
    stays = {(first, n): [str(date.fromisoformat(first) + timedelta(i)) for i in range(n)] for first, n, _ in searches}
    wanted, calendars = {day for stay in stays.values() for day in stay}, defaultdict(dict)
    for row in rows(city, "calendar"):
        if row["date"] in wanted:
            calendars[row["listing_id"]][row["date"]] = row
    listings = list(rows(city, "listings"))
    stacks, quoted = [serve(imported(city, suffix)[0]) for suffix in (".json", ".sqlite")], 0

    for first, nights, guests in searches:
        totals = {
            row["id"]: expected_total(row, calendars[row["id"]], stays[first, nights], guests) for row in listings
        }
        expected = sorted((total, id) for id, total in totals.items() if total is not None)
        dates = {"checkIn": first, "checkOut": date.fromisoformat(first) + timedelta(nights)}
        from_json, from_sqlite = (every_match(s, **dates, minGuests=guests, sort="totalLowToHigh") for s in stacks)
        assert [(listing["quote"]["total"], listing["id"]) for listing in from_json] == expected
        assert from_sqlite == from_json
        quoted += len(expected)
    assert quoted > 1000


def test_bostons_own_prices_win_over_its_flat_calendar(imported):
    listings = {listing["id"]: listing for listing in json.loads(imported("boston-2024")[0].read_text())["listings"]}
    assert not [entry for listing in listings.values() for entry in listing.get("calendar", []) if "price" in entry]
    for row in rows("boston-2024", "listings"):
        assert not row["price"] or listings[row["id"]]["pricePerNight"] == money(row["price"])


def test_chinese_is_found_in_the_middle_of_a_title(imported, serve):
    names = {row["id"]: row["name"] for row in rows("hong-kong-2021", "listings") if "尖沙咀" in row["name"]}
    assert any(name[: name.index("尖沙咀")][-1:] > "\u3400" for name in names.values())
    found = every_match(serve(imported("hong-kong-2021")[0]), q="尖沙咀", match="exact")
    assert {listing["id"] for listing in found} == set(names)


def test_sodermalm_finds_the_name_with_its_accent(imported, serve):
    priced = [row for row in rows("stockholm-2024", "listings") if row["price"]]
    texts = {row["id"]: f" {row['name']} {row['neighbourhood_cleansed']}".lower() for row in priced}
    found = {
        listing["id"] for listing in every_match(serve(imported("stockholm-2024")[0]), q="sodermalm", match="exact")
    }
    assert len(found) > 500
    assert found >= {id for id, text in texts.items() if " södermalm" in text}
    assert found <= {id for id, text in texts.items() if "sodermalm" in text.replace("o\u0308", "o").replace("ö", "o")}


def test_bostons_guests_find_what_they_meant(imported, serve):
    stack, raw = serve(imported("boston-2024")[0]), {row["id"]: row for row in rows("boston-2024", "listings")}

    def found(text):
        return [listing["id"] for listing in every_match(stack, q=text, fields="id")]

    def having(pattern, *columns):
        return {id for id, row in raw.items() if re.search(pattern, " ".join(row[name] for name in columns).lower())}

    assert set(found("Boston")) == raw.keys()
    assert found("apartment") == found("apartments")
    rooms = having("room in", "property_type")
    assert set(found("apartments")) >= having(r"\bapartments?\b", "name", "property_type") - rooms
    assert not set(found("apartments")) & rooms
    balconies = having("balcon", "name", "amenities")
    assert set(found("balcony")) == balconies
    assert set(found("spa")[:2]) <= having(r"\bspa\b", "name")

    wish = stack.get("/api/listings?q=quiet+flat+near+the+park+with+balcony&limit=20").json()
    assert wish["leftOutWords"] == ["quiet"] and len(wish["listings"]) == 20
    parks = having(r"\bpark", "name", "neighbourhood_cleansed", "amenities")
    assert {listing["id"] for listing in wish["listings"]} <= balconies & parks

    first = stack.get("/api/listings?limit=20")
    assert max(Counter(raw[listing["id"]]["host_id"] for listing in first.json()["listings"]).values()) <= 2
    assert b"hostKey" not in first.body
