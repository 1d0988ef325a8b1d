"""The dense catalog: generated listings, moved into a few dense, round cities and repriced every fortnight.

The generator's cities are clumps of neighbourhoods, and many of its listings keep one price for months. An index that
leans on either would look better there than it is.
"""

import math
from datetime import date, timedelta
from itertools import pairwise
from pathlib import Path
from random import Random

from ..requests.geometry import DEGREE, Point
from .source import Record, read_listings, read_settings, to_line, write_catalog

# Each with its centre and its tax region.
CITIES = {
    "Paris": (Point(2_347_000, 48_859_000), "france"),
    "Berlin": (Point(13_405_000, 52_517_000), "germany"),
    "Madrid": (Point(-3_704_000, 40_417_000), "spain"),
    "Mexico City": (Point(-99_150_000, 19_425_000), "mexico"),
    "Tokyo": (Point(139_740_000, 35_685_000), "japan"),
}
QUARTERS = ("Eastgate", "Hillside", "Northfield", "Parkside", "Westbank", "Riverside", "Southmarket", "Old Town")
# Two in five listings are within this distance of the centre, and nearly all within three times it.
SPREAD_METERS = 2500
FORTNIGHTS = 26


def move(listing: Record, taxes: Record, random: Random) -> None:
    city = random.choice(list(CITIES))
    centre, region = CITIES[city]
    # A small catalog has only some of the regions.
    listing["taxRegion"] = region if region in taxes else "default"
    east, north = random.gauss(0, SPREAD_METERS), random.gauss(0, SPREAD_METERS)
    point = centre.moved(east, north)
    quarter = QUARTERS[round(math.atan2(north, east) / math.tau * len(QUARTERS)) % len(QUARTERS)]
    listing.update(longitude=point.longitude / DEGREE, latitude=point.latitude / DEGREE, place=f"{quarter}, {city}")


def reprice(listing: Record, days: list[str], random: Random) -> None:
    """Each listing changes on a day of its own, by up to a quarter either way about a summer peak."""
    unpriced = ({name: entry[name] for name in entry if name != "price"} for entry in listing.get("calendar", []))
    rules = [entry for entry in unpriced if entry.keys() != {"startDate", "endDate"}]
    changes = days[random.randrange(14) :: 14]
    for index, (start, end) in enumerate(pairwise(changes)):
        factor = (1 - 0.2 * math.cos(math.tau * index / FORTNIGHTS)) * random.uniform(0.75, 1.25)
        rules.append({"startDate": start, "endDate": end, "price": max(1, round(listing["pricePerNight"] * factor))})
    listing["calendar"] = rules


def write_dense(source: Path, first_day: date, path: Path) -> None:
    random, settings = Random("dense"), read_settings(source)
    days = [str(first_day + timedelta(offset)) for offset in range(14 * (FORTNIGHTS + 1))]

    def changed(listing: Record) -> str:
        move(listing, settings["taxes"], random)
        reprice(listing, days, random)
        return to_line(listing)

    write_catalog(path, settings, map(changed, read_listings(source)))
