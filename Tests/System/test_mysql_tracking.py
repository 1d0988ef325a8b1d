"""MariaDB's and MySQL's change log: never stale without saying so, and never in a writer's way."""

import json
import os
import signal
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from bookings import DATES, booking, metric, refusal, reloads, succeed, wait_for_free, wait_for_metric, wait_for_trouble
from following import logged, steady_requests
from harness import BINARY, scratch_folder, wait_until
from mysqld import MYSQLD, Server, in_its_dialect
from test_sources import SCHEMA


@pytest.fixture
def stays(mysql):
    mysql.run(in_its_dialect(SCHEMA))
    succeed("track", mysql.url)
    return mysql


@contextmanager
def own_server(*settings):
    with scratch_folder() as folder:
        server = Server(folder, *settings)
        try:
            stays = server.create_database()
            stays.run(in_its_dialect(SCHEMA))
            yield stays
        finally:
            server.stop()


@contextmanager
def paused(stack):
    stack.handler.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        stack.handler.process.send_signal(signal.SIGCONT)


def test_ids_that_commit_out_of_order_are_all_seen(stays, serve):
    holes = f"BEGIN; {booking(4)}; ROLLBACK; UPDATE listings SET title = RAND() WHERE id = 4;" * 50
    with stays.session(f"BEGIN; {booking(1)}"):
        stays.run(holes)
        stack = serve(stays.account())
        with stays.session(f"BEGIN; {booking(2)}"):
            stays.run(booking(3))
            wait_for_free(stack, [1, 2, 4])
        wait_for_free(stack, [1, 4])
    wait_for_free(stack, [4])
    assert reloads(stack) == []
    assert metric(stack, "catalog_tracked") == 1


def test_a_cascade_is_seen_with_no_full_load(mysql, serve):
    mysql.run("""
        CREATE TABLE homes (id int PRIMARY KEY, price int);
        CREATE TABLE companies (id int PRIMARY KEY);
        CREATE TABLE users (id int PRIMARY KEY, company_id int, boss_id int,
            FOREIGN KEY (company_id) REFERENCES companies (id) ON DELETE CASCADE ON UPDATE CASCADE);
        CREATE TABLE bookings (id int PRIMARY KEY, home_id int, user_id int, check_in date, check_out date,
            FOREIGN KEY (user_id) REFERENCES users (id) ON DELETE CASCADE,
            FOREIGN KEY (home_id) REFERENCES homes (id) ON DELETE CASCADE ON UPDATE CASCADE);
        INSERT INTO homes VALUES (1, 50), (2, 60), (3, 70); INSERT INTO companies VALUES (1), (2);
        INSERT INTO users VALUES (1, 1, NULL), (2, 2, NULL), (3, NULL, NULL);
        INSERT INTO bookings SELECT id, id, id, '2031-07-01', '2031-07-04' FROM homes""")
    succeed("track", mysql.url)
    stack = serve(mysql.account())
    mysql.run("DELETE FROM users WHERE id = 1")
    wait_for_free(stack, [1])
    mysql.run("DELETE FROM companies WHERE id = 2")
    wait_for_free(stack, [1, 2])
    assert reloads(stack) == []
    mysql.run("UPDATE homes SET id = 9 WHERE id = 3; INSERT INTO homes VALUES (3, 70)")
    wait_for_free(stack, [1, 2, 3])

    mysql.run("ALTER TABLE users ADD FOREIGN KEY (boss_id) REFERENCES users (id) ON DELETE CASCADE")
    wait_for_metric(stack, "catalog_tracked", 0)
    succeed("track", mysql.url)
    wait_for_metric(stack, "catalog_tracked", 1)
    mysql.run(
        "INSERT INTO users VALUES (4, NULL, NULL); UPDATE users SET boss_id = 4 WHERE id = 3;"
        "DELETE FROM users WHERE id = 4"
    )
    wait_for_free(stack, [1, 2, 3, 9])


def test_truncate_is_seen_though_the_table_is_filled_again(stays, serve):
    stack = serve(stays.account())
    stays.run(f"{booking(1)}; {booking(2)}")
    wait_for_free(stack, [3, 4])
    with paused(stack):
        stays.run(f"TRUNCATE calendar; {booking(1)}")
    wait_for_free(stack, [2, 3, 4])
    stays.run("TRUNCATE calendar")
    wait_for_free(stack, [1, 2, 3, 4])


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE stayedge_changes",
        "ALTER TABLE stayedge_changes DROP listing_id",
        "TRUNCATE stayedge_changes",
        "DROP TABLE stayedge_changes, stayedge_tracking; DROP VIEW stayedge_objects",
        "CREATE TABLE new LIKE calendar; RENAME TABLE calendar TO stayedge_spent, new TO calendar",
        "DROP TRIGGER {trigger}",
        "DROP PROCEDURE stayedge_log",
    ],
)
def test_a_lost_log_fails_no_write_and_hides_none(stays, serve, damage):
    stack = serve(stays.account())
    triggers = stays.run("SHOW TRIGGERS LIKE 'calendar'").splitlines()
    stays.run(damage.format(trigger=next(line.split()[0] for line in triggers if line.split()[1] == "INSERT")))
    for listing in (1, 2):
        stays.run(booking(listing))
        wait_for_free(stack, [2, 3, 4][listing - 1 :])
    succeed("track", stays.url)
    wait_for_metric(stack, "catalog_tracked", 1)
    stays.run(booking(3))
    wait_for_free(stack, [4])


def test_a_renamed_column_fails_no_write(stays, serve):
    stack = serve(stays.account())
    stays.run("ALTER TABLE calendar RENAME COLUMN listing_id TO property_id")
    stays.run(booking(1).replace("listing_id", "property_id"))
    wait_for_free(stack, [2, 3, 4])


def test_entries_that_were_pruned_unseen_cause_a_load(stays, serve):
    stack = serve(stays.account())
    with paused(stack):
        stays.run(f"{booking(1)}; {booking(2)}")
        succeed("track", stays.url, "--prune", "--keep-seconds", 0)
    wait_for_free(stack, [3, 4])


def test_neither_pruning_nor_tracking_again_waits_for_a_writer(stays):
    with stays.session(f"BEGIN; {booking(1)}"):
        stays.run(f"{booking(2)}; {booking(3)}")
        assert succeed("track", stays.url, "--prune", "--keep-seconds", 0).endswith(": 2.\n")
        succeed("track", stays.url)


@pytest.mark.skipif(bool(MYSQLD), reason="MySQL waits a second for a lock")
def test_track_gives_way_to_a_transaction_that_reads_and_then_writes(mysql):
    mysql.run(in_its_dialect(SCHEMA) + "CREATE INDEX by_listing ON calendar (listing_id)")
    with ExitStack() as running:
        with mysql.session("BEGIN; SELECT COUNT(*) INTO @count FROM calendar", then=f"{booking(1)}; COMMIT"):
            track = running.enter_context(subprocess.Popen([BINARY, "track", mysql.url], stdout=subprocess.DEVNULL))
            wait_until(lambda: mysql.run("SHOW TABLES LIKE 'stayedge_objects'"))
            mysql.run(f"DO SLEEP(0.3); SET lock_wait_timeout = 1; {booking(2)}")
        assert track.wait() == 0


def test_a_locked_table_is_reported_and_no_edit_is_lost(stays, serve):
    stack = serve(stays.account())
    with stays.session(f"LOCK TABLES calendar WRITE; {booking(1)}", then="UNLOCK TABLES"):
        wait_for_trouble(stack, "locked")
    wait_for_free(stack, [2, 3, 4])
    assert reloads(stack) == []


def test_a_restart_loses_no_change_and_fails_no_request(serve):
    with own_server() as stays:
        untracked = stays.server.create_database()
        untracked.run(in_its_dialect(SCHEMA))
        succeed("track", stays.url)
        stacks = [serve(each.account()) for each in (stays, untracked)]
        with steady_requests(stacks[0], f"/api/listings?{DATES}"):
            stays.server.stop()
            for stack in stacks:
                wait_for_trouble(stack, "connect")
            stays.server.start()
            for database, stack in zip((stays, untracked), stacks, strict=True):
                database.run(booking(1))
                wait_for_free(stack, [2, 3, 4])


def test_an_owner_who_may_not_create_triggers_is_told_what_to_ask_for(serve):
    with own_server("--log-bin") as stays:
        owner = stays.account("ALL")
        assert "log_bin_trust_function_creators" in refusal("track", owner)
        assert stays.run("SHOW TABLES LIKE 'stayedge%'") == ""
        stack = serve(owner)
        stays.run(booking(1))
        wait_for_free(stack, [2, 3, 4])
        stays.run("SET GLOBAL log_bin_trust_function_creators = 1")
        succeed("track", owner)
        wait_for_metric(stack, "catalog_tracked", 1)


@pytest.mark.parametrize("flags", [[], ["--routines"]])
def test_a_dump_is_restored_and_followed(stays, serve, flags):
    dump = ["mariadb-dump", "--no-defaults", "-uroot", f"--socket={stays.server.socket}", *flags, stays.name]
    copy = stays.server.create_database()
    copy.run(subprocess.check_output(dump, text=True))
    stack = serve(copy.account())
    copy.run(f"LOCK TABLES calendar WRITE; {booking(1)}; UNLOCK TABLES")
    wait_for_free(stack, [2, 3, 4])
    assert not flags or reloads(stack) == []


def test_a_truncation_while_no_server_ran_is_seen(stays, serve, folder):
    stays.run(f"{booking(1)}; {booking(2)}")
    environment = os.environ | {"STAYEDGE_CACHE_DIR": str(folder)}
    first = serve(stays.url, env=environment)
    wait_until(lambda: list(folder.rglob("*.stayedge-kept")), "the index to be kept")
    first.handler.stop()
    stays.run(f"TRUNCATE calendar; {booking(1)}")
    second = serve(stays.url, env=environment)
    assert not logged(second.handler.log(), "catalog loaded")[0]["fromKeptIndex"]
    wait_for_free(second, [2, 3, 4])


def test_the_tables_behind_views_and_selects_are_found(mysql, folder, serve):
    mysql.run("""
        CREATE TABLE homes (code varchar(20) CHARACTER SET latin1, rate int);
        CREATE TABLE `stays of 2031` (home varchar(20) CHARACTER SET latin1, arrives date, leaves date);
        CREATE VIEW taken AS SELECT home AS listing_id, arrives AS check_in, leaves AS check_out FROM `stays of 2031`;
        INSERT INTO homes VALUES ('O''Hara\\\\', 20), ('Café', 10)""")
    config = folder / "config.json"
    config.write_text(json.dumps({"listings": "SELECT code AS id, rate AS price FROM homes", "bookings": "taken"}))
    succeed("track", mysql.url, "--config", config, "--table", "homes=code", "--table", "stays of 2031=home")
    seeing, unseeing = (serve(mysql.account(rights), "--config", config) for rights in ("SELECT, SHOW VIEW", "SELECT"))
    assert "SHOW VIEW" in unseeing.handler.log()
    for place, left in [(0, ["Café"]), (1, [])]:
        mysql.run(
            f"INSERT INTO `stays of 2031` SELECT code, '2031-07-01', '2031-07-02' FROM homes "
            f"ORDER BY rate DESC LIMIT {place}, 1"
        )
        for stack in (seeing, unseeing):
            wait_for_free(stack, left)
    assert reloads(seeing) == []
