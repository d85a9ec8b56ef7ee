import pytest

from tests.pi.guest.balance import ADAPTER, Balance
from tests.pi.guest.system import eventually
from tests.pi.guest.table import MQTT_PORT
from tests.rig.mqtt import Subscriber
from tests.rig.pins import AWAY


@pytest.fixture
def table(serve):
    return serve(scale=f'port = "{ADAPTER}"\nformat = "and"')


@pytest.fixture
def subscriber(table, closing):
    return closing(Subscriber(MQTT_PORT))


def test_a_switch_starts_a_four_second_kickoff_and_a_subscriber_hears_it(table, subscriber, header, note):
    table.to_kickoff()
    pressed = header.tap(AWAY)
    started, stopped = header.wait(on=True), header.wait(on=False)
    note("from the press to the pin", started - pressed)
    note("the kickoff at the pin", stopped - started)
    assert (header.starts, stopped - started) == (1, pytest.approx(4, abs=0.25))
    assert subscriber.wait("events", type="board_started", run="kickoff")["by"] == "away"
    assert subscriber.wait("events", type="board_stopped", run="kickoff")["reason"] == "time_up"


def test_figures_are_weighed_over_usb_serial_and_a_subscriber_hears_them(table, subscriber, closing):
    balance = closing(Balance())
    for grams, verdict in (("3.30", "pass"), ("3.31", "fail")):
        balance.grams = 0
        eventually(lambda: table.state["scale"]["state"] == "ready")
        balance.grams = float(grams)
        assert subscriber.wait("events", type="figure_weighed", grams=grams)["verdict"] == verdict
