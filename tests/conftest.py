import contextlib
import inspect
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.rig.browser import Screens, chromium
from tests.rig.mqtt import Mosquitto, Subscriber
from tests.rig.pico_relay import relay_pico
from tests.rig.pins import Pins
from tests.rig.serial_line import SerialLine
from tests.rig.server import Server
from tests.rig.usb import Usb

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


SLOW_FIXTURES = {"serve", "mosquitto", "browser", "pins", "pi"}
SLOW_PLACES = ("tests/end_to_end/", "tests/firmware/", "tests/hardware/", "tests/journal/test_released_stores.py")


def _is_slow(item):
    """It starts a server or the command line, or is marked as a long search."""
    starts_a_process = SLOW_FIXTURES.intersection(item.fixturenames) or "cli(" in inspect.getsource(item.function)
    return starts_a_process or item.nodeid.startswith(SLOW_PLACES) or item.get_closest_marker("slow")


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out the tests that start a server, and other slow ones"
    )


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        slow = [item for item in items if _is_slow(item)]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("BUZZBOARD_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"No test may be skipped here: {report.longrepr}"
    return report


@pytest.fixture
def closing():
    """Takes something with a `close`, and closes it after the test."""
    with contextlib.ExitStack() as stack:
        yield lambda thing: stack.enter_context(contextlib.closing(thing))


@pytest.fixture
def serve(tmp_path, closing):
    """Starts `buzzboard serve` with the given flags."""
    return lambda *flags, **options: closing(
        Server(options.pop("folder", tmp_path / "data"), *flags, **options)
    ).start()


@pytest.fixture
def table(serve):
    return serve("--simulate")


@pytest.fixture
def pins(closing):
    return closing(Pins())


@pytest.fixture
def pico(tmp_path, closing):
    return closing(relay_pico(tmp_path / "pico")).power_on()


@pytest.fixture
def line(tmp_path, closing):
    return closing(SerialLine(tmp_path / "scale-port"))


@pytest.fixture
def usb(tmp_path):
    return Usb(tmp_path / "usb")


@pytest.fixture
def mosquitto(closing):
    return closing(Mosquitto()).start()


@pytest.fixture
def subscribe(closing):
    return lambda *args, **options: closing(Subscriber(*args, **options))


@pytest.fixture(scope="module")
def browser():
    """For a module only: Playwright's event loop must be gone before an asyncio test runs."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def screens(browser, closing):
    return closing(Screens(browser))
