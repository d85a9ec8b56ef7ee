"""What the host must have, and the guest's system, which is built with it."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.pi.cache import cached
from tests.pi.wheels import pip

PACKAGES = {
    "qemu-system-x86_64": "qemu-system-x86",
    "qemu-img": "qemu-utils",
    "mmdebstrap": "mmdebstrap",
    "mkfs.ext4": "e2fsprogs",
    "xz": "xz-utils",
    "git": "git",
}
SYSTEM = Path(__file__).with_name("system")


def as_root(*command):
    subprocess.run([*(["sudo"] if os.geteuid() else []), *command], check=True)


def install_programs(target, packages):
    if platform.machine() != "x86_64" or not shutil.which("apt-get"):
        sys.exit(f"make {target} needs Debian on x86-64.")
    path = f"{os.environ['PATH']}:/usr/sbin"
    if missing := [package for program, package in packages.items() if not shutil.which(program, path=path)]:
        print(f"Installing {' '.join(missing)}.", flush=True)
        as_root("apt-get", "update", "-qq")
        as_root(
            "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-qq", "--no-install-recommends", *missing
        )


def system():
    """A folder with `kernel`, `initramfs` and `disk`: Debian, dressed as a Pi on which nothing is installed yet."""

    def build(folder):
        with tempfile.TemporaryDirectory() as scratch:
            pip("download", "--dest", scratch, "lgpio==0.2.2.0")
            as_root(SYSTEM / "build.sh", *Path(scratch).glob("*.whl"), folder)

    return cached("system", [path.read_bytes() for path in sorted(SYSTEM.rglob("*")) if path.is_file()], build)
