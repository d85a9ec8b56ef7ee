"""Fetches Python packages for the guest, whichever Python the host has."""

import subprocess
import sys
import tomllib

from tests.pi.cache import cached
from tests.rig.tools import ROOT

BOOKWORM = (
    "--python-version=3.11",
    "--only-binary=:all:",
    "--platform=manylinux2014_x86_64",
    *(f"--platform=manylinux_2_{glibc}_x86_64" for glibc in range(17, 37)),
)


def pip(verb, *arguments):
    command = [sys.executable, "-m", "pip", verb, "-qq", "--disable-pip-version-check", *BOOKWORM, *arguments]
    subprocess.run(command, check=True)


def wheels_for(name, clone):
    """All that the installer of this clone will ask pip for."""
    lock, project = clone / "requirements.lock", tomllib.loads((clone / "pyproject.toml").read_text())
    wanted = [*project["project"]["dependencies"], *project["build-system"]["requires"]]
    return cached(
        f"wheels-{name}",
        [lock.read_bytes(), str(wanted).encode()],
        lambda folder: pip("download", "--dest", folder, "--constraint", lock, *wanted),
    )


def tools():
    """What the tests import. It is kept apart, so that it cannot supply anything that an install forgot."""
    lock, wanted = ROOT / "requirements.lock", ("pytest", "psutil", "paho-mqtt", "openpyxl")
    return cached(
        "tools",
        [lock.read_bytes(), str(wanted).encode()],
        lambda folder: pip("install", "--target", folder, "--constraint", lock, *wanted),
    )
