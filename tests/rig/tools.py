"""Small helpers for tests of real processes."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUZZBOARD = (sys.executable, "-m", "buzzboard")


def program(*names):
    """The path of a system program, or a skip that names it."""
    path = os.pathsep.join((os.environ["PATH"], "/usr/sbin", str(ROOT / ".tools/bin")))
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None) or pytest.skip(
        f"needs {names[0]}"
    )


def until(condition, timeout=15):
    """Wait for another process to make something true. The timeout only ends a test that has already failed."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
    return value


def move_away(folder):
    return folder.rename(folder.with_name("gone"))


def delete(folder):
    """In one step, as far as a table can see. Otherwise it might be writing its journal back meanwhile."""
    shutil.rmtree(move_away(folder))


def cli(*args, stdin=b"", env=None):
    command = [*BUZZBOARD, *map(str, args)]
    done = subprocess.run(
        command, input=stdin, capture_output=True, timeout=60, env=os.environ | (env or {}), check=False
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done
