"""Debian's arm64 Python, Buzzboard's dependencies, and its wheel, each kept in `.arm/` until it changes."""

import os
import shlex
import subprocess
import sys
import tempfile
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.pi.cache import cached
from tests.rig.tools import ROOT

CACHE = ROOT / ".arm"
RELEASE, VERSION = "trixie", "3.13"
"""As in Raspberry Pi OS."""
EMULATOR = "qemu-aarch64-static"
PROCESSOR = "cortex-a72"
"""A Pi 4's. QEMU's default has every extension, and is 18 times slower."""
SITE_PACKAGES = f"lib/python{VERSION}/site-packages"


def _run(*command):
    subprocess.run(command, check=True)


def _emulated(root):
    return EMULATOR, "-cpu", PROCESSOR, "-L", str(root)


def _interpreter(root):
    return root / f"usr/bin/python{VERSION}"


def _compile(root, folder):
    """As apt and pip do. Otherwise a module would be compiled when it is first used, perhaps in mid-run."""
    command = (*_emulated(root), _interpreter(root), "-I", "-W", "ignore", "-m", "compileall", "-q")
    sources, cores = [path for path in folder.rglob("*.py") if not path.is_symlink()], os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:  # compileall's own workers would be started without the emulator.
        list(pool.map(lambda share: _run(*command, *sources[share::cores]), range(min(cores, len(sources)))))


def _install(root, folder, *wanted):
    install = (sys.executable, "-m", "uv", "pip", "install", "--quiet", "--python", sys.executable)
    machine = ("--python-platform", "aarch64-manylinux_2_28", "--python-version", VERSION, "--only-binary", ":all:")
    _run(*install, *machine, "--link-mode", "copy", "--target", folder, *wanted)
    _compile(root, folder)


def _system():
    """The packages are only unpacked. None of their scripts runs, so the kernel need not know ARM's binaries."""
    options = (
        *("--variant=extract", "--architectures=arm64", "--skip=check/qemu"),
        *("--include=python3,libstdc++6,libgcc-s1,tzdata", RELEASE),
    )

    def make(root):
        # By way of an archive, so that the files belong to whoever runs this.
        with tempfile.TemporaryDirectory() as scratch:
            _run("mmdebstrap", "--quiet", *options, archive := Path(scratch, "root.tar"))
            _run("tar", "--extract", "--file", archive, "--directory", root, "./usr", "./etc")
        (root / "lib").symlink_to("usr/lib")
        _compile(root, root / f"usr/lib/python{VERSION}")

    return cached("system", [str(options).encode()], make, CACHE)


def _dependencies(root):
    lock, project = ROOT / "requirements.lock", tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = project["project"]["dependencies"]
    inputs = [VERSION.encode(), lock.read_bytes(), str(wanted).encode()]
    return cached("dependencies", inputs, lambda folder: _install(root, folder, "--constraint", lock, *wanted), CACHE)


def python():
    """The Python of a virtual environment that has the wheel of this working tree.

    It is a script that gives itself as `sys.executable`, so that the table's child processes are emulated too.
    """
    root = _system()
    dependencies = _dependencies(root)
    script = f'#!/bin/sh\nexec {shlex.join(_emulated(root))} -0 "$0" {shlex.quote(str(_interpreter(root)))} "$@"\n'
    with tempfile.TemporaryDirectory() as scratch:
        _run(sys.executable, "-m", "build", "--quiet", "--wheel", "--no-isolation", "--outdir", scratch, ROOT)
        (wheel,) = Path(scratch).glob("*.whl")

        def make(folder):
            _install(root, folder / SITE_PACKAGES, "--no-deps", wheel)
            (folder / SITE_PACKAGES / "dependencies.pth").write_text(f"{dependencies}\n")
            (folder / "pyvenv.cfg").write_text(f"home = {_interpreter(root).parent}\n")
            (folder / "bin").mkdir()
            (folder / "bin/python").write_text(script)
            (folder / "bin/python").chmod(0o755)

        return cached("venv", [wheel.read_bytes(), script.encode(), bytes(dependencies)], make, CACHE) / "bin/python"
