import pytest

from tests.pi.guest.header import strict_gpiod
from tests.pi.guest.table import Table, settings
from tests.rig.pins import HOME


def pytest_collection_modifyitems(items):
    """What the reboot left must be seen before any other test restarts the table."""
    items.sort(key=lambda item: item.path.name != "test_boot.py")


@pytest.fixture
def serve():
    """Gives the table with these settings. strict_gpiod is off, so that the kernel hides no pin that was left on."""
    strict_gpiod(on=False)
    return lambda **changes: Table().start(settings(**changes))


@pytest.fixture
def table(serve):
    return serve()


@pytest.fixture
def running(table, header):
    """A table whose board is on, by a switch that stays held."""
    table.to_scrimmage()
    header.press(HOME)
    header.wait(on=True)
    table.wait_for("board_started")
    assert header.on
    return table


@pytest.fixture
def plays_on(table, header):
    """Checks, after a fault, that nothing has restarted the board, that the game stands, and that a new press works."""

    def check():
        table.wait_until_ready()
        assert (header.starts, header.on) == (1, False)
        assert table.play({"type": "run", "spot": 25})["down"] == 2
        header.release(HOME)
        header.tap(HOME)
        header.wait(on=False)
        assert header.starts == 2

    return check
