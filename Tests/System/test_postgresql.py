"""PostgreSQL as the source of one server, and of three behind one nginx."""

import json
import re
from contextlib import ExitStack

from bookings import DATES, SCHEMA, booking, reloads, search, succeed, wait_for_free
from following import ids, logged, steady_requests
from harness import ROOT, Handler, Nginx, free_port, run, scratch_folder, wait_until
from postgres import PASSWORD, Cluster, Database


def test_the_order_of_rows_on_disk_does_not_show(database):
    succeed("generate", "--listings", 100, "--seed", 7, "--from", "2031-01-01", "--out", database.url)
    before = search(database.url, f"/api/hotels?limit=100&{DATES}")
    database.run(
        "UPDATE listings SET title = title WHERE id % 3 = 0; UPDATE calendar SET price = price WHERE id % 2 = 0"
    )
    assert search(database.url, f"/api/hotels?limit=100&{DATES}") == before


def test_postgresql_types_are_read_exactly(database):
    database.run("""
        CREATE TABLE listings (id uuid, price numeric, cleaning_fee money, amenities varchar[], pets_allowed boolean,
                               bookable_until date, rooms jsonb);
        INSERT INTO listings VALUES ('0e984725-c51c-4bf4-9960-e1c80e27aba0', 1.00499999999999999999, 1250.5,
                                     '{WiFi,"Pots, pans"}', true, 'infinity', '{"beds": [1, 2]}')""")
    database.run(f"ALTER DATABASE {database.name} SET DateStyle = German")
    [listing] = search(database.url, f"{DATES}&pets=1", "--publish", "rooms")["listings"]
    assert (listing["pricePerNight"], listing["quote"]["cleaningFee"]) == (1, 1250.5)
    assert (listing["amenities"], listing["rooms"]) == (["WiFi", "Pots, pans"], {"beds": [1, 2]})


def test_writing_replaces_only_its_own_tables_and_keeps_them_tracked(cluster, database, serve):
    generate = ["generate", "--seed", 1, "--listings"]
    database.run(SCHEMA)
    assert "did not write" in run(*generate, 9, "--out", database.url).stderr
    assert database.run("SELECT count(*) FROM listings") == "5"

    own = cluster.create_database()
    succeed(*generate, 9, "--out", own.url)
    succeed("track", own.url)
    stack = serve(own.url)
    succeed(*generate, 4, "--out", own.url)
    wait_until(lambda: len(ids(stack)) == 4, "the new catalog")
    assert logged(stack.handler.log(), "catalog reloaded")[-1]["tracked"]


def test_a_password_is_never_shown(tracked, serve):
    tracked.run(
        f"CREATE ROLE reader LOGIN PASSWORD '{PASSWORD}'; GRANT SELECT ON listings, calendar, settings TO reader"
    )
    succeed("track", tracked.url)
    url = tracked.cluster.url(tracked.name, f"reader:{PASSWORD}")
    stack = serve(url)
    tracked.run(booking(1))
    wait_for_free(stack, [2, 3, 4, 5])
    assert reloads(stack) == []
    shown = [stack.handler.log(), stack.get("/readyz").body.decode(), stack.get("/metrics").body.decode()]
    wrong = [url.replace(PASSWORD, PASSWORD + tail) for tail in ("!", "%zz", "@sesame", "/sesame")]
    for location in [*wrong, f"{url}&bad=1", f"{tracked.cluster.url('missing')}&password={PASSWORD}"]:
        for command in (["check"], ["track"], ["query", "--catalog"], ["generate", "--listings", 1, "--out"]):
            done = run(*command, location)
            assert done.returncode == 1
            shown.append(done.stdout + done.stderr)
    assert [text for text in shown if "sesame" in text] == []


def test_transactions_that_commit_in_reverse_order_are_both_seen(tracked, serve):
    with tracked.transaction(booking(1)):
        stack = serve(tracked.url)
        with tracked.transaction(booking(2)):
            tracked.run(booking(3))
            wait_for_free(stack, [1, 2, 4, 5])
        wait_for_free(stack, [1, 4, 5])
    wait_for_free(stack, [4, 5])
    assert reloads(stack) == []


def test_a_standby_is_followed_by_polling(tracked, serve):
    with scratch_folder() as folder, ExitStack() as running:
        standby = Cluster(folder, standby_of=tracked.cluster)
        running.callback(standby.stop)
        stack = serve(Database(standby, tracked.name).url)
        with tracked.transaction(booking(1)):
            tracked.run(booking(2))
            wait_for_free(stack, [1, 3, 4, 5])
        wait_for_free(stack, [3, 4, 5])
        assert reloads(stack) == []


def test_every_kind_of_edit_ends_as_a_fresh_load_does(tracked, serve):
    stack = serve(tracked.url)
    for edit in (
        f"{booking(1)}; UPDATE listings SET id = 9, amenities = '{{Pool}}' WHERE id = 2",
        "UPDATE calendar SET listing_id = 3; DELETE FROM listings WHERE id = 4",
        "INSERT INTO settings VALUES ('serviceFeePercent', '14')",
        "TRUNCATE calendar",
        "ALTER TABLE listings ADD guests integer DEFAULT 3",
        f"ALTER TABLE calendar DISABLE TRIGGER ALL; {booking(5)}",
        booking(9),
    ):
        tracked.run(edit)
        fresh = search(tracked.url, DATES)
        wait_until(lambda fresh=fresh: stack.get(f"/api/listings?{DATES}").json() == fresh, edit)


def test_the_owners_selects_are_tracked(database, folder, serve):
    database.run("""
        CREATE TABLE homes (code text, rate numeric);
        CREATE TABLE stays (home text, arrives date, leaves date, state text) PARTITION BY LIST (state);
        CREATE TABLE all_stays PARTITION OF stays DEFAULT;
        INSERT INTO homes VALUES ('a', 10), ('O''Hara', 20)""")
    config = folder / "config.json"
    selects = {
        "listings": "SELECT code AS id, rate AS price FROM homes;",
        "calendar": "SELECT home AS listing_id, arrives AS start_date, leaves AS end_date, true AS blocked "
        "FROM stays WHERE state = 'paid'",
    }
    config.write_text(json.dumps(selects))
    succeed("track", database.url, "--config", config, "--table", "homes=code", "--table", "stays=home")
    stack = serve(database.url, "--config", config)
    database.run("INSERT INTO all_stays VALUES ('O''Hara', '2031-07-01', '2031-07-05', 'paid')")
    wait_for_free(stack, ["a"])
    assert reloads(stack) == []


def test_a_replica_that_was_cut_off_catches_up_though_the_log_was_pruned(tracked, serve):
    tracked.run(f"CREATE ROLE cut_off LOGIN PASSWORD '{PASSWORD}' IN ROLE pg_read_all_data")
    stack = serve(tracked.cluster.url(tracked.name, f"cut_off:{PASSWORD}"))
    for listing, prunes in ((1, False), (2, True)):
        tracked.run("ALTER ROLE cut_off NOLOGIN")
        tracked.run("SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE usename = 'cut_off'")
        tracked.run(booking(listing))
        if prunes:
            succeed("track", tracked.url, "--prune", "--keep-seconds", 0)
        tracked.run("ALTER ROLE cut_off LOGIN")
        wait_for_free(stack, list(range(listing + 1, 6)))
        assert reloads(stack) == (["the change log was pruned"] if prunes else [])


def test_a_restart_of_postgresql_loses_no_change_and_fails_no_request(tracked, serve):
    stack = serve(tracked.url)

    def age():
        return float(re.search(rb"^stayedge_catalog_age_seconds (\S+)", stack.get("/metrics").body, re.MULTILINE)[1])

    with steady_requests(stack, f"/api/listings?{DATES}", clients=2):
        tracked.run(booking(1))
        tracked.cluster.stop()
        try:
            wait_until(lambda: age() > 1, "the age to grow")
            ready = stack.get("/readyz")
            assert ready.status == 200
            assert ready.json()["ageSeconds"] >= 1
        finally:
            tracked.cluster.start()
        tracked.run(booking(2))
        wait_for_free(stack, [3, 4, 5])
        tracked.run(booking(3))
        wait_for_free(stack, [4, 5])
        wait_until(lambda: age() < 1, "the age to fall")


def balance(ports):
    """Puts deploy/replicas.conf in place of the upstream block, with these ports of loopback as its servers."""
    addresses = iter(ports)
    replicas = re.sub(
        r"10\.0\.0\.\d+:9000", lambda _: f"127.0.0.1:{next(addresses)}", (ROOT / "deploy/replicas.conf").read_text()
    )
    return lambda conf: re.sub(r"upstream stayedge \{.*?\}", lambda _: replicas, conf, count=1, flags=re.DOTALL)


def test_three_replicas_behind_one_nginx(database):
    succeed("generate", "--listings", 200, "--seed", 3, "--from", "2031-01-01", "--out", database.url)
    succeed("track", database.url)
    with ExitStack() as running:

        def nginx(*flags, **options):
            return running.enter_context(
                Nginx(running.enter_context(scratch_folder()), "--no-cache", *flags, **options)
            )

        # Each starts at another point in the history, so each holds the data in other segments.
        handlers = []
        for number in range(3):
            handlers.append(running.enter_context(Handler(database.url, free_port())))
            database.run(f"UPDATE listings SET price_per_night = price_per_night + 1 WHERE id % 7 = {number}")
        ports = [handler.address for handler in handlers]
        each = [nginx("--upstream", f"127.0.0.1:{port}") for port in ports]
        front = nginx(edit=balance(ports))

        booked = ids(front, DATES)[0]
        database.run(booking(booked))
        wait_until(lambda: all(booked not in ids(replica, DATES) for replica in each), "the booking to show on all")
        replies = [replica.get("/api/listings?limit=50") for replica in each]
        assert len({(reply.body, reply.headers["ETag"]) for reply in replies}) == 1

        seen, cursor = [], ""
        while cursor is not None:
            page = each[len(seen) // 9 % 3].get(f"/api/listings?limit=9&cursor={cursor}").json()
            seen += [listing["id"] for listing in page["listings"]]
            cursor = page["nextCursor"]
        assert sorted(seen) == sorted(ids(front))
        assert len(seen) == 200

        with steady_requests(front, f"/api/listings?{DATES}&limit=2", clients=3) as traffic:
            handlers[0].process.kill()
            traffic.wait_for_more(1000)
