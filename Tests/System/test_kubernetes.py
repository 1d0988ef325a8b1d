"""What can be checked of the container image and the manifests without a container engine or a cluster."""

import re
import subprocess

import kubernetes_validate
import pytest
import yaml
from harness import BINARY, ROOT, Daemon, Handler, fetch, free_port, run

MANIFESTS = ROOT / "deploy/kubernetes"
CONTAINERFILE = (ROOT / "deploy/Containerfile").read_text()


def resources():
    names = yaml.safe_load((MANIFESTS / "kustomization.yaml").read_text())["resources"]
    return [resource for name in names for resource in yaml.safe_load_all((MANIFESTS / name).read_text())]


@pytest.mark.parametrize("resource", resources(), ids=lambda resource: resource["kind"])
def test_a_manifest_fits_the_kubernetes_schema(resource):
    kubernetes_validate.validate(resource, "1.37", strict=True)


def test_the_variables_that_are_set_are_the_servers():
    text = CONTAINERFILE + (MANIFESTS / "deployment.yaml").read_text()
    flags = {"--" + name.lower().replace("_", "-") for name in re.findall(r"STAYEDGE_([A-Z_]+)", text)}
    assert flags
    assert flags <= set(re.findall(r"--[a-z-]+", run("serve", "--help").stdout))


def test_the_cache_folder_is_on_a_volume():
    volume = re.search(r"^VOLUME (.+)", CONTAINERFILE, re.MULTILINE)[1]
    assert f"STAYEDGE_CACHE_DIR={volume}\n" in CONTAINERFILE
    server = resources()[0]["spec"]["template"]["spec"]["containers"][0]
    cache = next(each["value"] for each in server["env"] if each["name"] == "STAYEDGE_CACHE_DIR")
    assert cache.rpartition("/")[0] in [mount["mountPath"] for mount in server["volumeMounts"]]


def test_no_secret_is_put_in_arguments():
    assert "$(" not in yaml.safe_dump(resources())


def test_the_image_installs_each_library_that_the_binary_needs():
    dynamic = subprocess.check_output(["readelf", "--dynamic", BINARY], text=True)
    needed = set(re.findall(r"NEEDED.*\[(lib[^.]+)\.so", dynamic))
    in_the_base_image = {"libc", "libgcc_s", "libm", "libstdc++", "libz"}
    assert [name for name in needed - in_the_base_image if name not in CONTAINERFILE] == []


def test_the_pods_nginx_serves_the_probes_and_metrics(folder, catalog):
    port, conf = free_port(), subprocess.check_output([MANIFESTS / "nginx-conf"], text=True)
    assert "/var/log" not in conf
    assert "/var/cache" not in conf
    for volume in ("/var/lib/nginx", "/run/stayedge"):
        conf = conf.replace(volume, str(folder))
    kinds = ("client_body", "fastcgi", "proxy", "scgi", "uwsgi")
    conf = conf.replace("http {", "http {" + "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds))
    (folder / "nginx.conf").write_text(conf.replace("listen 8080", f"listen 127.0.0.1:{port}"))
    nginx = ["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
    with Handler(catalog, folder / "stayedge.sock", "--socket-mode", "666"), Daemon(nginx, port):
        for path in ("/healthz", "/readyz", "/metrics", "/api/listings"):
            assert fetch(port, path).status == 200
        assert fetch(port, "/metrics", headers={"X-Forwarded-For": "192.0.2.1"}).status == 403
