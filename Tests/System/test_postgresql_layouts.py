"""An owner's own PostgreSQL tables are found as SQLite's are, and where rows lie on disk never shows."""

import json
from contextlib import ExitStack

from harness import run, scratch_folder
from postgres import Cluster

TABLES = """
    CREATE TABLE hotels (hotel_id text, name text, price numeric, details json);
    CREATE TABLE hotel_amenities (id serial, hotel_id text, name text);
    CREATE TABLE calendar (listing_id text, start_date date, end_date timestamp, price numeric);
    INSERT INTO hotels VALUES ('a', 'Inn', 19.995, '{"stars": 3, "phone": "555"}');
    INSERT INTO hotel_amenities (hotel_id, name) VALUES ('a', 'Spa'), ('a', 'Bar');
    INSERT INTO calendar VALUES ('a', '2031-07-01', '2031-07-03', 50), ('a', '2031-07-02', 'infinity', 70)"""


def test_other_table_names_and_tables_without_an_id():
    with scratch_folder() as folder, ExitStack() as running:
        cluster = Cluster(folder)
        running.callback(cluster.stop)
        database = cluster.create_database()
        database.run(TABLES)

        def listing(query):
            done = run("query", "--catalog", database.url, "--publish", "details", query)
            assert done.returncode == 0, done.stderr
            return json.loads(done.stdout)["listings"][0]

        plain = listing("")
        assert (plain["pricePerNight"], plain["amenities"], plain["details"]) == (20, ["Spa", "Bar"], {"stars": 3})
        dated = listing("checkIn=2031-07-01&checkOut=2031-07-04")
        assert dated["quote"]["accommodation"] == 190
        database.run("UPDATE calendar SET price = 50 WHERE price = 50; UPDATE hotel_amenities SET id = 1 WHERE id = 1")
        assert listing("checkIn=2031-07-01&checkOut=2031-07-04") == dated
