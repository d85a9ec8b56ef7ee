"""Windows' CPython with Buzzboard's dependencies, kept in `.windows/`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.pi.cache import cached
from tests.rig.tools import ROOT

CACHE = ROOT / ".windows"
VERSION = "3.11"
"""The oldest that Buzzboard allows, and the newest that Debian's Wine 8 can run it on."""
COMPILER = "x86_64-w64-mingw32-gcc"
PROCESS_PRNG = Path(__file__).with_name("process_prng.c")
SITE_CUSTOMIZE = Path(__file__).with_name("sitecustomize.py")


def _run(*command, **env):
    subprocess.run(command, check=True, env=os.environ | env)


def python():
    """The path of python.exe."""

    def make(folder):
        home, lock = folder / "python", ROOT / "requirements.lock"
        create = ("micromamba", "create", "--yes", "--quiet", "--platform", "win-64", "--channel", "conda-forge")
        _run(*create, "--prefix", home, f"python={VERSION}", CONDA_OVERRIDE_WIN="10")
        install = (sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable)
        target = ("--python-platform", "windows", "--python-version", VERSION, "--target", home / "Lib/site-packages")
        _run(*install, *target, "--constraint", lock, "--requirement", ROOT / "pyproject.toml")
        _run(COMPILER, "-shared", "-o", home / "bcryptprimitives.dll", PROCESS_PRNG, "-ladvapi32")
        shutil.copy(SITE_CUSTOMIZE, home / "Lib/site-packages")

    inputs = [path.read_bytes() for path in (ROOT / "requirements.lock", PROCESS_PRNG, SITE_CUSTOMIZE, Path(__file__))]
    return cached("python", inputs, make, CACHE) / "python/python.exe"
