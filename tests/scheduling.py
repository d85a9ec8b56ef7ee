"""Which tests belong to which target, in what order they run, and which may run side by side. A pytest plugin."""

import contextlib
import fcntl
import gc
import inspect
import os
import sys
import tempfile
from pathlib import Path

import pytest

MARKS_BY_FIXTURE = {
    "browser": ("browser",),
    "pins": ("process", "times_a_pin"),
    "pico": ("slow",),
    "mosquitto": ("slow",),
    "open_hall": ("slow",),
    "pi": ("extra",),
}
SLOW_MARKS = ("browser", "process", "times_a_pin", "extra")
SLOW_PLACES = (
    "tests/end_to_end/",
    "tests/firmware/",
    "tests/feed/",
    "tests/pico/test_flash.py",
    "tests/hall/test_logins.py",
    "tests/store/journal/test_released_stores.py",
)
KEPT_APART = {"browser": "times_a_pin", "times_a_pin": "browser"}
LOCKS = Path(tempfile.gettempdir(), f"buzzboard-tests-{os.getuid()}")


def pytest_configure():
    """Hundreds of processes import the package, and each would otherwise compile all of it again."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


@pytest.hookimpl(tryfirst=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Two for each core, since a test spends half of its time waiting for another process."""
    return min(2 * os.cpu_count(), 8)


def _has(item, mark):
    return item.get_closest_marker(mark) is not None


def _mark(item):
    for fixture in MARKS_BY_FIXTURE.keys() & item.fixturenames:
        for mark in MARKS_BY_FIXTURE[fixture]:
            item.add_marker(mark)
    runs_a_command = "cli(" in inspect.getsource(item.function)
    if runs_a_command or item.nodeid.startswith(SLOW_PLACES) or any(_has(item, mark) for mark in SLOW_MARKS):
        item.add_marker("slow")


def _turn(item):
    """Pins come first and browsers last, so that neither waits long for the other.

    Playwright's event loop must also come after every asyncio test.
    """
    return _has(item, "browser"), not _has(item, "times_a_pin"), not _has(item, "slow")


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects by the marks.
def pytest_collection_modifyitems(items):
    for item in items:
        _mark(item)
    items.sort(key=_turn)


def pytest_collection_finish():
    """A table in this process keeps a lease, so no collection of garbage may walk all that pytest has loaded."""
    gc.freeze()


@contextlib.contextmanager
def _locked(path, how):
    with path.open("w") as file:
        fcntl.flock(file, how)
        yield


@contextlib.contextmanager
def apart_from_the_others(kinds, folder=LOCKS):
    """Tests of one kind run together, but never beside one of the other kind. One of both kinds runs alone."""
    folder.mkdir(exist_ok=True)
    with contextlib.ExitStack() as held:
        with _locked(folder / "queue", fcntl.LOCK_EX):
            for kind in kinds:
                with _locked(folder / KEPT_APART[kind], fcntl.LOCK_EX):
                    pass  # The last of that kind has ended, and no more can begin while we are first in the queue.
            for kind in kinds:
                held.enter_context(_locked(folder / kind, fcntl.LOCK_SH))
        yield


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    kinds = [kind for kind in KEPT_APART if _has(item, kind)]
    with apart_from_the_others(kinds) if kinds else contextlib.nullcontext():
        return (yield)
