"""Makes workbooks with real writers, changes their parts, and asks stayedge what it read."""

import json
import zipfile
from pathlib import Path

import openpyxl
from harness import run


def write_workbook(path: Path, **sheets) -> Path:
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def rewrite(path: Path, part: str, change, compression=zipfile.ZIP_DEFLATED, zip64=False) -> Path:
    """Packs a workbook again, with one part passed through `change`."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part] = change(parts[part])
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in parts.items():
            with archive.open(name, "w", force_zip64=zip64) as file:
                file.write(content)
    return path


def configured(catalog: Path, config) -> list:
    path = catalog.with_name("config.json")
    path.write_text(json.dumps(config))
    return ["--config", path]


def listings(catalog: Path, query: str = "", **config) -> list:
    flags = [*configured(catalog, config), "--publish", "*"]
    result = run("query", "--catalog", catalog, *flags, f"/api/listings?sort=priceLowToHigh&limit=50&{query}")
    assert result.returncode == 0, result.stderr + result.stdout
    return json.loads(result.stdout)["listings"]


def check(catalog: Path, **config) -> str:
    """All that `stayedge check` prints, whether it accepts the catalog or refuses it."""
    result = run("check", catalog, *configured(catalog, config))
    assert result.returncode in (0, 1), result.stderr
    return result.stdout + result.stderr
