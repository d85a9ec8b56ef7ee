"""Trouble that must not touch a run: the broker, the clock, a crowd of viewers and a costly file."""

import io
import resource
import socket
import time
import zipfile

import openpyxl
import pytest

from tests.pi.guest.system import eventually, log_since, run
from tests.pi.guest.table import MQTT_PORT, PORT
from tests.rig.mqtt import Mosquitto, Subscriber
from tests.rig.pins import HOME

CROWD = 1030
"""More than the 1,024 open files that systemd gives a service to begin with."""
WATCH = (
    b"GET /live/scoreboard HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


def kick_off_during(trouble, table, header, note):
    table.to_kickoff()
    header.press(HOME)
    started = header.wait(on=True)
    trouble()
    assert header.on, "the trouble must come in mid-run"
    note("the kickoff at the pin", length := header.wait(on=False) - started)
    assert (table.wait_for("board_stopped")["reason"], length) == ("time_up", pytest.approx(4, abs=0.25))


@pytest.mark.parametrize("seconds", [3600, -3600])
def test_the_system_clock_jumps(table, header, note, seconds):
    kick_off_during(lambda: run("date", "--set", f"{seconds} seconds"), table, header, note)


def test_the_tables_mosquitto_is_killed_and_started_again_inside_the_sandbox(table, header, note, closing):
    kick_off_during(table.broker.kill, table, header, note)
    eventually(lambda: table.state["health"]["parts"][3]["ok"])
    assert closing(Subscriber(MQTT_PORT)).wait("status", online=True)
    assert "Mosquitto serves" in table.state["health"]["parts"][3]["message"]


def roster(styles=0):
    """A workbook of one figure. A great many empty styles pack into a few kilobytes, and are costly to read."""
    book, plain, packed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Number", "Position"])
    book.active.append(["12", "QB"])
    book.save(plain)
    with zipfile.ZipFile(plain) as parts, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in parts.namelist():
            archive.writestr(name, parts.read(name).replace(b"</cellXfs>", b"<xf/>" * styles + b"</cellXfs>"))
    return packed.getvalue()


def test_an_honest_workbook_is_read_inside_the_sandbox(table, note):
    workbook, sent = roster(), time.monotonic()
    assert len(table.ask("/api/rosters/read", workbook)["rows"]) == 1
    note("the answer", time.monotonic() - sent)


def test_a_costly_workbook_is_refused_and_the_run_goes_on(running, header, note):
    workbook, table = roster(styles=1_500_000), running.process
    memory, sent = table.memory_info().rss, time.monotonic()
    status, answer = running.request("POST", "/api/rosters/read", workbook)
    note(f"the refusal, with {status}", time.monotonic() - sent)
    assert status == 413, answer
    assert (header.starts, header.on) == (1, True)
    assert table.memory_info().rss - memory < 20 * 2**20


def viewer():
    connection = socket.create_connection(("127.0.0.1", PORT), timeout=30)
    connection.sendall(WATCH)
    assert connection.recv(12) in (b"HTTP/1.1 101", b"HTTP/1.1 503")
    return connection


def silent_subscriber():
    time.sleep(0.01)
    return socket.create_connection(("127.0.0.1", MQTT_PORT), timeout=30)


@pytest.mark.parametrize("member", [viewer, silent_subscriber])
def test_stop_is_answered_on_a_new_connection_in_a_crowd_of(table, header, note, closing, member):
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * CROWD, 2 * CROWD))
    began, process = time.monotonic(), table.process
    table.to_scrimmage()
    for _ in range(CROWD):
        closing(member())
    time.sleep(3)
    header.press(HOME)
    header.wait(on=True)
    asked = time.monotonic()
    table.board("stop")
    note("pin off", header.wait(on=False) - asked)
    assert (table.wait_for("board_stopped")["reason"], table.process) == ("stop", process)
    assert len(log_since(began).splitlines()) < 100


def test_the_halls_broker_goes_and_is_told_of_the_run_when_it_is_back(serve, header, note, closing):
    broker = closing(Mosquitto()).start()
    subscriber = closing(Subscriber(broker.port, lasting_id="display"))
    table = serve(general=f'broker = "{broker.url}"')
    subscriber.wait("status", online=True)
    kick_off_during(broker.stop, table, header, note)
    broker.start()
    eventually(lambda: any(event["type"] == "board_stopped" for event in subscriber.values("events")))
