"""`stayedge init`, and an open question from a source to a running server."""

import json
import os
import pty

from bookings import DATES, refusal, search, succeed, wait_for_free
from following import logged
from harness import run, wait_until

HOMES = "id,name,price,guests,City tax\n1,Mill,100,4,2.50\n"


def total(catalog, config):
    return search(catalog, f"{DATES}&minGuests=3", "--config", config)["listings"][0]["quote"]["total"]


def test_on_a_terminal_it_asks_and_writes_the_answer(folder):
    (folder / "homes.csv").write_text(HOMES)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"99\n4\n")
    arguments = ("init", folder / "homes.csv", "--out", folder / "config.json")
    assert run(*arguments, capture_output=False, stdin=terminal, stderr=terminal).returncode == 0
    assert b"4. a tax for each guest and night" in os.read(keyboard, 65536)
    os.close(keyboard)
    os.close(terminal)
    assert total(folder / "homes.csv", folder / "config.json") == 215


def test_elsewhere_a_question_stays_open_until_its_line_is_appended(folder):
    catalog, config = folder / "homes.csv", folder / "config.json"
    catalog.write_text(HOMES)
    succeed("init", catalog, "--out", config)
    assert '{"ignore": ["City tax"]}' in refusal("query", "--catalog", catalog, "--config", config, DATES)
    with config.open("a") as file:
        file.write('{"charges": {"City tax": {"tax": "percent"}}}\n')
    assert total(catalog, config) == 205
    succeed("init", catalog, "--config", config, "--out", config)
    assert "open" not in json.loads(config.read_text())
    assert total(catalog, config) == 205


def test_it_replaces_no_config_that_it_has_not_read(folder):
    (folder / "homes.csv").write_text(HOMES)
    (folder / "config.json").write_text('{"serviceFeePercent": 9}')
    assert "exists" in refusal("init", folder / "homes.csv", "--out", folder / "config.json")
    assert (folder / "config.json").read_text() == '{"serviceFeePercent": 9}'


def test_what_a_migration_adds_is_named_and_closes_nothing(any_database, folder):
    catalog, edit = any_database
    edit("CREATE TABLE homes (id integer, price integer, guests integer); INSERT INTO homes VALUES (1, 100, 4)")
    succeed("init", catalog, "--out", folder / "config.json")
    edit("ALTER TABLE homes ADD linen_fee integer DEFAULT 5; CREATE TABLE holds (home_id integer, day date)")
    report = succeed("check", catalog, "--config", folder / "config.json")
    assert "linen_fee" in report and "holds" in report
    assert total(catalog, folder / "config.json") == 200
    assert run("check", catalog).stdout.startswith("Open question. linen_fee")


def test_a_server_refuses_dates_until_its_config_answers(folder, serve):
    (folder / "homes.csv").write_text(HOMES)
    (folder / "config.json").write_text("{}")
    stack = serve(folder / "homes.csv", "--config", folder / "config.json")
    reply = stack.get(f"/api/listings?{DATES}")
    assert reply.status == 503 and b"City tax" not in reply.body
    assert stack.get("/readyz").json()["openQuestions"] == ["City tax"]
    assert "City tax" in json.dumps(logged(stack.handler.log(), "open question"))
    assert "City tax" in run("why", "--catalog", folder / "homes.csv", 1, DATES).stdout
    (folder / "config.json").write_text('{"ignore": ["City tax"]}')
    wait_until(lambda: stack.get("/readyz").json()["listingsWithOpenQuestions"] == 0)
    wait_for_free(stack, [1])
