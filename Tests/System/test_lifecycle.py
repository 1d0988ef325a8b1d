"""Starting, stopping and restarting `stayedge serve`, and what it finds at its socket's path."""

import os
import signal
import socket
import stat
import subprocess

import fastcgi
import pytest
from harness import BINARY, PATIENCE, Daemon, Handler, Nginx, connect, free_port, run
from supervisor import Supervisor
from traffic import Traffic

SEARCH = "/api/listings?limit=1"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_it_with_0_despite_idle_connections(catalog, folder, number):
    path = folder / "stayedge.sock"
    with Handler(catalog, path) as handler, connect(path) as kept, connect(path), connect(path) as stalled:
        fastcgi.ask(kept, SEARCH)
        stalled.sendall(fastcgi.request(SEARCH)[:20])
        handler.process.send_signal(number)
        assert handler.process.wait(PATIENCE) == 0
    assert not path.exists()


def test_requests_sent_before_sigterm_are_answered(catalog, folder):
    with Handler(catalog, folder / "stayedge.sock") as handler:
        handler.process.send_signal(signal.SIGSTOP)
        peers = [connect(handler.address) for _ in range(30)]
        for peer in peers:
            peer.sendall(fastcgi.request(SEARCH))
        handler.process.terminate()
        handler.process.send_signal(signal.SIGCONT)
        for peer in peers:
            with peer:
                assert fastcgi.read_reply(peer).status == 200
        assert handler.process.wait(PATIENCE) == 0


def test_a_restart_under_socket_activation_drops_no_request(catalog, folder):
    with (
        Supervisor(folder, catalog) as supervisor,
        Nginx(folder, "--no-cache") as nginx,
        Traffic(lambda: nginx.get(SEARCH), clients=8) as traffic,
    ):
        for _ in range(8):
            traffic.wait_for_more()
            supervisor.restart()
        traffic.wait_for_more()
    assert set(traffic.outcomes) == {200}


def test_the_socket_is_closed_to_other_users_whatever_the_umask(catalog, folder):
    with Handler(catalog, folder / "stayedge.sock", umask=0) as handler:
        assert stat.S_IMODE(handler.address.stat().st_mode) == 0o660
    with Handler(catalog, folder / "stayedge.sock", "--socket-mode", "600") as handler:
        assert stat.S_IMODE(handler.address.stat().st_mode) == 0o600


def test_a_stale_socket_is_replaced(catalog, folder):
    socket.create_server(str(folder / "stayedge.sock"), family=socket.AF_UNIX).close()
    with Handler(catalog, folder / "stayedge.sock") as handler:
        assert fastcgi.get(handler.address, SEARCH).status == 200


def test_a_live_socket_or_port_is_left_to_its_server(catalog, folder):
    for address in [folder / "stayedge.sock", free_port()]:
        with Handler(catalog, address):
            second = run("serve", "--catalog", catalog, "--socket", address)
            assert (second.returncode, "in use" in second.stderr) == (1, True)
            assert fastcgi.get(address, SEARCH).status == 200


def test_an_ordinary_file_at_the_path_is_left_alone(catalog, folder):
    (folder / "notes").write_text("precious")
    result = run("serve", "--catalog", catalog, "--socket", folder / "notes")
    assert (result.returncode, "not a socket" in result.stderr) == (1, True)
    assert (folder / "notes").read_text() == "precious"


def test_an_address_beyond_loopback_must_be_asked_for(folder):
    # With no catalog there, nothing would listen even if the check were gone.
    result = run("serve", "--catalog", folder / "absent.json", "--socket", f"0.0.0.0:{free_port()}")
    assert (result.returncode, "--allow-remote" in result.stderr) == (2, True)


def test_with_no_socket_and_none_inherited_it_says_so(catalog):
    result = run("serve", "--catalog", catalog)
    assert (result.returncode, "--socket" in result.stderr) == (2, True)


@pytest.mark.parametrize("content", [None, "", "[]", '[{"id": 1, "pricePerNight"'])
def test_a_missing_empty_or_broken_catalog_stops_the_start(folder, content):
    if content is not None:
        (folder / "stays.json").write_text(content)
    result = run("serve", "--catalog", folder / "stays.json", "--socket", folder / "stayedge.sock")
    assert (result.returncode, "stays.json" in result.stderr) == (1, True)
    assert not (folder / "stayedge.sock").exists()


def test_variables_stand_in_for_flags_and_flags_win(catalog, folder):
    port = free_port()
    variables = {"STAYEDGE_CATALOG": str(catalog), "STAYEDGE_SOCKET": str(folder / "unused.sock")}
    with Daemon([BINARY, "serve", f"--socket=127.0.0.1:{port}"], port, env=os.environ | variables):
        assert fastcgi.get(port, SEARCH).status == 200


def test_it_outlives_the_reader_of_its_log(catalog, folder):
    with Handler(catalog, folder / "stayedge.sock", "--log-requests", stderr=subprocess.PIPE) as handler:
        handler.process.stderr.close()
        assert [fastcgi.get(handler.address, SEARCH).status for _ in range(2)] == [200, 200]
