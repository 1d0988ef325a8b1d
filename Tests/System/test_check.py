"""`stayedge check` as an owner sees it, and deploy/fetch-feeds against a server on loopback."""

import os
import subprocess
import threading
import time
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from harness import PATIENCE, ROOT, run, write_catalog

FEED = "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nDTSTART:20270701\r\nSUMMARY:Ann Guest\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"


def test_check_shows_the_mapping_and_what_is_withheld(folder):
    listing = {"_id": "a", "Price per night": 80, "photo": "a.jpg", "host": {"phone": "555"}, "x": 1}
    result = run("check", write_catalog(folder / "catalog.json", [listing], publish=["host"]))
    assert result.returncode == 0
    assert "Price per night -> pricePerNight" in result.stdout
    assert "Published\n  host\n" in result.stdout
    assert "Ignored\n  x\n" in result.stdout
    assert "look private\n  host.phone\n" in result.stdout
    assert "555" not in result.stdout


def test_check_reports_every_problem_and_fails(folder):
    (folder / "catalog.csv").write_text("id,price\n0,5\n" + "".join(f"{n},free\n" for n in range(1, 301)))
    result = run("check", folder / "catalog.csv")
    assert result.returncode == 1
    assert 'row 301, line 302, id 300: price: "free" is not a number; the row is skipped' in result.stdout
    assert result.stdout.endswith("1 listing, 300 rows skipped, 300 problems.\n")


def test_check_verifies_a_snapshot(folder):
    snapshot = folder / "catalog.snapshot"
    run("compile", write_catalog(folder / "catalog.json", [{"price": 5}]), "--out", snapshot)
    assert run("check", snapshot).stdout.endswith("1 listing, 0 problems.\n")
    whole = snapshot.read_bytes()
    snapshot.write_bytes(whole[:-1] + bytes([whole[-1] ^ 1]))
    assert "checksum" in run("check", snapshot).stderr


@pytest.fixture
def site(folder):
    """A folder, and the URL that serves it."""
    (folder / "site").mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder / "site")) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield folder / "site", f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def fetch_feeds(folder, lines):
    (folder / "feeds.txt").write_text(lines)
    command = [ROOT / "deploy/fetch-feeds", folder / "feeds.txt", folder / "feeds"]
    environment = os.environ | {"no_proxy": "127.0.0.1"}
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, env=environment, check=False)


def test_a_feed_is_deleted_with_its_line_but_not_by_a_broken_list(folder, site):
    served, url = site
    (served / "a.ics").write_text(FEED)
    kept = f"a.ics {url}/a.ics\n"
    fetch_feeds(folder, f"{kept}b/airbnb.ics {url}/a.ics\n")
    (folder / "feeds/own.ics").write_text(FEED)
    for lines in ("", f"{kept}b/airbnb.ics\n"):
        fetch_feeds(folder, lines)
        assert (folder / "feeds/b/airbnb.ics").exists()
    assert fetch_feeds(folder, kept).returncode == 0
    assert sorted(feed.name for feed in folder.glob("feeds/**/*.ics")) == ["a.ics", "own.ics"]


@pytest.mark.parametrize("answer", [None, "", "<html>Log in</html>", FEED[:60]])
def test_a_failed_fetch_keeps_the_last_good_feed_and_reports_its_age(folder, site, answer):
    served, url = site
    lines = f"\ufeff# Saved by Notepad\r\n\r\na1/airbnb.ics  {url}/a.ics?s=secret"
    (served / "a.ics").write_text(FEED)
    assert fetch_feeds(folder, lines).returncode == 0
    saved = folder / "feeds/a1/airbnb.ics"
    os.utime(saved, (time.time() - 3 * 3600,) * 2)

    if answer is None:
        (served / "a.ics").unlink()
    else:
        (served / "a.ics").write_text(answer)
    result = fetch_feeds(folder, lines)
    assert result.returncode == 1
    assert "keeping the last good copy, 18" in result.stderr
    assert "secret" not in result.stdout + result.stderr
    assert saved.read_bytes() == FEED.encode()

    checked = run(
        "check", write_catalog(folder / "catalog.json", [{"id": "a1", "price": 5}]), "--feeds", folder / "feeds"
    )
    assert "listing a1, 1 stay, 3 hours old" in checked.stdout
    assert "Ann" not in checked.stdout + checked.stderr


def test_one_bad_line_does_not_stop_the_others(folder, site):
    served, url = site
    (served / "a.ics").write_text(FEED)
    result = fetch_feeds(folder, f"../out.ics {url}/a.ics\n{url}/a.ics\nb.ics {url}/gone.ics\na.ics {url}/a.ics\n")
    assert result.returncode == 1
    assert "b.ics: HTTP 404; never fetched" in result.stderr
    assert not (folder / "out.ics").exists()
    sizes = {file.name: file.stat().st_size for file in (folder / "feeds").iterdir() if file.stem != ".listed"}
    assert sizes == {"a.ics": len(FEED), "b.ics": 0}
