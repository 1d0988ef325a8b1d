"""Installs a search engine from conda-forge into the benchmark's cache."""

import shutil
import subprocess
from pathlib import Path


def install(cache: Path, package: str, version: str) -> Path:
    """Returns the environment's prefix."""
    prefix = cache / "engines"
    if any(prefix.glob(f"conda-meta/{package}-{version}-*.json")):
        return prefix
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if installer is None:
        raise SystemExit(f"{package} comes from conda-forge: install micromamba, or leave it out of --peers.")
    action = "install" if prefix.exists() else "create"
    options = ["--yes", "--prefix", str(prefix), "--override-channels", "--channel", "conda-forge"]
    subprocess.run([installer, action, *options, f"{package}={version}"], check=True)
    return prefix
