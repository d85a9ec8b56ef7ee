"""The guest as its owner sees it: commands, the unit, and the places that docs/pi.md names."""

import subprocess
import time
from pathlib import Path

CLONE = Path("/srv/rig/clone")
FIRST_RELEASE = Path("/srv/rig/first-release")
CONFIG = Path("/etc/buzzboard/buzzboard.toml")
DATA = Path("/var/lib/buzzboard")
CURRENT = Path("/opt/buzzboard/current")
UNIT = Path("/etc/systemd/system/buzzboard.service")
LAUNCHER = Path("/usr/local/bin/buzzboard")
BACKUPS = Path("/var/backups/buzzboard")
HOME_FOLDER = Path("/home/pi")
PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin"


def eventually(condition, timeout=120):
    """Emulation is slow and has one processor, so this waits long and asks seldom."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.1)
    return value


def run(*command, status=0, **options):
    """Gives all that the command printed. Nothing of the tests' own environment reaches it."""
    done = subprocess.run(
        command,
        env={"PATH": PATH},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=1800,
        check=False,
        **options,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def as_owner(*command, status=0):
    return run(*command, status=status, user="pi", group="pi", extra_groups=[], cwd=HOME_FOLDER)


def install(clone, *flags, status=0):
    return as_owner("sudo", clone / "hardware/install.sh", *flags, status=status)


def systemctl(*arguments):
    return run("systemctl", *arguments, "buzzboard.service").strip()


def unit_says(name):
    return systemctl("show", "--value", "--property", name)


def log_since(monotonic_time):
    lines = run("journalctl", "--boot", "--unit=buzzboard", "--output=short-monotonic", "--quiet").splitlines()
    stamped = (line for line in lines if line.startswith("["))
    return "\n".join(line for line in stamped if float(line[1 : line.index("]")]) >= monotonic_time)
