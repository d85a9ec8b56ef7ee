import pytest

from tests.rig.intervals import SHORT
from tests.rig.pins import HOME


@pytest.fixture
def intervals():
    """A test of a timeout gives its own, as a parameter."""
    return SHORT


@pytest.fixture
def running(serve, pins, intervals):
    """A table whose board is on, by a switch that stays held, with a cap too far off to be what stops it."""
    table = serve(env=pins.env, intervals=intervals, config="[board]\nrun_cap_seconds = 120")
    table.to_scrimmage()
    pins.press(table, HOME)
    pins.wait(on=True)
    return table
