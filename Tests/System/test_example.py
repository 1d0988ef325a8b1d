"""The example's server, which STAYEDGE_EXAMPLE names, behind nginx and as CGI."""

import os
import subprocess

import fastcgi
import pytest
from harness import Daemon, Nginx, free_port, wait_until, write_catalog

SERVER = os.environ.get("STAYEDGE_EXAMPLE", "")
pytestmark = pytest.mark.skipif(not SERVER, reason="set STAYEDGE_EXAMPLE to the server that Examples/check leaves")

CHECKOUT = "/api/checkout?id=1&checkIn=2031-08-02&checkOut=2031-08-04&guests=1"
KEY = {"X-API-Key": "sesame"}


def passing_the_key(config):
    return config.replace("fastcgi_keep_conn", "fastcgi_param HTTP_X_API_KEY $http_x_api_key; fastcgi_keep_conn")


def test_behind_nginx_it_guards_even_cached_routes_and_follows_its_catalog(folder):
    catalog, port = write_catalog(folder / "stays.json", [{"id": 1, "pricePerNight": 80}]), free_port()
    settings = {"CATALOG": str(catalog), "API_KEYS": "other,sesame", "SOCKET": f"127.0.0.1:{port}"}
    with (
        Daemon([SERVER], port, env=settings) as server,
        Nginx(folder, "--upstream", settings["SOCKET"], edit=passing_the_key) as nginx,
    ):
        assert nginx.get("/api/listings", headers=KEY).json()["totalCount"] == 1
        assert nginx.get("/api/listings").status == 401
        assert nginx.get("/healthz").status == 200
        assert nginx.get(CHECKOUT, headers=KEY).json() == {"total": 160, "nights": 2}
        write_catalog(catalog, [{"id": 1, "pricePerNight": 90}])
        wait_until(lambda: nginx.get(CHECKOUT, headers=KEY).json()["total"] == 180, "the new price")
        assert server.stop() == 0


def test_as_cgi_it_answers_one_request(folder):
    catalog = write_catalog(folder / "stays.json", [{"id": 1, "pricePerNight": 80}])
    variables = {"CATALOG": str(catalog), "API_KEYS": "sesame", "HTTP_X_API_KEY": "sesame"}
    variables |= {"GATEWAY_INTERFACE": "CGI/1.1", "REQUEST_METHOD": "GET", "REQUEST_URI": CHECKOUT}
    assert fastcgi.parse_cgi(subprocess.check_output([SERVER], env=variables)).json() == {"total": 160, "nights": 2}
