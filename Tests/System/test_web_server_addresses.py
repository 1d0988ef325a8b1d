"""FCGI_WEB_SERVER_ADDRS, by which FastCGI limits who may connect."""

import os
import socket
from contextlib import suppress

import fastcgi
import pytest
from harness import PATIENCE, Handler, free_port, run, write_catalog


@pytest.fixture
def catalog(folder):
    return write_catalog(folder / "stays.json", [{"id": 1, "pricePerNight": 80}])


def listing(addresses):
    return os.environ | {"FCGI_WEB_SERVER_ADDRS": addresses}


def test_only_listed_addresses_are_answered(catalog):
    port = free_port()
    with Handler(catalog, port, env=listing("::1, 127.0.0.2")):
        stranger = socket.create_connection(("127.0.0.1", port), PATIENCE, ("127.0.0.3", 0))
        with stranger, suppress(ConnectionResetError):
            assert stranger.recv(1) == b""
        with socket.create_connection(("127.0.0.1", port), PATIENCE, ("127.0.0.2", 0)) as web_server:
            metrics = fastcgi.ask(web_server, "/metrics").body
    assert b'incidents_total{kind="unlisted"} 2' in metrics, "the stranger, and the probe that saw it listen"


def test_a_unix_socket_is_not_limited(catalog, folder):
    with Handler(catalog, folder / "stayedge.sock", env=listing("127.0.0.2")) as handler:
        assert fastcgi.get(handler.address, "/healthz").status == 200


def test_a_name_in_the_list_stops_the_start(catalog, folder):
    done = run("serve", "--catalog", catalog, "--socket", folder / "stayedge.sock", env=listing("127.0.0.1,web"))
    assert (done.returncode, "FCGI_WEB_SERVER_ADDRS" in done.stderr) == (1, True)
