"""Catalogs, calendars and bookings in .xlsx files, as openpyxl and XlsxWriter save them."""

import json
import re
import zipfile
from datetime import date, datetime, time

import pytest
import xlsxwriter
from harness import run
from workbooks import check, listings, rewrite, write_workbook

SHEET = "xl/worksheets/sheet1.xml"
HOMES = [["id", "title", "price"], ["mill", "Mill", 90], ["barn", "Barn", 120]]
COLUMNS = ["listing_id", "check_in", "check_out"]
MILL_BOOKED = [COLUMNS, ["mill", date(2031, 7, 1), date(2031, 7, 5)]]
BARN_BOOKED = [COLUMNS, ["barn", date(2031, 7, 1), date(2031, 7, 5)]]


def offered(catalog, dates="checkIn=2031-07-04&checkOut=2031-07-05", **config):
    return [listing["id"] for listing in listings(catalog, dates, **config)]


@pytest.mark.parametrize("options", [{}, {"date_1904": True}, {"constant_memory": True}])
def test_a_workbook_reads_as_its_csv_does(folder, options):
    table = folder / "homes.csv"
    table.write_text(
        "Our homes\n\nid,title,price,cleaning fee,,weekly discount percent,pets allowed,bookable from,built,seen\n"
        "007,Old mill & <barn>,€99.99,0.3,,7%,TRUE,2031-07-01,1900-02-28,2031-07-01 15:30:00\n"
        '8,"Loft\n_x0041_",€1250.50,#N/A,,,FALSE,,,\n'
        "Total,,€1350.49,,,,,,,\n"
    )
    with xlsxwriter.Workbook(folder / "homes", options) as book:
        sheet = book.add_worksheet()

        def put(cell, value, code):
            sheet.write(cell, value, book.add_format({"num_format": code}))

        sheet.write("B1", "Our homes")
        sheet.write_row("B3", table.read_text().splitlines()[2].split(","))
        put("B4", 7, "000")
        sheet.write_rich_string("C4", "Old ", book.add_format({"bold": True}), "mill", " & <barn>")
        put("D4", 99.989999999999995, "[$€-407]#,##0.00;[Red]-[$€-407]#,##0.00")
        sheet.write_formula("E4", "=0.1+0.2", None, 0.1 + 0.2)
        put("G4", 0.07, 9)
        sheet.write("H4", True)
        put("I4", date(2031, 7, 1), 14)
        sheet.write("J4", "1900-02-28")
        put("K4", datetime(2031, 7, 1, 15, 30), "d/m/yy h:mm AM/PM")
        sheet.write("B5", 8)
        sheet.write("C5", "Loft\n_x0041_")
        put("D5", 1250.5, '_-* #,##0.00\\ "€"_-')
        sheet.write_formula("E5", "=NA()", None, "#N/A")
        sheet.write_formula("H5", "=1=2", None, "FALSE")
        sheet.write("B6", "Total")
        sheet.write_formula("D6", "=SUM(D4:D5)", None, 1350.49)
    read = listings(folder / "homes")
    assert read == listings(table)
    assert [(home["id"], home["pricePerNight"]) for home in read] == [("007", 99.99), (8, 1250.5)]
    assert read[0]["seen"] == "2031-07-01 15:30:00"
    report = check(folder / "homes")
    assert "prices in EUR" in report
    assert "cells with errors, first at E5" in report
    assert "2 listings, 0 rows skipped, 0 problems" in report


def test_number_formats(folder):
    cases = [
        (0.1 + 0.2, "General", "0.3"),
        (123456789012345, "0", "123456789012345"),
        (-2.5, "#,##0.00_);(#,##0.00)", "-2.50"),
        (0.285, "0.0%", "28.5%"),
        (4, '0 "days"', "4"),
        (4, "0\\ \\d", "4"),
        (12.5, '"CHF" 0.00', "CHF 12.50"),
        (90, '"Fr." 0.\\-\\-', "Fr 90"),
        (7, '"APT-"000', "APT-007"),
        (1.125, "General", "1.1250"),
        (0.125, "General", "0.125"),
        (46569.5, "h:mm", "2027-07-01 12:00:00"),
        (1500, "0.00E+00", "1500"),
        (1, '[=1]"yes";"no"', "1"),
        (59, "yyyy-mm-dd", "1900-02-28"),
        (61, "[$-F800]dddd, mmmm dd, yyyy", "1900-03-01"),
        (46569.9, "mmm-yy", "2027-07-01"),
        (46569.99999999, "yyyy-mm-dd hh:mm:ss.000", "2027-07-02 00:00:00"),
        (1e300, "dd.mm.yyyy", "########"),
        (time(15, 30), "h:mm", "15:30:00"),
        (1.5, "[h]:mm", "36:00:00"),
    ]
    with xlsxwriter.Workbook(folder / "homes.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "price", "shown"])
        for row, (value, code, _) in enumerate(cases, 1):
            sheet.write_row(row, 0, [row, row])
            sheet.write(row, 2, value, book.add_format({"num_format": code}))
    assert [home["shown"] for home in listings(folder / "homes.xlsx")] == [shown for _, _, shown in cases]


def test_three_decimals_in_a_number_are_never_thousands(folder):
    catalog = write_workbook(folder / "homes.xlsx", Homes=[["id", "price"], [1.125, 99.124], [2, "120,50"]])
    read = listings(catalog, decimalSeparator=",")
    assert [(home["id"], home["pricePerNight"]) for home in read] == [("1.125", 99.12), (2, 120.5)]


def formatted(folder, value, code):
    with xlsxwriter.Workbook(folder / "homes.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "price"])
        sheet.write(1, 0, "mill")
        sheet.write(1, 1, value, book.add_format({"num_format": code}))
    return folder / "homes.xlsx"


@pytest.mark.parametrize(
    "code",
    ['"S/" #,##0.00', '"S/."0', '0" (2 guests)"', '"from - "0.000', '0"00"', '"("0")"', '0 "/ noche"', '#,##0,"k"'],
)
def test_a_formats_text_never_changes_the_number(folder, code):
    assert listings(formatted(folder, 250, code), currency="PEN")[0]["pricePerNight"] == 250


@pytest.mark.parametrize("code", ['0 "€/week"', '0 "per person"', '"£"0 "p.p."', "[$$-409]0"])
def test_a_format_that_says_it_is_another_price_is_not_passed_over(folder, code):
    assert "no usable listing" in check(formatted(folder, 250, code), currency="GBP" if "£" in code else "EUR")


@pytest.mark.parametrize(
    ("code", "currency"),
    [
        ("[$¥-804]#,##0.00", "CNY"),
        ("[$¥-411]#,##0", "JPY"),
        ("[$$-C09]#,##0.00", "AUD"),
        ("[$$-en-CA]#,##0.00", "CAD"),
        ("#,##0.00\\ [$kr.-406]", "DKK"),
        ("[$kr-414]\\ #,##0.00", "NOK"),
        ("[$C$-4C0A]0", "NIO"),
        ("[$€-409]0", "EUR"),
    ],
)
def test_a_formats_locale_says_which_currency_its_symbol_is(folder, code, currency):
    result = run("query", "--catalog", formatted(folder, 388, code), "/api/listings")
    assert json.loads(result.stdout)["currency"] == currency


def test_a_leftover_module_sheet_is_passed_over(folder):
    module = b'<sheet xmlns:r="urn:r" name="Module1" sheetId="9" state="veryHidden" r:id=""/></sheets>'
    catalog = write_workbook(folder / "homes.xlsx", Homes=HOMES)
    assert offered(rewrite(catalog, "xl/workbook.xml", replacing(b"</sheets>", module))) == ["mill", "barn"]


def test_rates_are_read_from_a_zip_archive_of_one_file(folder):
    catalog = write_workbook(folder / "homes.xlsx", Homes=HOMES)
    config = {"currency": "EUR", "exchangeRates": "eurofxref.zip"}
    with zipfile.ZipFile(folder / "eurofxref.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("eurofxref.csv", "Date, USD, JPY, \n04 January 2027, 1.5000, 160.10, \n")
    assert listings(catalog, "currency=USD", **config)[0]["pricePerNight"] == 135
    with zipfile.ZipFile(folder / "eurofxref.zip", "a") as archive:
        archive.writestr("other.csv", "Date, USD, \n05 January 2027, 2, \n")
    assert "just one file" in check(catalog, **config)


def test_a_bare_day_number_counts_from_the_workbooks_own_year(folder):
    with xlsxwriter.Workbook(folder / "stays.xlsx", {"date_1904": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, COLUMNS)
        first = (date(2031, 7, 4) - date(1904, 1, 1)).days
        sheet.write_row(1, 0, ["mill", first, first + 1])
    assert offered(write_workbook(folder / "homes.xlsx", Homes=HOMES), bookings="stays.xlsx") == ["barn"]


@pytest.mark.parametrize("is_1904", [False, True])
def test_bookings_block_the_days_that_their_cells_show(folder, is_1904):
    with xlsxwriter.Workbook(
        folder / "stays.xlsx", {"date_1904": is_1904, "default_date_format": "m/d/yy h:mm"}
    ) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, COLUMNS)
        sheet.write_row(1, 0, ["mill", datetime(2031, 7, 4, 23, 59), datetime(2031, 7, 5, 11)])
        sheet.write_row(2, 0, ["barn", date(2031, 7, 1), date(2031, 7, 4)])
    assert offered(write_workbook(folder / "homes.xlsx", Homes=HOMES), bookings="stays.xlsx") == ["barn"]


def test_cells_without_a_usable_value_are_reported(folder):
    rows = [["id", "price", "cleaning fee"], [1, 5], [2, 5, "=B3*2"], [3, "#DIV/0!"], [906000000000000123, 5]]
    report = check(write_workbook(folder / "homes.xlsx", Homes=rows))
    assert re.search("line 3.*a formula with no saved result", report)
    assert re.search("line 4.*#DIV/0!", report)
    assert re.search("line 5.*rounded the id", report)


def test_hidden_rows_and_formulas_that_were_never_worked_out_are_named(folder):
    with xlsxwriter.Workbook(folder / "homes.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "price", "cleaning fee"])
        sheet.write_row(1, 0, [1, 5, "=B2*2"])
        sheet.set_row(1, options={"hidden": True})
    report = check(folder / "homes.xlsx")
    assert "hidden rows, first at row 2" in report
    assert "may not have been worked out, first at C2" in report


def test_what_other_writers_do(folder, monkeypatch):
    """Prefixes, cells without references, pronunciations, and archives that are uncompressed or 64-bit."""
    sheet = (
        '<x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><x:sheetData>'
        '<x:row><x:c t="str"><x:v>title</x:v></x:c><x:c/><x:c t="str"><x:v>price</x:v></x:c></x:row>'
        '<x:row><x:c t="inlineStr"><x:is><x:t>東京</x:t><x:rPh><x:t>とうきょう</x:t></x:rPh></x:is></x:c>'
        "<x:c/><x:c><x:v>9.5E1</x:v></x:c></x:row></x:sheetData></x:worksheet>"
    )
    catalog = write_workbook(folder / "homes.xlsx", Homes=HOMES)
    monkeypatch.setattr(zipfile, "ZIP64_LIMIT", 0)
    rewrite(catalog, SHEET, lambda _: sheet.encode(), compression=zipfile.ZIP_STORED, zip64=True)
    assert b"PK\6\6" in catalog.read_bytes()
    assert [(home["title"], home["pricePerNight"]) for home in listings(catalog)] == [("東京", 95)]


def test_sheets_are_chosen_by_their_columns_and_names(folder):
    calendar = [["listing_id", "date", "price"], ["barn", datetime(2031, 7, 4, 15), 70]]
    sheets = {"Notes": [["Read me"]], "Calendar": calendar, "Ours": HOMES, "Bookings": MILL_BOOKED, "Empty": []}
    catalog = write_workbook(folder / "homes.xlsx", **sheets)
    read = listings(catalog, "checkIn=2031-07-04&checkOut=2031-07-05")
    assert [(home["id"], home["quote"]["total"]) for home in read] == [("barn", 70)]
    assert offered(catalog, "checkIn=2031-07-05&checkOut=2031-07-06") == ["mill", "barn"]
    report = check(catalog)
    assert 'Excel workbook, sheet "Ours"' in report
    assert '{"ignore": ["Calendar", "Bookings"]}' in report
    assert "Ignored\n  sheet Notes" in report


def test_the_config_names_sheets(folder):
    catalog = write_workbook(folder / "homes.xlsx", Homes=HOMES, Next=[["id", "price"], ["hut", 5]])
    write_workbook(folder / "stays.xlsx", Old=MILL_BOOKED, New=BARN_BOOKED)
    assert offered(catalog, listings="next") == ["hut"]
    assert offered(catalog, bookings="stays.xlsx#New", ignore=["stays.xlsx#Old"]) == ["mill"]
    assert offered(catalog, bookings="stays.xlsx") == []
    assert 'no sheet "Stays"; it has: Homes, Next' in check(catalog, bookings="Stays")


def replacing(old, new):
    return lambda content: content.replace(old, new, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda content: content + b" " * (65 << 20), "200 times its size"),
        (lambda content: b'<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + content, "DOCTYPE"),
        (lambda content: content.replace(b"<v>90", b"<v>" + b"9" * (17 << 20)), "limit of 16 MiB"),
        (lambda content: content.replace(b'"C2"', b'"' + b"9" * (17 << 20) + b'"'), "limit of 16 MiB"),
        (replacing(b"<v>90", b"<a>" * 100), "nested"),
        (replacing(b'r="C2"', b'r="XFD2"'), "limit of 4096 fields"),
        (replacing(b'<row r="3"', b'<row r="99999999999999999999"'), "out of order"),
        (replacing(b't="n"', b't="s"'), "text that is missing"),
        (lambda content: content[: content.index(b'<row r="3"')], "XML is damaged"),
    ],
)
def test_a_sheet_past_a_limit_or_damaged_is_refused(folder, change, cause):
    catalog = rewrite(write_workbook(folder / "homes.xlsx", Homes=HOMES), SHEET, change)
    assert cause in check(catalog)


@pytest.mark.parametrize("library", ["libexpat.so.1", "libical.so.3"])
def test_a_library_is_loaded_only_when_needed_and_named_if_it_cannot_be(folder, library):
    (folder / library).write_text("not a library")
    (folder / "homes.csv").write_text("id,price\nmill,5\n")
    (folder / "mill.ics").write_text(
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20310701\nRRULE:FREQ=DAILY;COUNT=2\nEND:VEVENT\nEND:VCALENDAR\n"
    )
    without = {"env": {"LD_LIBRARY_PATH": str(folder)}}
    assert run("check", folder / "homes.csv", **without).returncode == 0
    result = run("check", write_workbook(folder / "homes.xlsx", Homes=HOMES), "--feeds", folder, **without)
    assert f"{library}: install the package" in result.stdout + result.stderr


def test_one_text_in_many_cells_counts_each_time(folder):
    with xlsxwriter.Workbook(folder / "homes.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["id", "price", "title"])
        for row in range(1, 100):
            sheet.write_row(row, 0, [row, 5, "LONG"])
    rewrite(folder / "homes.xlsx", "xl/sharedStrings.xml", replacing(b"LONG", b"a" * 1_000_000))
    assert "200 times its size" in check(folder / "homes.xlsx")


def test_a_file_that_is_not_a_whole_workbook_is_refused_with_its_cause(folder):
    catalog = rewrite(write_workbook(folder / "homes.xlsx", Homes=HOMES), SHEET, bytes, zipfile.ZIP_STORED)
    whole = catalog.read_bytes()
    flags = whole.index(b"PK\1\2") + 8
    for content, cause in [
        (whole[:-30], "cut off"),
        (whole.replace(b"<v>90", b"<v>10"), "damaged"),
        (whole[:flags] + b"\1" + whole[flags + 1 :], "encrypted"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "encrypted"),
        (whole.replace(b"_rels/.rels", b"content.xml"), "not .xlsx"),
    ]:
        catalog.write_bytes(content)
        assert cause in check(catalog)


def test_a_sheet_of_rates_prices_by_head_count_and_by_length(folder):
    day = date(2031, 7, 1)
    book = write_workbook(
        folder / "homes.xlsx",
        homes=[["id", "title", "price", "guests"], ["mill", "Mill", 90, 4], ["barn", "Barn", 120, 4]],
        rates=[
            ["listing_id", "date", "guests", "price", "nights", "total"],
            ["mill", day, 2, 100, None, None],
            ["mill", day, 4, 140, None, None],
            ["barn", day, None, None, 2, 200],
        ],
    )
    found = listings(book, "checkIn=2031-07-01&checkOut=2031-07-03&minGuests=3")
    assert {listing["id"]: listing["quote"]["total"] for listing in found} == {"mill": 140 + 90, "barn": 200}
