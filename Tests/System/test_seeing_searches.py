"""--log-searches, and the commands that explain searches: report and why."""

import gzip
import json
import os
import shlex

import pytest
from bookings import metric
from harness import run, wait_until, write_catalog

STAYS = [
    {"id": 1, "title": "Loft", "pricePerNight": 80, "guests": 2, "rating": 4.9, "reviewCount": 90, "brand": "a"},
    {"id": 2, "title": "Barn", "pricePerNight": 120, "guests": 6, "amenities": ["Pool"], "brand": "a"},
    {"id": 3, "pricePerNight": 90, "brand": "b", "calendar": [{"date": "2031-07-02", "blocked": True}]},
    {"id": 4, "title": "No price"},
    {"id": 5, "pricePerNight": 70, "active": False},
]
JULY = "checkIn=2031-07-01&checkOut=2031-07-04"


@pytest.fixture
def stays(folder):
    return write_catalog(folder / "stays.json", STAYS, attributes={"brand": "label"})


def log_of(stack):
    stack.handler.stop()
    return stack.handler.log()


def searches(log):
    return [entry for entry in map(json.loads, log.splitlines()) if entry["message"] == "search"]


def test_a_search_is_logged_under_its_id_without_its_secrets(stays, serve):
    stack = serve(stays, "--log-searches", "--scope", "brand = a")
    reply = stack.get(
        "/api/listings?near=52.37403,4.88969&promoCode=SESAME&token=hunter2&q=lo%0Aft%22&match=exact&maxPrice=100"
    )
    stack.get("/api/listings?promo%43ode=SESAME&promoCode%3DSESAME&q=52.37403&bbox=4.88969,52.37403,4.91234,52.39876")
    stack.get("/api/listings?maxPrice=cheap&promoCode=SESAME")
    log = log_of(stack)
    first, second = searches(log)
    assert reply.headers.get_all("X-Request-Id") == [first["id"]] != [second["id"]]
    assert (first["totalCount"], first["scope"], first["ignored"]) == (0, "brand = a", ["token"])
    assert "near=52.37,4.89" in first["query"] and "maxPrice=100" in first["query"] and first["seconds"] > 0
    assert not [secret for secret in ("SESAME", "hunter2", "52.374", "4.889") if secret in log]


def test_searches_are_not_logged_unless_that_is_asked(stays, serve):
    stack = serve(stays)
    stack.get("/api/listings?q=loft")
    assert searches(log_of(stack)) == []


def test_metrics_count_empty_searches_and_ignored_parameters_under_few_labels(stays, serve):
    stack = serve(stays)
    for target in ["listings?maxPrice=1", "listings?utm=1&fbclid=2", "hotels?zoom=3", "map?maxPrice=1"]:
        stack.get("/api/" + target)
    lines = stack.get("/metrics").body.decode().splitlines()
    assert "stayedge_empty_searches_total 1" in lines
    assert [line for line in lines if line.startswith("stayedge_ignored")] == [
        'stayedge_ignored_parameters_total{parameter="other"} 2',
        'stayedge_ignored_parameters_total{parameter="zoom"} 1',
    ]


def test_a_report_names_the_filter_at_fault_with_a_search_to_run_again(stays, serve, folder):
    stack = serve(stays, "--log-searches")
    for query in ["q=loft", "q=loft&page=2", "limit=5&q=loft", "minGuests=9&q=barn", "minGuests=7", "q=yurt%27s"]:
        stack.get("/api/listings?" + query)
    log = log_of(stack)
    (folder / "log.gz").write_bytes(gzip.compress(log.encode()))
    report = run("report", folder / "log.gz").stdout
    journal = "".join(f"Jul 01 host stayedge[7]: {line}\r\n" for line in log.splitlines())
    assert run("report", "-", input=journal, stdin=None).stdout == report

    summary, commonest, empty, causes, slowest = (part.splitlines() for part in report.split("\n\n"))
    assert summary == ["Searches: 6. Found nothing: 3."]
    assert commonest[1].split() == ["3", "'q=loft'"]
    assert causes[1].split()[:2] == ["2", "minGuests"]
    assert len(slowest) == 7 and len(empty) == 4
    for line in empty[1:]:
        assert json.loads(run("query", "--catalog", stays, *shlex.split(line)[1:]).stdout)["totalCount"] == 0


@pytest.mark.parametrize("seconds", ["nan", "inf", "-1", "1e300"])
def test_a_report_passes_over_a_time_that_is_none(seconds):
    lines = [{"message": "search", "query": "q=a", "totalCount": 1, "seconds": value} for value in (seconds, 0.5)]
    report = run("report", "-", input="\n".join(map(json.dumps, lines)), stdin=None).stdout
    assert "could not be read: 1" in report and "500 ms" in report


def test_a_log_that_nobody_reads_holds_up_nothing_and_says_what_it_lost(stays, serve):
    reader, writer = os.pipe()
    with open(reader) as log:
        stack = serve(stays, "--log-searches", stderr=writer)
        os.close(writer)
        for _ in range(70):
            assert stack.get("/api/listings?ids=" + ",".join(f"{n:0>100}x" for n in range(200))).status == 200
        assert metric(stack, "log_lines_dropped_total") > 0
        write_catalog(stays, STAYS[:1])
        wait_until(lambda: stack.get("/api/listings").json()["totalCount"] == 1, "the reload")
        assert any("dropped lines" in json.loads(line)["message"] for line in log)
        assert stack.handler.stop() == 0


def test_no_control_or_bidi_character_reaches_the_log_or_a_report(folder, serve):
    odd = "\x9b31m\u202e"
    stays = write_catalog(folder / "a.json", [STAYS[0] | {"brand": odd}, {"price": odd}], attributes={"brand": "label"})
    stack = serve(stays, "--log-searches", "--scope", f'brand = "{odd}"')
    stack.get("/api/listings?q=%C2%9B%E2%80%AE&a%E2%80%AE=1&%C2%9B=2")
    log = log_of(stack)
    assert odd in searches(log)[0]["scope"]
    for text in log, run("report", "-", input=log, stdin=None).stdout, run("check", stays).stdout:
        assert "31m" in text and "\x9b" not in text and "\u202e" not in text


def test_a_log_with_no_searches_is_an_error(folder):
    (folder / "log").write_text('{"message":"request"}\n')
    result = run("report", folder / "log")
    assert (result.returncode, "--log-searches" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["4", ""], ["skipped", "pricePerNight"]),
        (["5", ""], ["hidden", "active"]),
        (["2", "maxPrice=100&requiredAmenities=Pool"], ["maxPrice"]),
        (["3", JULY], ["2031-07-02"]),
        (["3", "", "--scope", "brand = a"], ["scope"]),
        (["1", "q=barn"], ["q"]),
        (["2", "sort=priceLowToHigh"], ["3 of 3"]),
        (["1", ""], ["1 of 3", "popularity"]),
    ],
)
def test_why_gives_the_cause_or_the_rank(stays, arguments, expected):
    result = run("why", "--catalog", stays, *arguments)
    assert result.returncode == 0, result.stderr
    assert all(words in result.stdout for words in expected), result.stdout
    assert "requiredAmenities" not in result.stdout


def test_why_refuses_an_id_that_is_nowhere(stays):
    result = run("why", "--catalog", stays, "99", "")
    assert (result.returncode, "no listing" in result.stderr) == (1, True)
