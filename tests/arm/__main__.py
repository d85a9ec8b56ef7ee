"""Installs and builds what is missing, and runs the tests. Any arguments are pytest's."""

import os
import sys

from tests.arm import build
from tests.pi.host import install_programs
from tests.rig.tools import ROOT

PACKAGES = {build.EMULATOR: "qemu-user-static", "mmdebstrap": "mmdebstrap", "mosquitto": "mosquitto"}


def main(arguments):
    install_programs("test-arm", PACKAGES)
    os.environ["BUZZBOARD_ARM_PYTHON"] = str(build.python())
    os.chdir(ROOT)
    pytest = ("-m", "pytest", "--override-ini=testpaths=tests/arm/scenes", "--verbose", "--capture=no", *arguments)
    os.execv(sys.executable, [sys.executable, *pytest])


main(sys.argv[1:])
