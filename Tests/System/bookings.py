"""A small catalog in a database, and helpers to book its stays and see what a server makes of that."""

import json
import re

from following import ids, logged
from harness import run, wait_until

DATES = "checkIn=2031-07-01&checkOut=2031-07-03"
SCHEMA = """
    CREATE TABLE listings (id integer PRIMARY KEY, title text, price_per_night numeric, amenities text[]);
    CREATE TABLE calendar (id serial, listing_id integer, start_date date, end_date date, blocked boolean);
    CREATE TABLE settings (name text, value jsonb);
    INSERT INTO listings SELECT n, 'Stay ' || n, 100 + n FROM generate_series(1, 5) AS n"""


def succeed(*arguments, **options):
    done = run(*arguments, **options)
    assert done.returncode == 0, done.stderr + done.stdout
    return done.stdout


def refusal(*arguments, **options):
    done = run(*arguments, **options)
    assert done.returncode == 1, done.stderr + done.stdout
    return done.stderr


def search(catalog, query="", *flags, **options):
    return json.loads(succeed("query", "--catalog", catalog, *flags, query, **options))


def free(catalog, *flags, **options):
    """The ids that a fresh load offers on `DATES`."""
    return sorted(listing["id"] for listing in search(catalog, DATES, *flags, **options)["listings"])


def booking(listing, table="calendar"):
    columns = "listing_id, start_date, end_date, blocked"
    return f"INSERT INTO {table} ({columns}) VALUES ({listing}, '2031-07-01', '2031-07-05', true)"


def wait_for_free(server, expected):
    wait_until(lambda: ids(server, DATES) == expected, f"only {expected} to be free")


def reloads(stack):
    return [line["reason"] for line in logged(stack.handler.log(), "catalog reloaded")]


def metric(stack, name):
    return float(re.search(rf"^stayedge_{name} (\S+)", stack.get("/metrics").body.decode(), re.MULTILINE)[1])


def wait_for_metric(stack, name, value):
    wait_until(lambda: metric(stack, name) == value, f"{name} to be {value}")


def wait_for_trouble(stack, words):
    """Waits until both /readyz, in these words, and the metrics say that the source is not being followed."""
    wait_until(lambda: words in (stack.get("/readyz").json()["lastReloadError"] or ""), f"/readyz to say {words}")
    assert metric(stack, "catalog_failing") == 1
