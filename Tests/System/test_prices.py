"""Price rules and exchange rates, followed while they are served."""

import http.server
import json
import os
import re
import subprocess
import threading

import pytest
from bookings import metric, refusal, reloads, search, succeed, wait_for_metric
from harness import ROOT, wait_until, write_catalog

STAY = "checkIn=2031-07-01&checkOut=2031-07-03&sort=totalLowToHigh"
ECB = "<gesmes:Envelope xmlns:gesmes='g'><Cube><Cube time='2031-01-02'>{}</Cube></Cube></gesmes:Envelope>"
TABLES = """
    CREATE TABLE listings (id integer PRIMARY KEY, price numeric, currency text, promotions json);
    CREATE TABLE fees (listing_id integer, name text, per_stay numeric, per_night numeric);
    INSERT INTO listings VALUES (1, 100, NULL, NULL), (2, 8000, 'JPY', '[{"name": "Half", "percent": 50}]');
    INSERT INTO fees VALUES (2, 'Linen', 1600, NULL);"""


def ecb(**rates):
    return ECB.format("".join(f"<Cube currency='{code}' rate='{rate}'/>" for code, rate in rates.items()))


def totals(stack, query=""):
    return [hit["quote"]["total"] for hit in stack.get(f"/api/listings?{STAY}&{query}").json()["listings"]]


def put(path, text):
    path.with_suffix(".draft").write_text(text)
    path.with_suffix(".draft").replace(path)


@pytest.fixture
def config(folder):
    put(folder / "rates.xml", ecb(JPY=160, GBP=0.8))
    (folder / "config.json").write_text(json.dumps({"currency": "EUR", "exchangeRates": "rates.xml"}))
    return folder / "config.json"


@pytest.mark.parametrize("is_compiled", [False, True])
def test_new_rates_cost_no_reload_and_broken_ones_change_nothing(folder, config, serve, is_compiled):
    catalog = write_catalog(folder / "a.json", [{"id": 1, "price": 100}, {"id": 2, "price": 8000, "currency": "JPY"}])
    if is_compiled:
        succeed("compile", catalog, "--config", config, "--out", catalog := folder / "a.snapshot")
    os.utime(folder / "rates.xml", (0, 1_000_000_000))
    stack = serve(catalog, "--config", config)
    assert totals(stack) == [100, 200]
    assert float(metric(stack, "exchange_rates_age_seconds")) > 100_000_000

    put(folder / "rates.xml", ecb(JPY=40, CHF=1.5))
    wait_until(lambda: totals(stack) == [200, 400])
    assert totals(stack, "currency=CHF") == [300, 600]
    assert stack.get(f"/api/listings?{STAY}").json() == search(catalog, STAY, "--config", config)
    assert float(metric(stack, "exchange_rates_age_seconds")) < 600

    for broken, cause in [(ecb(JPY=20)[:-9], "damaged"), (ecb(GBP=0.8), "no rate for JPY"), (ecb(JPY=0), "above zero")]:
        put(folder / "rates.xml", broken)
        wait_until(lambda cause=cause: cause in (stack.get("/readyz").json()["lastReloadError"] or ""))
        wait_for_metric(stack, "exchange_rates_failing", 1)
        assert totals(stack) == [200, 400]
    assert not reloads(stack)
    if not is_compiled:
        write_catalog(catalog, [{"id": 2, "price": 4000, "currency": "JPY"}])
        wait_until(lambda: totals(stack) == [200])


def test_rates_go_by_their_date_and_convert_nothing_after_30_days(folder, config):
    catalog = write_catalog(folder / "a.json", [{"id": 1, "price": 100}])
    succeed("compile", catalog, "--config", config, "--out", folder / "a.snapshot")
    for source in [(catalog, "--config", config), (folder / "a.snapshot",)]:
        assert search(source[0], "currency=GBP", *source[1:], "--today", "2031-02-01")["totalCount"] == 1
        late = ("query", "--catalog", *source, "--today", "2031-02-02")
        assert "rates are of 2031-01-02" in refusal(*late, "currency=GBP")
        assert "rates are of 2031-01-02" in refusal(*late, "/api/listings/1?currency=GBP")
        succeed(*late, STAY)


def test_a_rate_that_is_cut_short_is_not_taken(folder, serve):
    whole = "Date,GBP,JPY\n2031-01-02,0.8,164.53\n"
    (folder / "rates.csv").write_text(whole)
    (folder / "config.json").write_text(json.dumps({"currency": "EUR", "exchangeRates": "rates.csv"}))
    stack = serve(write_catalog(folder / "a.json", [{"price": 100}]), "--config", folder / "config.json")
    wait_for_metric(stack, "exchange_rates_failing", 0)
    (folder / "rates.csv").write_text(whole[:-5])
    wait_for_metric(stack, "exchange_rates_failing", 1)
    assert totals(stack, "currency=JPY") == [32906]


def test_a_listing_that_waited_for_its_rate_is_served_once_it_has_one(folder, config, serve):
    listings = [{"id": 1, "price": 100}, {"id": 2, "price": 30, "currency": "CHF"}]
    stack = serve(write_catalog(folder / "a.json", listings), "--config", config)
    assert totals(stack) == [200]
    put(folder / "rates.xml", ecb(CHF=1.5))
    wait_until(lambda: totals(stack) == [40, 200])


def test_a_table_of_fees_is_tracked(folder, config, serve, any_database):
    location, edit = any_database
    edit(TABLES)
    assert "fees" in succeed("track", location, "--config", config)
    stack = serve(location, "--config", config)
    assert totals(stack) == [60, 200]
    put(folder / "rates.xml", ecb(JPY=80, CHF=2))
    wait_until(lambda: totals(stack) == [120, 200])
    edit("INSERT INTO fees VALUES (1, 'Energy', NULL, 2.5); DELETE FROM fees WHERE listing_id = 2")
    edit("INSERT INTO listings VALUES (3, 10, 'CHF', NULL)")
    wait_until(lambda: totals(stack) == [10, 100, 205])
    assert stack.get(f"/api/listings?{STAY}").json() == search(location, STAY, "--config", config)
    assert not reloads(stack)


def test_a_generated_catalog_with_price_rules_is_the_same_in_every_form(folder, database):
    places = [folder / "a.json", folder / "a.sqlite", database.url]
    for place in places:
        succeed("generate", "--listings", 300, "--prices", "--from", "2031-01-01", "--out", place)
        assert "0 problems" in succeed("check", place)
    succeed("compile", places[0], "--out", folder / "a.snapshot")
    query = f"{STAY}&limit=300&currency=GBP&promoCode=again&occupancy=2-4"
    first, *others = (search(place, query)["listings"] for place in [*places, folder / "a.snapshot"])
    assert {"fees", "promotions", "charged"} <= {line for hit in first for line in hit["quote"]}
    for other in others:
        assert [(hit["id"], hit["quote"]) for hit in other] == [(hit["id"], hit["quote"]) for hit in first]


def test_the_agency_in_the_manual_is_quoted_as_the_manual_says(folder):
    page = (ROOT / "docs/pricing.md").read_text()
    (folder / "agency.json").write_text(re.search(r"```json\n(.*?)```", page, re.DOTALL)[1])
    assert "0 problems" in succeed("check", folder / "agency.json")
    quote = search(folder / "agency.json", re.search(r"agency.json '(.*?)'", page)[1])["listings"][0]["quote"]
    for line in [
        *quote["fees"],
        *quote["promotions"],
        *quote["taxes"],
        {"name": "**Total**", "amount": quote["total"]},
    ]:
        assert re.search(rf"\| {re.escape(line['name'])} \|.*{line['amount']:,.2f}", page), line


def test_fetch_rates_replaces_the_file_only_with_a_whole_one(folder):
    answers = {"/whole": ecb(USD=1.1), "/cut": ecb(USD=1.2)[:-9], "/page": "<html>Try later</html>"}

    class Provider(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path in answers else 404)
            self.end_headers()
            self.wfile.write(answers.get(self.path, "").encode())

    with http.server.HTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for path in ["/whole", "/cut", "/page", "/missing?app_id=secret"]:
            variables = os.environ | {"RATES_URL": f"http://127.0.0.1:{server.server_port}{path}", "no_proxy": "*"}
            command = [ROOT / "deploy/fetch-rates", folder / "rates.xml"]
            done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
            assert (done.returncode == 0, "secret" in done.stderr) == (path == "/whole", False)
            assert [file.read_text() for file in folder.iterdir()] == [answers["/whole"]]
        server.shutdown()
