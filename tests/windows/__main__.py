"""Builds what is missing, and runs the tests. Any arguments are pytest's."""

import os
import shutil
import sys

from tests.rig.tools import ROOT
from tests.windows import build

NEEDED = {
    "wine": "Debian's wine and wine64",
    build.COMPILER: "Debian's gcc-mingw-w64-x86-64-win32",
    "ip": "Debian's iproute2",
    "micromamba": "micromamba",
}
APART = ("unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc")
"""Nothing in there can reach a network, and the kernel ends all of it, wineserver too, however the run ends."""


def main(arguments):
    if missing := [package for program, package in NEEDED.items() if not shutil.which(program)]:
        sys.exit(f"make test-windows needs {', '.join(missing)}.")
    build.python()
    pytest = (sys.executable, "-m", "pytest", "--override-ini=testpaths=tests/windows/scenes", *arguments)
    # The shell stays, to reap the processes that Wine orphans.
    inside = ("sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh", *pytest)
    os.chdir(ROOT)
    os.execvp(APART[0], [*APART, *inside])


main(sys.argv[1:])
