"""StayClient as an app gets it: through a git URL, with none of the server's C libraries."""

import os
import shutil
import subprocess

from harness import ROOT

GIT = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]


def publish_without_c(repository):
    """Tags the working tree as a release, with every C header spoilt so that any use of one stops the build."""
    for name in ("Sources", "Tests"):
        shutil.copytree(ROOT / name, repository / name)
    shutil.copy(ROOT / "Package.swift", repository)
    headers = list(repository.glob("Sources/**/*.h"))
    assert headers
    for header in headers:
        header.write_text("#error an app must not need this header\n")
    for command in (["init"], ["add", "."], ["commit", "-m", "Release"], ["tag", "1.0.0"]):
        subprocess.run([*GIT, *command], cwd=repository, check=True, capture_output=True)


def test_an_outside_package_builds_without_c_and_pages_through_a_live_server(tmp_path, serve, catalog):
    publish_without_c(tmp_path / "stayedge")
    app = shutil.copytree(ROOT / "Tests/System/OutsideApp", tmp_path / "app")
    environment = os.environ | {"STAYEDGE_GIT_URL": (tmp_path / "stayedge").as_uri()}
    build = ["swift", "build", "--disable-dependency-cache", "-debug-info-format", "none"]
    subprocess.run(build, cwd=app, env=environment, check=True, timeout=900)

    output = subprocess.check_output([app / ".build/debug/OutsideApp", serve(catalog).url], text=True, timeout=300)
    assert output.splitlines() == [
        "page 1 of 2 [6, 5, 4]",
        "page 2 of 2 [3, 2, 1]",
        "store [6, 5, 4, 3, 2, 1] of 6",
        "last query 300",
        "saved 600",
        *["status 200", "rows 3", "status 304", "rows 3"],
        "refused 400",
    ]
