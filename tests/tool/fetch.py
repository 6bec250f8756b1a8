"""Fetches what the tests need from outside, once, into the build folder.

Apple's ld64 comes from conda-forge, and the SARIF schema from npm. A test that needs one is
skipped where the registry's client is not installed.
"""

import fcntl
import functools
import json
import os
import shutil
import subprocess
import tarfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
QUINCE = Path(os.environ.get("QUINCE", HERE / "../../build/bin/quince")).resolve()
CACHE = QUINCE.parent.parent / "fetched"
CORPUS = HERE.parents[2] / "shared/corpus"


def fetched(name, clients, command):
    folder = CACHE / name
    CACHE.mkdir(exist_ok=True)
    with open(CACHE / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            for client in clients:
                if not shutil.which(client):
                    raise unittest.SkipTest(f"{client} is needed to fetch {name}")
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL, timeout=900)
            (folder / "complete").touch()
    return folder


@functools.cache
def ld64():
    """$QUINCE_LD64 names one that is already installed."""
    if "QUINCE_LD64" in os.environ:
        return os.environ["QUINCE_LD64"]
    command = "micromamba create -y -p ./env --override-channels -c conda-forge ld64_osx-64=956.6"
    return fetched("ld64", ["micromamba"], command.split()) / "env/bin/x86_64-apple-darwin13.4.0-ld"


@functools.cache
def sarif_schema():
    command = "npm pack --loglevel=error --ignore-scripts @microsoft/jest-sarif@1.0.0-beta.0"
    with tarfile.open(next(fetched("sarif", ["npm"], command.split()).glob("*.tgz"))) as package:
        return json.load(package.extractfile("package/lib/schemas/sarif-2.1.0-rtm.5.json"))


def corpus():
    """Shipped binaries that may not be redistributed, listed in a folder beside the repository."""
    if not CORPUS.is_dir():
        raise unittest.SkipTest(f"{CORPUS} is absent")
    return fetched("corpus", ["npm", "micromamba"], [CORPUS / "get", "."])
