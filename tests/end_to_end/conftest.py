import pytest

from tests.rig.pins import HOME


@pytest.fixture
def running(serve, pins):
    """A table whose board is on, by a switch that stays held, with a cap too far off to be what stops it."""
    table = serve(env=pins.env, config="[board]\nrun_cap_seconds = 120")
    table.to_scrimmage()
    pins.press(table, HOME)
    pins.wait(on=True)
    return table
