"""What the site takes from npm and PyPI, checked against its hash. No Node is needed."""

import base64
import json
import os
import tomllib
from pathlib import Path

import pooch

from tools.lessons import REPOSITORY

_LOCK = json.loads(Path(__file__).with_name("package-lock.json").read_bytes())["packages"]
LOCKED = {path.removeprefix("node_modules/"): about for path, about in _LOCK.items() if path}
_REGISTRY = os.environ.get("NPM_CONFIG_REGISTRY", "https://registry.npmjs.org").rstrip("/")
CACHE = pooch.os_cache("rocpr")
_NUMPY = {  # its tag must match the Pyodide in package-lock.json
    "url": "https://files.pythonhosted.org/packages/03/bb/0b255999cbec85fd50dbfcbc231f2a4c2ad074e5"
    "684621e172ecb3740c42/numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "hash": "sha256:25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}


def package(name: str) -> Path:
    """The folder of an unpacked package."""
    locked = LOCKED[name]
    file = f"{name.rpartition('/')[2]}-{locked['version']}.tgz"
    algorithm, digest = locked["integrity"].split("-")
    known = f"{algorithm}:{base64.b64decode(digest).hex()}"
    pooch.retrieve(f"{_REGISTRY}/{name}/-/{file}", known, file, CACHE, pooch.Untar())
    return Path(CACHE, f"{file}.untar", "package")


def wheel(name: str) -> Path:
    """A wheel that runs in a browser: numpy's own, or the pure one that uv.lock names."""
    locked = tomllib.loads((REPOSITORY / "uv.lock").read_text(encoding="utf-8"))["package"]
    wheels = [w for p in locked if p["name"] == name for w in p["wheels"] if "-any." in w["url"]]
    found = _NUMPY if name == "numpy" else wheels[-1]
    return Path(pooch.retrieve(found["url"], found["hash"], path=CACHE))
