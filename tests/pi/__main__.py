"""Runs every boot, or those that are named first. Any further arguments are pytest's."""

import itertools
import sys
import time
from pathlib import Path

from tests.pi import host, machine
from tests.pi.cache import CACHE, cached
from tests.pi.payload import FIRST_RELEASE

GUEST = Path("tests/pi/guest")
INSTALLED = CACHE / "installed.qcow2"
SCRATCH = CACHE / "scratch.qcow2"
NEW_CHIP = 15
"""The header's number on a Pi 5 with a recent kernel."""
OLD_CHIP = 0
"""The first release finds the header only at 0 or 4."""


def run_tests(system, name, options, **guest):
    print(f"\nBooting for {name}.", flush=True)
    return machine.boot(system, pytest_arguments=["-c", f"{GUEST}/pytest.ini", f"{GUEST}/{name}", *options], **guest)


def install(system, options):
    return run_tests(system, "install", options, start_from=system / "disk", disk=INSTALLED, header_chip=NEW_CHIP)


def service(system, options):
    """The reboot that the installer asks for, on the disk that the last `install` left."""
    if not INSTALLED.exists():
        sys.exit("The boot 'service' needs the disk that the boot 'install' leaves.")
    return run_tests(system, "service", options, start_from=INSTALLED, disk=SCRATCH, header_chip=NEW_CHIP)


def upgrade(system, options):
    def install_first_release(folder):
        disks = {"start_from": system / "disk", "disk": folder / "disk.qcow2"}
        if not run_tests(system, "first_release", [], header_chip=OLD_CHIP, **disks):
            sys.exit(f"{FIRST_RELEASE} could not be installed.")

    old = cached("old-pi", [system.name.encode(), FIRST_RELEASE.encode()], install_first_release)
    return run_tests(system, "upgrade", options, start_from=old / "disk.qcow2", disk=SCRATCH, header_chip=OLD_CHIP)


def main(arguments):
    boots = {boot.__name__: boot for boot in (install, service, upgrade)}
    named = list(itertools.takewhile(boots.__contains__, arguments))
    host.install_programs("test-pi", host.PACKAGES)
    system = host.system()
    results = []
    for name in named or boots:
        started = time.monotonic()
        passed = boots[name](system, arguments[len(named) :])
        results.append((name, passed, time.monotonic() - started))
    print()
    for name, passed, seconds in results:
        print(f"{name}: {'passed' if passed else 'FAILED'} in {seconds:.0f} s")
    return 0 if all(passed for _, passed, _ in results) else 1


sys.exit(main(sys.argv[1:]))
