"""Compiling each kind of source, and importing. Each is timed once, and what it wrote is then checked."""

import json
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ..bench import Bench
from ..inputs.cache import say
from ..inputs.catalogs import Catalog
from ..inputs.exports import YEAR, exported_days, write_export, write_workbook
from ..inputs.source import read_settings
from ..inputs.tracked import MARIADB, SQLITE, original
from ..results import LEAD, figure, ratio
from ..servers import mariadb, postgres
from ..stayedge import BASELINE, CGI, Build, Cost
from ..verify import require


def warm(source: Path) -> None:
    """Reads it into the system's cache, so that no build waits for the disk."""
    for path in filter(Path.is_file, [source, *source.rglob("*")]):
        with path.open("rb") as file:
            while file.read(1 << 24):
                pass
    os.sync()


def measure(bench: Bench, row: str, source: Path, load: Callable[[Build], Cost]) -> None:
    costs = []
    for build in bench.builds:
        say(f"{build.name}: {row}")
        warm(source)
        costs.append(load(build))
    own, *baselines = costs
    cells = {"Seconds": figure(own.seconds), "Processor seconds": figure(own.processor_seconds)}
    cells |= {"Peak MB": figure(own.peak_megabytes), "MB written": figure(own.written_megabytes)}
    for old in baselines:
        cells |= {f"{BASELINE}: seconds": figure(old.seconds), f"{BASELINE}: peak MB": figure(old.peak_megabytes)}
        cells[LEAD] = ratio([old.seconds / own.seconds])
    bench.results.record("loads", row, cells)


def compiled(bench: Bench, catalog: Catalog, source: Path | str, build: Build, *options: str) -> Cost:
    """The snapshot of a catalog's JSON is kept for the searches."""
    with build.empty_cache() as folder:
        snapshot = folder / "compiled.snapshot"
        cost = build.run("compile", source, *options, out=snapshot)
        CGI(build, catalog.inventory, snapshot, folder).check(bench.sample(catalog))
        if source == catalog.json:
            snapshot.replace(catalog.folder / build.snapshot_name(catalog))
    return cost


def compiling(bench: Bench) -> None:
    homes, hotels = bench.catalog(), bench.catalog("hotels", bench.sizes.listings // 10)
    sources = [(homes, "JSON", homes.json), *((homes, kind, original(homes, kind)) for kind in bench.databases)]
    for catalog, kind, source in [*sources, (hotels, "JSON", hotels.json)]:
        bench.sample(catalog)
        row = f"`compile`: {catalog.listings:,} {catalog.kind}, {kind}"
        if bench.only_prepares:
            continue
        if kind in ("JSON", SQLITE):
            measure(bench, row, source, partial(compiled, bench, catalog, source))
        else:
            with mariadb.started(source) if kind == MARIADB else postgres.started(source) as url:
                measure(bench, row, source, partial(compiled, bench, catalog, url))


def imported(export: Path, listings: int, build: Build) -> Cost:
    with build.empty_cache() as folder:
        out, snapshot = folder / "imported.json", folder / "imported.snapshot"
        files = [export / "listings.csv.gz", "--calendar", export / "calendar.csv.gz"]
        cost = build.run("import", "inside-airbnb", *map(str, files), "--currency", "USD", out=out)
        build.run("compile", out, out=snapshot)
        for listing in {1, listings // 2, listings}:
            target = f"/api/listings/{listing}/calendar?from={YEAR[0]}&to={YEAR[-1]}"
            days = json.loads(build.run("query", "--catalog", snapshot, target).output)["days"]
            found = [(day["date"], day["available"], day["price"]) for day in days]
            require(build.name, target, list(exported_days(listing))[:-1], found)
        page = json.loads(build.run("query", "--catalog", snapshot, "limit=1").output)
        require(build.name, "the count of what it imported", listings, page["totalCount"])
    return cost


def compiled_workbook(bench: Bench, catalog: Catalog, workbook: Path, build: Build) -> Cost:
    """A workbook holds no settings. A build that knows no `today` does not consult the clock for this catalog."""
    settings = read_settings(catalog.json)
    if b"--today" not in build.run("compile", "--help").output:
        del settings["today"]
    config = build.scratch / "workbook.json"
    config.write_text(json.dumps(settings))
    return compiled(bench, catalog, workbook, build, f"--config={config}")


def importing(bench: Bench) -> None:
    catalog = bench.catalog(listings=bench.sizes.small)
    export = catalog.derived("export", partial(write_export, catalog.json))
    workbook = catalog.derived("catalog.xlsx", partial(write_workbook, catalog.sqlite))
    if not bench.only_prepares:
        row = f"`import`: {catalog.listings:,} homes, with a calendar row for each day"
        measure(bench, row, export, partial(imported, export, catalog.listings))
        row = f"`compile`: {catalog.listings:,} homes, a workbook"
        measure(bench, row, workbook, partial(compiled_workbook, bench, catalog, workbook))
