"""What holds whichever program is the table's own broker."""

import contextlib
import json
import socket

import pytest

from buzzboard.base import Malformed
from buzzboard.feed.address import Address
from tests.rig.games import KICKOFF, NEW_GAME, SCRIMMAGE, UNDO, ending, run
from tests.rig.mqtt import ENGINES, BareClient, engine_flags
from tests.rig.tools import until


@pytest.fixture(params=ENGINES)
def table(serve, request):
    return serve("--simulate", *engine_flags(request.param))


def test_a_late_subscriber_gets_the_present(table, subscribe):
    final = table.play(*SCRIMMAGE, *ending(7, 3))
    game = table.play(NEW_GAME | {"clocks": True}, *SCRIMMAGE[1:], run(24))
    heard = subscribe(table.mqtt_port)
    assert heard.wait("game", revision=4) == game
    assert heard.wait("status") == {"online": True}
    assert heard.wait(f"results/{final['game_id']}")["winner"] == "home"
    assert heard.wait("board", on=False)
    assert heard.wait("scale", connected=True)
    until(lambda: "2nd and 6" in heard.texts("display/down_and_distance"))
    lefts = until(lambda: (lefts := sorted({clock["left_ms"] or 0 for clock in heard.values("clock")}))[3:] and lefts)
    assert 0 < lefts[1] < 60_000


def test_a_subscriber_gets_only_what_it_asked_for(table, subscribe):
    table.play(NEW_GAME)
    heard = subscribe(table.mqtt_port, "buzzboard/+/game")
    heard.wait("game")
    assert {topic for topic, _, _ in heard.messages} == {"buzzboard/table1/game"}


def test_an_undone_final_is_cleared(table, subscribe):
    heard = subscribe(table.mqtt_port)
    topic = f"results/{table.play(*SCRIMMAGE, *ending(7, 3))['game_id']}"
    heard.wait(topic)
    table.play(UNDO)
    until(lambda: heard.texts(topic)[-1] == "")
    late = subscribe(table.mqtt_port)
    late.wait("game", phase="scrimmage")
    assert late.texts(topic) == []


def test_nobody_else_may_publish_on_the_embedded_broker_not_even_by_a_will(table, subscribe):
    heard, topic = subscribe(table.mqtt_port), "buzzboard/table1/display/home_score"
    for login in (None, ("someone", "anything")):
        other = subscribe(table.mqtt_port, login=login, will=(topic, "will"))
        other.publish(topic, "forged", retain=True)
        other.client.loop_stop()
        other.client.socket().shutdown(socket.SHUT_RDWR)
    guesser = subscribe(table.mqtt_port, login=("buzzboard", "guess"), will=(topic, "will"))
    if not guesser.refusal:  # Mosquitto asks for no password on this port, and lets no name write.
        guesser.publish(topic, "forged", retain=True)
        guesser.client.loop_stop()
        guesser.client.socket().shutdown(socket.SHUT_RDWR)
    for rubbish in (b"GET / HTTP/1.1\r\n\r\n", b"\x10\xff\xff\xff\x7f", b"\x10\x02\x00"):
        with socket.create_connection(("127.0.0.1", table.mqtt_port)) as raw:
            raw.sendall(rubbish)
    table.play(*SCRIMMAGE)
    until(lambda: "0" in heard.texts("display/home_score"))  # A display topic that changes at once is sent only once.
    table.play(run(100))
    until(lambda: "6" in heard.texts("display/home_score"))
    assert set(heard.texts("display/home_score")) == {"0", "6"}


def test_a_forged_will_is_not_retained(table, subscribe):
    table.play(NEW_GAME)
    other = subscribe(table.mqtt_port, will=("buzzboard/table1/forged", "will"))
    other.client.loop_stop()
    other.client.socket().shutdown(socket.SHUT_RDWR)
    late = subscribe(table.mqtt_port)
    table.play(SCRIMMAGE[1])
    late.wait("game", revision=2)
    assert late.texts("forged") == []


@pytest.mark.parametrize("login", [None, ("someone", "anything")])
def test_anyone_may_read(table, subscribe, login):
    heard = subscribe(table.mqtt_port, "#", login=login)
    table.play(NEW_GAME)
    assert heard.wait("status") == {"online": True}
    assert heard.wait("events", seq=1) == table.events()[0]


@pytest.mark.parametrize("keep_session", [True, False])
def test_a_client_that_comes_back_under_its_id_takes_over(table, closing, keep_session):
    client = closing(BareClient(table.mqtt_port, "sign", keep_session))
    client.subscribe("buzzboard/+/events", 1)
    for name in ("Owls", "Hawks", "Rams"):
        earlier, client = client, closing(BareClient(table.mqtt_port, "sign", keep_session))
        assert client.answer == (0x20, bytes([keep_session, 0])), "accepted, and told whether its session is there"
        assert not earlier.wait_for(b"until it is hung up on")
        if not keep_session:
            client.subscribe("buzzboard/+/events", 1)
        table.play(NEW_GAME | {"home": {"name": name}})
        assert client.wait_for(name.encode())


@pytest.mark.process
def test_clients_that_never_acknowledge_trouble_nobody(table, subscribe, closing):
    table.play(*SCRIMMAGE)
    silent = [closing(BareClient(table.mqtt_port)) for _ in range(5)]
    for client in silent:
        client.subscribe("buzzboard/#", 1)
    heard = subscribe(table.mqtt_port)
    table.play(run(100))
    assert heard.wait("events", type="touchdown")
    silent[0].subscribe("buzzboard/+/game", 0)  # amqtt answers this once it has given up on the acknowledgements.
    assert table.stop() == 0
    assert "Traceback" not in table.output


def test_a_packet_that_is_too_large_ends_its_connection(table, closing):
    client = closing(BareClient(table.mqtt_port))
    with contextlib.suppress(ConnectionError):
        client.socket.sendall(b"\x30\x80\x80\x80\x01\x00\x01t")  # A PUBLISH that claims 2 MiB.
    assert client.receive() is None


@pytest.mark.process
def test_a_clean_exit_is_told_on_the_tables_own_broker(table, subscribe):
    heard = subscribe(table.mqtt_port)
    heard.wait("status", online=True)
    assert table.stop() == 0
    assert heard.wait("status", online=False)


@pytest.mark.parametrize("ending", ["stop", "kill"])
@pytest.mark.process
def test_the_table_goes_offline_however_it_ends(serve, mosquitto, subscribe, ending):
    heard = subscribe(mosquitto.port)
    table = serve("--simulate", "--broker", mosquitto.url, "--table", "t7")
    heard.wait("status", "t7", online=True)
    getattr(table, ending)()
    assert heard.wait("status", "t7", online=False)


@pytest.mark.process
def test_after_an_outage_and_a_restart_the_missed_events_come_in_order(serve, mosquitto, subscribe):
    heard = subscribe(mosquitto.port, lasting_id="display")
    table = serve("--simulate", "--broker", mosquitto.url)
    table.play(NEW_GAME | {"rules": {"football": {"board": {"kickoff": 1}}}}, *KICKOFF[1:])
    table.board("start")
    heard.wait("events", type="board_started")
    mosquitto.stop()
    assert table.wait_for("board_stopped")["reason"] == "time_up"
    table.play(SCRIMMAGE[-1], run(30))
    table.kill()
    game = table.start().play(run(100))
    mosquitto.start()
    assert heard.wait("game", revision=game["revision"]) == game
    heard.wait("events", type="touchdown")
    assert [json.loads(text) for text in dict.fromkeys(heard.texts("events"))] == table.events()


def test_a_brokers_address():
    address = Address.parse("mqtts://t%401:p%2Fw@hall.example")
    assert (address.username, address.password, str(address)) == ("t@1", "p/w", "mqtts://hall.example:8883")
    for wrong in ("hall:1883", "http://hall", "mqtt://u:secret@hall:port", "mqtt://", "mqtt://a..b"):
        with pytest.raises(Malformed) as error:
            Address.parse(wrong)
        assert "secret" not in str(error.value)
