"""Files as others write them: an Inside Airbnb export with its calendar, and a workbook."""

import csv
import gzip
import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from random import Random

import xlsxwriter  # type: ignore[import-untyped]

from .catalogs import GENERATED_FROM
from .source import read_listings

YEAR = [str(GENERATED_FROM + timedelta(offset)) for offset in range(365)]
COLUMNS = {
    "id": "id",
    "name": "title",
    "neighbourhood_cleansed": "neighbourhood",
    "room_type": "category",
    "accommodates": "guests",
    "price": "pricePerNight",
    "minimum_nights": "minNights",
    "review_scores_rating": "rating",
    "number_of_reviews": "reviewCount",
    **{name: name for name in ("latitude", "longitude", "bedrooms", "beds")},
}


def exported_days(listing: int) -> Iterator[tuple[str, bool, int]]:
    """Each date, whether it is available, and its price. Both change every few days."""
    random, is_available, price = Random(listing), True, 100
    for day in YEAR:
        if random.random() < 0.2:
            is_available, price = random.random() < 0.6, random.randrange(40, 400)
        yield day, is_available, price


def write_csv(path: Path, header: list[str], rows: Iterable[list[object]]) -> None:
    with gzip.open(path, "wt", compresslevel=6, newline="") as file:
        csv.writer(file).writerow(header)
        csv.writer(file).writerows(rows)


def write_export(catalog: Path, folder: Path) -> None:
    folder.mkdir()
    listings = list(read_listings(catalog))
    rows = ([*map(listing.get, COLUMNS.values()), json.dumps(listing.get("amenities", []))] for listing in listings)
    write_csv(folder / "listings.csv.gz", [*COLUMNS, "amenities"], rows)
    days = (
        [listing["id"], day, "t" if is_available else "f", f"${price}.00", "", listing["minNights"], 365]
        for listing in listings
        for day, is_available, price in exported_days(listing["id"])
    )
    header = ["listing_id", "date", "available", "price", "adjusted_price", "minimum_nights", "maximum_nights"]
    write_csv(folder / "calendar.csv.gz", header, days)


def write_workbook(database: Path, path: Path) -> None:
    """A sheet of listings and one of their calendars, with shared strings as Excel writes them."""
    with closing(sqlite3.connect(database)) as source, xlsxwriter.Workbook(path) as workbook:
        for table in ("listings", "calendar"):
            sheet, rows = workbook.add_worksheet(table), source.execute(f"SELECT * FROM {table}")
            for number, row in enumerate([[column[0] for column in rows.description], *rows]):
                sheet.write_row(number, 0, row)
