"""Connecting to MariaDB or MySQL, and reading its types and its engines."""

import json
import subprocess
import threading

import pytest
from bookings import DATES, booking, free, refusal, search, succeed, wait_for_free
from following import ids, steady_requests
from harness import run, scratch_folder, wait_until
from mysqld import PASSWORD, Server, in_its_dialect
from test_sources import SCHEMA

ALL = [1, 2, 3, 4]


@pytest.fixture
def stays(mysql):
    mysql.run(in_its_dialect(SCHEMA))
    return mysql


def test_the_urls_of_frameworks_connect(stays, folder):
    name, socket, port = stays.name, stays.server.socket, stays.server.port
    stays.run(f"CREATE USER of{name} IDENTIFIED BY 'p@ss/w:rd'; GRANT SELECT ON {name}.* TO of{name}")
    (folder / "my.cnf").write_text(f"[client]\nuser=of{name}\npassword=p@ss/w:rd\nsocket={socket}\nlocal-infile=1\n")
    for location in [
        f"mariadb://root@localhost/{name}?unix_socket={socket}&charset=latin1",
        f"mysql+pymysql://of{name}:p%40ss%2Fw%3Ard@127.0.0.1:{port}/{name}",
        f"mysql2://of{name}:p@ss/w:rd@localhost:{port}/{name}?pool=5",
        f"jdbc:mysql://127.0.0.1:{port}/{name}?user=of{name}&password=p@ss/w:rd&serverTimezone=UTC",
        f"mysql:unix_socket={socket};dbname={name};user=root",
        f"of{name}:p@ss/w:rd@tcp(127.0.0.1:{port})/{name}?parseTime=true",
        f"root@unix({socket})/{name}",
        f"mysql:///{name}?defaults-file={folder / 'my.cnf'}",
    ]:
        assert free(location) == ALL, location


def test_a_password_is_never_shown(stays, serve):
    url, port = stays.account(), stays.server.port
    stack = serve(url)
    shown = [stack.handler.log(), stack.get("/readyz").body.decode(), stack.get("/metrics").body.decode()]
    wrong = [url.replace(PASSWORD, PASSWORD + tail) for tail in ("!", "%zz", "@sesame", "/sesame", "?sesame")]
    wrong += [f"{stays.url}&password={PASSWORD}", f"mysql:host=127.0.0.1;port={port};password={PASSWORD};dbname=a"]
    for location in [*wrong, f"app:{PASSWORD}@tcp(127.0.0.1:{port})/a", f"mysql://app:{PASSWORD}/a"]:
        for command in (["check"], ["track"], ["query", "--catalog"], ["generate", "--listings", 1, "--out"]):
            done = run(*command, location)
            assert done.returncode == 1
            shown.append(done.stdout + done.stderr)
    assert [text for text in shown if "sesame" in text] == []


def test_tls_is_verified(folder):
    for name in ("server", "other"):
        subject = ["-subj", f"/CN={name}", "-addext", "subjectAltName=DNS:localhost", "-nodes"]
        files = ["-keyout", folder / f"{name}.key", "-out", folder / f"{name}.pem"]
        subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "rsa:2048", *subject, *files], check=True, capture_output=True
        )
    with scratch_folder() as data:
        server = Server(data, f"--ssl-cert={folder / 'server.pem'}", f"--ssl-key={folder / 'server.key'}")
        try:
            stays = server.create_database()
            stays.run(in_its_dialect(SCHEMA))
            stays.run("CREATE USER app REQUIRE SSL; GRANT SELECT ON *.* TO app")
            url = f"mysql://app@localhost:{server.port}/{stays.name}"
            for parameters in ("", "?ssl-mode=required", f"?ssl-ca={folder / 'server.pem'}"):
                assert free(url + parameters) == ALL
            assert "TLS" in refusal("check", f"{url}?ssl-ca={folder / 'other.pem'}")
            assert "TLS" in refusal("check", f"{url}?sslMode=VERIFY_IDENTITY")
            assert "TLS" in refusal("check", f"{url.replace('localhost', '127.0.0.1')}?ssl-ca={folder / 'server.pem'}")
            assert "denied" in refusal("check", f"{url}?ssl-mode=disabled")
            assert "not known" in refusal("check", f"{url}?ssl-mode=verify")
        finally:
            server.stop()


def test_its_types_are_read_exactly(mysql, folder):
    mysql.run("""
        SET sql_mode = '';
        CREATE TABLE listings (
            id binary(16) PRIMARY KEY, title varchar(40) CHARACTER SET latin1, place text, price decimal(30, 20),
            cleaning_fee decimal(8, 2) ZEROFILL, guests tinyint(1), pets_allowed tinyint(1), active bit(1),
            bedrooms bit(8), category enum('Hut', 'Villa'), amenities set('WiFi', 'Pool', 'Gym'),
            deleted_at datetime NOT NULL, rooms json, sunny boolean);
        INSERT INTO listings VALUES (x'0e984725c51c4bf49960e1c80e27aba0', 'Café', 'Île 🏝', 1.00499999999999999999,
            1250.5, 1, 1, 1, 3, 'Villa', 'WiFi,Gym', '0000-00-00', '{"beds": [1, 2]}', true)""")
    [home] = search(mysql.url, f"{DATES}&pets=1", "--publish", "rooms,sunny")["listings"]
    expected = {"id": "0e984725-c51c-4bf4-9960-e1c80e27aba0", "title": "Café", "place": "Île 🏝", "pricePerNight": 1}
    expected |= {"guests": 1, "bedrooms": 3, "category": "Villa", "amenities": ["WiFi", "Gym"]}
    assert home | expected | {"rooms": {"beds": [1, 2]}} == home
    assert (home["quote"]["cleaningFee"], home["sunny"] is True) == (1250.5, True)


@pytest.mark.parametrize(("kind", "written"), [("timestamp", "'2031-07-03 03:30'"), ("int", "1940797800")])
def test_an_instant_falls_on_the_catalogs_day_whatever_the_servers_zone(stays, folder, kind, written):
    """It is 22:30 on 2 July in UTC."""
    stays.run(f"CREATE TABLE bookings (listing_id int, check_in {kind} NULL, nights int)")
    stays.run(f"INSERT INTO bookings VALUES (1, {written}, 2)")
    assert "timeZone" in run("check", stays.url).stdout
    for zone, expected in [("Europe/Rome", ALL), ("Europe/London", [2, 3, 4])]:
        (folder / "config.json").write_text(json.dumps({"timeZone": zone}))
        assert free(stays.url, "--config", folder / "config.json") == expected


def test_tables_with_a_prefix_and_no_foreign_keys(mysql):
    mysql.run("""
        CREATE TABLE wp_options (option_id int PRIMARY KEY, option_name text, option_value text);
        CREATE TABLE wp_let_cottages (id_cottage int PRIMARY KEY, name text, price decimal(8, 2), published tinyint(1));
        CREATE TABLE wp_let_bookings (id_booking int PRIMARY KEY, id_cottage int, date_from date, date_to date,
            state text);
        INSERT INTO wp_let_cottages VALUES (1, 'Mill', 90, 1), (2, 'Barn', 80, 1), (3, 'Draft', 70, 0);
        INSERT INTO wp_let_bookings VALUES (1, 1, '2031-07-02', '2031-07-04', 'paid'),
            (2, 2, '2031-07-02', '2031-07-04', 'cancelled')""")
    succeed("check", mysql.url)
    assert free(mysql.url) == [2]


def test_the_order_of_a_select_holds(stays, folder):
    select = "SELECT 1 AS listing_id, '2031-07-01' AS date, price_per_night AS price FROM listings ORDER BY id DESC"
    (folder / "config.json").write_text(json.dumps({"calendar": select}))
    page = search(stays.url, "ids=1&checkIn=2031-07-01&checkOut=2031-07-02", "--config", folder / "config.json")
    assert page["listings"][0]["quote"]["total"] == 101


def test_an_account_that_may_not_see_every_table_is_asked(stays, folder):
    url = stays.account(on="listings")
    assert run("check", url).stdout.startswith("Open question. unseen tables")
    refusal("query", "--catalog", url, DATES)
    (folder / "config.json").write_text('{"ignore": ["unseen tables"]}')
    assert free(url, "--config", folder / "config.json") == ALL


def test_with_select_alone_even_a_write_in_the_same_second_shows(stays, serve):
    stack = serve(stays.account())
    for listing in (1, 2, 3):
        stays.run(booking(listing))
        wait_for_free(stack, ALL[listing:])
    stays.run("TRUNCATE calendar")
    wait_for_free(stack, ALL)


def test_half_of_a_change_to_myisam_is_never_served(stays, serve):
    stays.run(f"ALTER TABLE calendar ENGINE = MyISAM; {booking(1)}")
    stack = serve(stays.account())
    with steady_requests(stack, f"/api/listings?{DATES}&sort=priceLowToHigh") as searches:
        for moved in (2, 1, 2, 3):
            stays.run(f"DELETE FROM calendar; DO SLEEP(0.7); {booking(moved)}")
        wait_for_free(stack, [1, 2, 4])
    assert {answer["totalCount"] for answer in searches.answers} == {3}
    assert "InnoDB" in refusal("track", stays.url)


def test_a_load_sees_one_instant(stays):
    stays.run(booking(1))
    move = "BEGIN; DELETE FROM calendar; UPDATE listings SET price_per_night = 100 + id + 50 * (id = {0}); {1}; COMMIT;"
    moves = "".join(move.format(listing, booking(listing)) for listing in (2, 1))
    stays.run(moves)
    writer = threading.Thread(target=stays.run, args=[moves * 1500])
    writer.start()
    while writer.is_alive():
        assert [home["pricePerNight"] < 150 for home in search(stays.url, DATES)["listings"]] == [True] * 3


def test_writing_replaces_only_its_own_tables(stays, serve):
    generate = ["generate", "--seed", 1, "--listings"]
    assert "did not write" in refusal(*generate, 9, "--out", stays.url)
    assert free(stays.url) == ALL
    own = stays.server.create_database()
    succeed(*generate, 9, "--out", own.url)
    succeed("track", own.url)
    stack = serve(own.url)
    succeed(*generate, 4, "--out", own.url)
    wait_until(lambda: len(ids(stack)) == 4, "the new catalog")
