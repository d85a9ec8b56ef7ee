import contextlib
import time

import pytest

from tests.pi.guest.header import Header
from tests.pi.guest.system import log_since

NOTES = []


@pytest.fixture
def closing():
    """Takes something with a `close`, and closes it after the test."""
    with contextlib.ExitStack() as stack:
        yield lambda thing: stack.enter_context(contextlib.closing(thing))


@pytest.fixture
def header(closing):
    return closing(Header())


@pytest.fixture
def note(request):
    """Takes a time for the summary. Under emulation it says too little about a Pi to be held to a limit."""
    return lambda what, seconds: NOTES.append(f"{seconds:9.3f} s  {what}  ({request.node.name})")


def pytest_runtest_setup(item):
    item.began = time.monotonic()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed:
        report.sections.append(("The end of the unit's log", log_since(item.began)[-5000:]))
    return report


def pytest_runtest_logreport(report):
    """A boot takes many minutes, so a failure is not kept for its end."""
    if report.failed:
        print(f"\n{report.longreprtext}", *(text for _, text in report.sections), sep="\n")


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("times seen")
    for line in NOTES:
        terminalreporter.line(line)
