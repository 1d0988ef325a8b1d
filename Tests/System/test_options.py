"""Every command sees the same catalog, and none passes over an option."""

import json
import os

import pytest
from bookings import free, refusal, search, succeed
from harness import run, write_catalog

FEED = "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20310701\nDTEND:20310705\nEND:VEVENT\nEND:VCALENDAR\n"


@pytest.fixture
def stays(folder):
    (folder / "feeds").mkdir()
    (folder / "feeds/1.ics").write_text(FEED)
    (folder / "config.json").write_text(json.dumps({"currency": "CHF"}))
    return write_catalog(folder / "stays.json", [{"id": 1, "pricePerNight": 80}, {"id": 2, "pricePerNight": 90}])


def test_check_and_compile_read_the_variables_of_serve(folder, stays):
    variables = {"STAYEDGE_CATALOG": str(stays), "STAYEDGE_CONFIG": "config.json", "STAYEDGE_FEEDS": "feeds"}
    options = {"cwd": folder, "env": os.environ | variables}
    report = succeed("check", **options)
    assert "CHF" in report and "1.ics" in report
    assert "CHF" in succeed("init", **options)
    succeed("compile", "--out", "a.snapshot", **options)
    assert (free(folder / "a.snapshot"), search(folder / "a.snapshot")["currency"]) == ([2], "CHF")


def test_track_reads_them_too(any_database, folder):
    location, edit = any_database
    edit("CREATE TABLE a (id int, price int); CREATE TABLE b (id int, price int); INSERT INTO b VALUES (1, 80)")
    (folder / "config.json").write_text(json.dumps({"listings": "b"}))
    variables = {"STAYEDGE_CATALOG": str(location), "STAYEDGE_CONFIG": str(folder / "config.json")}
    assert "b: an edit" in succeed("track", env=os.environ | variables)


@pytest.mark.parametrize("flag", ["--feeds=feeds", "--config=config.json", "--publish=host", "--ids-as-strings"])
def test_a_snapshot_refuses_what_it_cannot_honour(folder, stays, flag):
    succeed("compile", stays, "--out", folder / "a.snapshot")
    for command in ["check"], ["query", "--catalog"], ["serve", "--socket", "a.sock", "--catalog"]:
        assert "give that to compile" in refusal(*command, "a.snapshot", flag, cwd=folder)


@pytest.mark.parametrize("name", ["1-airbnb.ics", "airbnb_1.ics", "1 (3).ics", "1.ics.txt"])
def test_a_feed_that_nearly_names_a_listing_leaves_its_nights_unsold(folder, stays, name):
    (folder / "feeds/1.ics").rename(folder / "feeds" / name)
    assert free(stays, "--feeds", folder / "feeds") == [2]


@pytest.mark.parametrize("name", ["STAYEDGE_FEED", "STAYEDGE_FEEDS_DIR", "stayedge_feeds"])
def test_a_mistyped_variable_is_refused(stays, name):
    assert f"{name}. Did you mean STAYEDGE_FEEDS?" in run("check", stays, env=os.environ | {name: "feeds"}).stderr


def test_the_variables_of_a_kubernetes_service_are_no_mistake(stays):
    variables = {"STAYEDGE_FEEDS_PORT": "tcp://10.0.0.1:80", "STAYEDGE_SERVICE_HOST": "10.0.0.1"}
    assert free(stays, env=os.environ | variables) == [1, 2]


def test_query_says_when_a_calendar_closes_its_listing(folder):
    stays = write_catalog(folder / "stays.json", [{"id": 1, "price": 80, "calendar": [{"date": "01/07/2031"}]}])
    assert "closed 1 of the listings to all dates" in run("query", "--catalog", stays).stderr


def test_rows_that_match_different_joins_keep_their_fields_apart(folder):
    files = {"l.csv": "id,price,x,y\n1,100,1,\n2,100,,1\n", "a.csv": "id,val\n1,5\n", "b.csv": "id,val\n1,2\n"}
    joins = {"aa": ["x", "a.csv", "id"], "bb": ["y", "b.csv", "id"]}
    files["config.json"] = json.dumps({"join": joins, "fields": {"guests": "aa.val", "bedrooms": "bb.val"}})
    for name, text in files.items():
        (folder / name).write_text(text)
    listings = search(folder / "l.csv", "sort=priceLowToHigh", "--config", folder / "config.json")["listings"]
    assert [(each["guests"], each.get("bedrooms")) for each in listings] == [(5, None), (1, 2)]
