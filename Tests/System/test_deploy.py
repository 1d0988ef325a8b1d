"""deploy/run, and the Debian package, which STAYEDGE_PACKAGE names."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from harness import BINARY, IS_ROOT, PATIENCE, ROOT, Daemon, fetch, free_port, is_listening, wait_until

PACKAGE = os.environ.get("STAYEDGE_PACKAGE", "")
needs_package = pytest.mark.skipif(not PACKAGE, reason="set STAYEDGE_PACKAGE to what deploy/package prints")
# glibc then reports what it would on a processor from before 2013.
OLD_PROCESSOR = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2"}

# Runs in mount and network namespaces of its own, on throwaway layers, so the machine keeps no trace.
INSTALL_AND_SEARCH = """
    for top in etc usr var; do
        mkdir "$1/$top" "$1/$top.work"
        mount -t overlay overlay -o "lowerdir=/$top,upperdir=$1/$top,workdir=$1/$top.work" /$top
    done
    mount -t tmpfs tmpfs /run
    rm -f /var/log/nginx/stayedge.log
    ip link set lo up
    echo isolated

    dpkg --force-unsafe-io --no-triggers --install "$2" >&2
    systemd-analyze verify /lib/systemd/system/stayedge.{socket,service} >&2
    systemd-analyze security --offline=true --threshold=20 /lib/systemd/system/stayedge.service >/dev/null
    man -w stayedge >&2
    [ "$(stat -c %a /var/log/nginx/stayedge.log)" = 640 ]

    # What the owner chose outlasts a removal and a new install.
    echo '// Mine' >>/usr/share/stayedge/web/settings.js
    systemctl --quiet enable stayedge-feeds.timer
    dpkg --no-triggers --remove stayedge >&2
    dpkg --force-unsafe-io --no-triggers --install "$2" >&2
    systemctl is-enabled stayedge-feeds.timer >&2

    # What the two units do, without systemd as process 1.
    . /etc/default/stayedge
    systemd-socket-activate -l /run/stayedge.sock -E STAYEDGE_CATALOG="$STAYEDGE_CATALOG" \
        setpriv --reuid stayedge --regid stayedge --clear-groups /usr/bin/stayedge serve >&2 &
    trap 'kill $(jobs -p); wait' EXIT
    timeout 60 sh -c 'until [ -S /run/stayedge.sock ]; do sleep 0.05; done'
    chgrp www-data /run/stayedge.sock && chmod 660 /run/stayedge.sock
    nginx -g 'daemon off;' >&2 &
    get() { curl -fsS --noproxy '*' --retry 30 --retry-delay 1 --retry-connrefused "http://127.0.0.1:8080$1"; }
    get / | grep -ci '<html' >&2
    get /settings.js | grep '// Mine' >&2
    get '/api/listings?limit=1'

    dpkg --no-triggers --purge stayedge >&2
    [ -z "$(find /etc/systemd -name 'stayedge*')" ]
    nginx -t >&2
"""


def test_run_serves_a_sample_that_is_bookable_and_cleans_up_on_ctrl_c():
    port = free_port()
    environment = os.environ | {"PORT": str(port), "STAYEDGE_BINARY": str(BINARY)}
    with Daemon([ROOT / "deploy/run"], port, env=environment, start_new_session=True) as daemon:
        example = wait_until(lambda: re.search(rf'curl "http://127.0.0.1:{port}(.+)"', daemon.log()), "a URL to try")
        assert "quote" in fetch(port, example[1]).json()["listings"][0]
        assert b"sampleCheckout: true" in fetch(port, "/").body
        local = ["http://localhost:3000", "https://127.0.0.1", "http://[::1]:5173"]
        for origin in [*local, "https://a.example", "http://localhost.a.example:3000", "http://127.0.0.11", "null"]:
            allowed = fetch(port, "/api/hotels", headers={"Origin": origin}).headers["Access-Control-Allow-Origin"]
            assert allowed == (origin if origin in local else None)

        os.killpg(daemon.process.pid, signal.SIGINT)
        assert daemon.process.wait(PATIENCE) == 0
        assert not is_listening(port)
        assert not Path(re.search(r'"socket":"(.+?)"', daemon.log())[1]).parent.exists()


def test_run_stops_with_the_cause_when_the_catalog_is_broken(folder):
    (folder / "stays.json").write_text("[{")
    environment = os.environ | {"PORT": str(free_port()), "STAYEDGE_BINARY": str(BINARY)}
    result = subprocess.run([ROOT / "deploy/run", "stays.json"], cwd=folder, env=environment, capture_output=True)
    assert (result.returncode, b"stays.json" in result.stderr) == (1, True)


def test_run_points_a_mac_to_the_container(folder):
    (folder / "uname").write_text("#!/bin/sh\necho Darwin\n")
    (folder / "uname").chmod(0o755)
    environment = os.environ | {"PATH": f"{folder}:{os.environ['PATH']}", "STAYEDGE_BINARY": "/bin/false"}
    result = subprocess.run([ROOT / "deploy/run"], env=environment, capture_output=True, text=True)
    assert (result.returncode, "On a Mac" in result.stderr) == (1, True)


def test_systemd_is_given_the_cache_to_own_but_not_the_catalogs():
    unit = (ROOT / "deploy/systemd/stayedge.service").read_text()
    assert re.findall(r"^\w+Directory\w*=.*", unit, re.MULTILINE) == [
        "CacheDirectory=stayedge",
        "CacheDirectoryMode=0700",
    ]


@needs_package
@pytest.mark.skipif(not IS_ROOT, reason="installing needs root")
def test_the_installed_package_serves_a_search(folder):
    script = 'mount -t tmpfs tmpfs "$1"' + INSTALL_AND_SEARCH
    isolated = ["unshare", "--mount", "--net", "bash", "-euc", script, "bash", folder, PACKAGE]
    result = subprocess.run(isolated, capture_output=True, text=True, env={"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"})
    if not result.stdout.startswith("isolated"):
        pytest.skip(f"cannot isolate an installation: {result.stderr}")
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout.removeprefix("isolated"))["totalCount"] > 1000


@needs_package
def test_the_package_needs_no_swift_and_no_avx2(folder, catalog):
    subprocess.run(["dpkg-deb", "--extract", PACKAGE, folder], check=True)
    programs = folder / "usr/lib/stayedge"
    stand_ins = {os.environ.get("STAYEDGE_DEBUG_STAND_IN")}
    for program in (each for each in programs.glob("stayedge*") if each.name not in stand_ins):
        assert not re.search("swift|Foundation|libpq", subprocess.check_output(["ldd", program], text=True))

    search = [folder / "usr/bin/stayedge", "query", "--catalog", catalog, "maxPrice=60"]
    assert subprocess.check_output(search, env=OLD_PROCESSOR) == subprocess.check_output(search)

    if "avx2" in Path("/proc/cpuinfo").read_text():
        (programs / "stayedge-portable").unlink()
        alone = subprocess.run(search, env=OLD_PROCESSOR, capture_output=True, text=True)
        assert (alone.returncode, "AVX2" in alone.stderr) == (1, True)


@needs_package
def test_the_package_has_the_builders_name_and_the_binarys_version():
    fields = subprocess.check_output(["dpkg-deb", "--field", PACKAGE, "Maintainer", "Version"], text=True)
    maintainer, version = (line.split(": ")[1] for line in fields.splitlines())
    assert re.fullmatch(r"[^<>@]+ <[^<>@]+@[^<>@]+>", maintainer) and os.environ.get("DEBEMAIL", "") in maintainer
    assert subprocess.check_output([BINARY, "--version"], text=True).split()[1] == version


def test_no_package_is_built_without_a_maintainer():
    nobody = {"PATH": os.environ["PATH"], "GIT_DIR": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}
    result = subprocess.run([ROOT / "deploy/package"], env=nobody, capture_output=True, text=True)
    assert (result.returncode, "DEBEMAIL" in result.stderr) == (2, True)
