"""With the usual limit of 1,024 open files, no crowd takes what control needs."""

import asyncio
import contextlib
import json
import re
import subprocess
from collections import Counter

import psutil
import pytest

from buzzboard.store.journal import Store
from buzzboard.store.journal._store import MAX_READERS
from tests.rig.crowd import USUAL_FILE_LIMIT, connection, knock
from tests.rig.games import run
from tests.rig.mqtt import BareClient, engine_flags
from tests.rig.pins import HOME
from tests.rig.stores import OpenJournal
from tests.rig.tools import program, until

CROWD = 1030
ANONYMOUS_LOGIN = b"\x10\x0c\x00\x04MQTT\x04\x02\x00\x00\x00\x00"


@pytest.fixture
def engine():
    return "auto"


@pytest.fixture
def table(serve, pins, engine):
    table = serve(
        *engine_flags(engine), env=pins.env, launcher=USUAL_FILE_LIMIT, config="[board]\nrun_cap_seconds = 120"
    )
    table.to_scrimmage()
    return table


def retained_game(table):
    """By a program of its own, because paho cannot use a file numbered above 1,023."""
    command = [
        program("mosquitto_sub"),
        "-h",
        "127.0.0.1",
        "-p",
        str(table.mqtt_port),
        "-t",
        "buzzboard/+/game",
        "-C",
        "1",
    ]
    return json.loads(subprocess.check_output(command, timeout=15))


def is_in_control(table, pins):
    """STOP, a result, the feed and the relay's replacement each need a file."""
    pins.press(table, HOME)
    pins.wait(on=True)
    assert (table.board("stop")["on"], pins.on, table.play(run(25))["ball_on"]) == (False, False, 25)
    until(lambda: retained_game(table)["ball_on"] == 25)
    (relay := table.relay()).kill()
    until(lambda: not relay.is_running() and table.state["board"]["ready"])
    return psutil.Process(table.process.pid).num_fds() < 900 and len(table.output) < 10_000


def never_lost_its_broker(table):
    """The welcome names the broker once, and the log names it whenever a connection is lost."""
    return table.output.count(f"mqtt://127.0.0.1:{table.mqtt_port}") == 1


def test_viewers_past_the_limit_are_turned_away_and_a_place_that_comes_free_is_given_again(table, pins, closing):
    crowd = [knock(table.port) for _ in range(CROWD)]
    assert Counter(closing(opened) and status for opened, status in crowd) == {101: 512, 503: CROWD - 512}
    assert is_in_control(table, pins)
    assert len(re.findall(r"WARNING: .*\b512\b", table.output)) == 5
    crowd[0][0].close()
    until(lambda: closing((tried := knock(table.port))[0]) and tried[1] == 101)


def test_connections_that_say_nothing_or_stop_halfway_make_room(table, pins, closing):
    halfway = b"POST /api/pair HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
    for number in range(CROWD):
        closing(connection(table.port, (b"", b"GET /console HT", halfway)[number % 3]))
    assert is_in_control(table, pins)


@pytest.mark.parametrize("engine", ["amqtt"])
def test_subscribers_make_room_and_the_tables_own_connections_stay(table, pins, closing):
    for number in range(CROWD):
        closing(connection(table.mqtt_port, ANONYMOUS_LOGIN * (number % 2)))
    assert is_in_control(table, pins)
    assert never_lost_its_broker(table)


@pytest.mark.parametrize("engine", ["mosquitto"])
def test_a_full_mosquitto_turns_newcomers_away_and_gives_a_free_place_again(table, pins, closing):
    def is_let_in():
        with contextlib.suppress(ConnectionError):
            crowd.append(closing(BareClient(table.mqtt_port)))
            return crowd[-1].answer is not None
        return False

    crowd = []
    assert Counter(is_let_in() for _ in range(150)) == {True: 102, False: 48}
    table.play(run(22))
    until(lambda: table.get("/api/tables")["tables"][0]["game"]["ball_on"] == 22)
    for client in crowd[:10]:
        client.close()
    until(is_let_in)
    assert is_in_control(table, pins)
    assert never_lost_its_broker(table)


def test_a_paired_connection_outlasts_a_crowd(table, closing):
    request = f"GET /api/about HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {table.token}\r\n\r\n".encode()
    paired = closing(connection(table.port, request))
    assert b"200 OK" in paired.recv(4096)
    for _ in range(300):
        closing(connection(table.port))
    table.get("/api/about")  # Accepted after all of those.
    paired.sendall(request)
    assert b"200 OK" in paired.recv(4096)


async def test_a_command_waits_behind_one_reader_at_most(tmp_path):
    with OpenJournal(tmp_path) as opened:
        store, order = Store(opened.journal), []
        readers = [asyncio.create_task(store.read(lambda: order.append("read"))) for _ in range(MAX_READERS + 1)]
        await asyncio.sleep(0)
        await store.submit(lambda: order.append("command"))
        answers = await asyncio.gather(*readers, return_exceptions=True)
        assert (order.index("command"), order.count("read"), answers[-1].code) == (1, MAX_READERS, "busy")
