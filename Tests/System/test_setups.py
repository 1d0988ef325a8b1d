"""The other ways to run it, each from the file in deploy/examples that the docs point to."""

import os
import subprocess
from urllib.parse import urljoin

import fastcgi
import pytest
from harness import BINARY, IS_ROOT, ROOT, Daemon, Handler, Nginx, fetch, free_port, run, wait_until, write_catalog

EXAMPLES = ROOT / "deploy/examples"
SEARCH = "/api/listings?maxPrice=55&sort=priceLowToHigh&limit=2"


def ids(reply):
    assert reply.status == 200, reply.body
    return [listing["id"] for listing in reply.json()["listings"]]


def assert_pages(port, prefix):
    """The first page is right, and its Link header leads to the second."""
    first = fetch(port, prefix + SEARCH)
    assert ids(first) == [1, 2]
    (link,) = (link for link in first.headers["Link"].split(", ") if 'rel="next"' in link)
    assert ids(fetch(port, urljoin(prefix + SEARCH, link[1 : link.index(">")]))) == [3, 4]


def cgi(catalog, *arguments, **variables):
    environment = {"GATEWAY_INTERFACE": "CGI/1.1", "REQUEST_METHOD": "GET", "STAYEDGE_CATALOG": str(catalog)}
    return fastcgi.parse_cgi(run(*arguments, env=environment | variables, text=False).stdout)


@pytest.mark.skipif(not IS_ROOT, reason="the example gives its socket to www-data")
def test_spawn_fcgi(catalog, folder):
    path = folder / "stayedge.sock"
    variables = {"SOCKET": str(path), "RUN_AS": "nobody", "STAYEDGE": str(folder / "stayedge")}
    subprocess.run(["install", BINARY, folder / "stayedge"], check=True)
    subprocess.run(["install", "-t", folder, catalog], check=True)
    variables["CATALOG"] = str(folder / catalog.name)
    with Daemon([EXAMPLES / "spawn-fcgi.sh"], path, env=os.environ | variables) as handler, Nginx(folder) as nginx:
        assert_pages(nginx.port, "")
        assert handler.stop() == 0


def test_cgi_under_fcgiwrap(catalog, folder):
    snapshot, path = folder / "catalog.snapshot", folder / "fcgiwrap.socket"
    assert run("compile", catalog, "--out", snapshot).returncode == 0
    location = (EXAMPLES / "fcgiwrap.conf").read_text().replace("/usr/bin/stayedge", str(BINARY))
    location = location.replace("/var/www/", f"{folder}/").replace("/run/", f"{folder}/")

    def only_that_location(conf):
        listen = next(line for line in conf.splitlines() if "listen 127" in line)
        return conf[: conf.index("# site: begin")] + f"server {{ {listen} {location} }} }}"

    spawn = ["spawn-fcgi", "-n", "-s", path, "-M", "0660", *(["-G", "www-data"] if IS_ROOT else [])]
    with Daemon([*spawn, "--", "/usr/sbin/fcgiwrap"], path), Nginx(folder, edit=only_that_location) as nginx:
        assert_pages(nginx.port, "")
        assert nginx.get("/api/listings?page=0").status == 400
        assert nginx.get(SEARCH, headers={"If-None-Match": nginx.get(SEARCH).headers["ETag"]}).status == 304


def test_lighttpd(catalog, folder):
    port = free_port()
    own = f'server.document-root = "{folder}"\nserver.bind = "127.0.0.1"\nserver.port = {port}\n'
    (folder / "conf").write_text(own + (EXAMPLES / "lighttpd.conf").read_text().replace("/run/", f"{folder}/"))
    with Handler(catalog, folder / "stayedge.sock"), Daemon(["lighttpd", "-D", "-f", folder / "conf"], port):
        assert_pages(port, "/stays")
        assert fetch(port, "/stays/metrics").status == 200
        assert fetch(port, "/stays/metrics", source="127.0.0.2").status == 403
        assert fetch(port, "/stays/metrics", headers={"X-Forwarded-For": "192.0.2.1"}).status == 403
        assert fetch(port, "/stays/api/listings", method="POST", body=bytes(200_000)).status == 405


@pytest.mark.parametrize("prefix", ["/stays", "/api/v2"])
def test_nginx_under_a_path_prefix(catalog, folder, prefix):
    with Handler(catalog, folder / "stayedge.sock"), Nginx(folder, "--prefix", prefix) as nginx:
        assert_pages(nginx.port, prefix)
        for path in ["/", "/leaflet/leaflet.js", "/readyz", "/openapi.json", "/api/listings/1", "/metrics"]:
            assert nginx.get(prefix + path).status == 200, path
        assert nginx.get(prefix).headers["Location"] == prefix + "/"
        assert nginx.get(prefix + "/metrics", source="127.0.0.2").status == 403
        assert nginx.get(SEARCH).status == 404


def test_the_path_prefix_flag(catalog, folder):
    with Handler(catalog, folder / "stayedge.sock", "--path-prefix", "/stays/") as handler:
        assert ids(fastcgi.get(handler.address, "/stays" + SEARCH)) == [1, 2]
        assert fastcgi.get(handler.address, "/stays2" + SEARCH).status == 404


def test_systemds_own_socket_activation(catalog, folder):
    path = folder / "stayedge.sock"
    with Daemon(["systemd-socket-activate", "-l", path, BINARY, "serve", "--catalog", catalog], path) as daemon:
        assert ids(fastcgi.get(path, SEARCH)) == [1, 2]
        wait_until(lambda: '"socket":"systemd"' in daemon.log(), "the line that names the socket")


def test_cgi_needs_only_the_variables_of_rfc_3875(folder):
    catalog = write_catalog(folder / "stays.json", [{"id": "50% off?", "pricePerNight": 80}])
    script = {"SCRIPT_NAME": "/cgi-bin/stayedge"}
    assert cgi(catalog, **script, PATH_INFO="/api/listings/50% off?").json()["id"] == "50% off?"
    assert ids(cgi(catalog, **script, PATH_INFO="/api/listings", QUERY_STRING="maxPrice=79")) == []
    head = cgi(catalog, **script, PATH_INFO="/api/listings", REQUEST_METHOD="HEAD")
    assert (head.status, head.body, int(head.headers["Content-Length"]) > 0) == (200, b"", True)


def test_cgi_ignores_arguments_since_a_query_string_can_become_them(catalog, folder):
    assert ids(cgi(catalog, "generate", "--out", folder / "planted.json", REQUEST_URI=SEARCH)) == [1, 2]
    assert not (folder / "planted.json").exists()


def test_cgi_without_a_catalog_is_a_503_that_keeps_the_cause_for_the_log(folder):
    reply = cgi(folder / "absent.json", REQUEST_URI=SEARCH)
    assert (reply.status, reply.json()["status"], b"absent" in reply.body) == (503, 503, False)
