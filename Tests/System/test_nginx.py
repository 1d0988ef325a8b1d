"""What nginx.conf adds to the handler."""

import gzip
import json
import os
import re
import subprocess
from collections import Counter

import pytest
from harness import ROOT, Handler, Nginx, serving, wait_until

DATED = "/api/listings?checkIn=2031-07-01&checkOut=2031-07-03"
OUTSIDER = "127.0.0.2"


@pytest.fixture(scope="module")
def stack(catalog):
    with serving(catalog, "--allow-origin", "https://a.example,https://b.example", cache=True) as started:
        yield started


def assert_problem(reply, status):
    assert (reply.status, reply.headers["Content-Type"]) == (status, "application/problem+json")
    assert reply.json()["status"] == status


def test_connections_to_the_handler_are_kept(stack):
    def sockets():
        folder = f"/proc/{stack.handler.process.pid}/fd"
        return {link for name in os.listdir(folder) if "socket" in (link := os.readlink(f"{folder}/{name}"))}

    stack.get("/healthz")
    before = sockets()
    for _ in range(5):
        stack.get("/healthz")
    assert len(before) > 1 and sockets() == before


def test_gzip_keeps_the_body_and_revalidation(stack):
    plain = stack.get(DATED)
    packed = stack.get(DATED, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == plain.body
    assert stack.get(DATED, headers={"If-None-Match": packed.headers["ETag"]}).status == 304
    assert stack.get(DATED).body == plain.body


def test_an_undated_search_is_cached_by_method_and_origin(stack):
    target = "/api/listings?limit=2"
    assert stack.get(target, method="HEAD").body == b""
    wait_until(lambda: stack.get(target).headers["X-Cache"] == "HIT", "a cached answer")
    assert len(stack.get(target).json()["listings"]) == 2
    for origin in ["https://a.example", "https://b.example", "https://a.example"]:
        assert stack.get(target, headers={"Origin": origin}).headers["Access-Control-Allow-Origin"] == origin
    assert "Access-Control-Allow-Origin" not in stack.get(target, headers={"Origin": "https://c.example"}).headers


def test_no_dated_answer_is_stored_and_no_query_is_logged_while_the_handler_is_down(catalog, folder):
    with Nginx(folder) as nginx:
        with Handler(catalog, folder / "stayedge.sock"):
            assert [nginx.get(DATED).headers["X-Cache"] for _ in range(3)] == 3 * ["MISS"]
            assert [path for path in (folder / "cache").rglob("*") if path.is_file()] == []
            assert nginx.get("/api/listings").status == 200
        assert_problem(nginx.get(f"{DATED}&promoCode=SESAME"), 503)
        assert_problem(nginx.get(DATED), 503)
        assert_problem(nginx.get("/nothing?promoCode=SESAME", headers={"Referer": nginx.url + DATED}), 404)
        wait_until(lambda: nginx.get("/api/listings").status == 503, "the undated copy to expire")
    logs = (folder / "error.log").read_text() + (folder / "stayedge.log").read_text()
    assert '"handlerStatus":"502"' in logs
    assert "SESAME" not in logs and "2031-07" not in logs


@pytest.mark.parametrize(
    ("target", "options", "status"),
    [
        ("/%", {}, 400),
        ("/", {"headers": {"Cookie": "x" * 30_000}}, 400),
        ("/metrics", {"source": OUTSIDER}, 403),
        ("/api/../metrics", {"source": OUTSIDER}, 403),
        ("/metrics", {"headers": {"X-Forwarded-For": OUTSIDER}}, 403),
        ("/metrics/../api/x", {"source": OUTSIDER}, 404),
        ("/nothing", {}, 404),
        ("/api/listings", {"method": "TRACE"}, 405),
        ("/api/listings", {"method": "POST", "body": b"{}"}, 405),
        ("/api/listings", {"method": "POST", "headers": {"Content-Length": "9000000"}}, 413),
        ("/api/listings?q=" + "x" * 30_000, {}, 414),
    ],
    ids=lambda value: str(value)[:30],
)
def test_errors_are_problems(stack, target, options, status):
    assert_problem(stack.get(target, **options), status)


def test_a_url_of_24_kilobytes_passes(stack):
    target = "/api/listings?ids=1," + ",".join(f"{number:0>100}x" for number in range(235)) + "&padding="
    assert stack.get(target.ljust(24 * 1024, "x")).json()["totalCount"] == 1


@pytest.mark.parametrize("target", ["/", "/leaflet/leaflet.min.js", "/api/listings"])
def test_security_headers(stack, target):
    reply = stack.get(target)
    assert (reply.status, reply.headers["X-Content-Type-Options"], reply.headers["Server"]) == (200, "nosniff", "nginx")
    assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in reply.headers["Content-Security-Policy"]


def test_only_the_pages_own_inline_scripts_may_run(stack):
    nonces = []
    for reply in (stack.get("/"), stack.get("/")):
        [nonce] = set(re.findall(r'nonce="(\w+)"', reply.body.decode()))
        assert f"script-src 'self' blob: 'nonce-{nonce}';" in reply.headers["Content-Security-Policy"]
        nonces.append(nonce)
    assert nonces[0] != nonces[1]


def test_only_origins_can_be_named_for_frames():
    def fitted(origins):
        return subprocess.run([ROOT / "deploy/nginx-conf", "--frame", origins], capture_output=True, text=True)

    origins = "https://a.example http://*.b.example:81"
    assert f"frame-ancestors {origins}$" in fitted(origins).stdout
    for mistake in ("a.example", "https://a.example/page", "*", 'https://a.example";'):
        assert fitted(mistake).returncode == 2


def test_a_price_calendar_is_never_stored(stack):
    replies = [stack.get("/api/dates?from=2031-07-01&to=2031-07-04&nights=2") for _ in range(2)]
    assert [(len(reply.json()["days"]), reply.headers["X-Cache"]) for reply in replies] == 2 * [(3, None)]


def test_outsiders_are_rate_limited_and_this_machine_is_not(catalog, folder):
    def slowed(conf):
        """However slowly this test runs, it outpaces one request a minute."""
        return conf.replace("rate=50r/s", "rate=1r/m")

    with Handler(catalog, folder / "stayedge.sock"), Nginx(folder, edit=slowed) as nginx:
        assert Counter(nginx.get("/healthz").status for _ in range(250)) == {200: 250}
        assert Counter(nginx.get("/js/main.js", source=OUTSIDER).status for _ in range(250)) == {200: 250}
        replies = [nginx.get("/healthz?q=secret", source=OUTSIDER) for _ in range(250)]
    assert replies[199].status == 200
    assert_problem(replies[-1], 429)
    assert replies[-1].headers["Retry-After"] == "1"
    last_line = json.loads((folder / "stayedge.log").read_text().splitlines()[-1])
    assert (last_line["path"], last_line["status"]) == ("/healthz", "429")
    assert "secret" not in (folder / "error.log").read_text()
