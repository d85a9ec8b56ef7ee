"""The table's Mosquitto is kept running, has nothing of the relay's, and ends with the table."""

import asyncio
import contextlib
import json
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from buzzboard.feed.broker import BrokerConfig
from buzzboard.feed.broker._mosquitto import Mosquitto
from tests.rig.games import SCRIMMAGE, run
from tests.rig.intervals import SHORT, shorter
from tests.rig.mqtt import BareClient, engine_flags, forbidden_mosquitto
from tests.rig.pins import HOME
from tests.rig.ports import accepts, free_port
from tests.rig.tools import program, until

pytestmark = pytest.mark.process


@pytest.fixture
def table(serve):
    return serve("--simulate", *engine_flags("mosquitto"))


def family(table):
    """Mosquitto, and its watcher."""
    (broker,) = table.brokers()
    return broker, *broker.children()


def ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def files_of(process):
    files = set()
    for link in Path(f"/proc/{process.pid}/fd").iterdir():
        with contextlib.suppress(FileNotFoundError):
            files.add(str(link.readlink()))
    return files


def replace(table):
    """Kill Mosquitto, and wait until the table feeds a broker again."""
    (broker,) = table.brokers()
    broker.kill()
    until(lambda: table.brokers() not in ([], [broker]) and table.health("broker")["ok"], timeout=40)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_it_is_replaced_with_its_retained_topics_and_no_event_is_lost(serve, subscribe, number):
    intervals = shorter(broker_check_s=0.1, broker_answer_s=0.5)
    table = serve("--simulate", *engine_flags("mosquitto"), intervals=intervals)
    heard, (broker, watcher) = subscribe(table.mqtt_port), family(table)
    table.play(*SCRIMMAGE)
    heard.wait("game", phase="scrimmage")
    broker.send_signal(number)
    game = table.play(run(30), run(100))
    until(lambda: ended(broker) and ended(watcher), timeout=40)
    heard.wait("events", type="touchdown")
    until(lambda: [json.loads(text) for text in dict.fromkeys(heard.texts("events"))] == table.events())
    late = subscribe(table.mqtt_port)
    assert (late.wait("game"), late.wait("status")) == (game, {"online": True})
    until(lambda: table.get("/api/tables")["tables"][0]["game"] == game)
    assert (table.health("broker")["ok"], len(table.brokers())) == (True, 1)
    until(lambda: "Connected" in table.output)  # The log does not end on the loss.


def test_a_run_goes_on_while_it_is_replaced(serve, pins):
    table = serve(*engine_flags("mosquitto"), env=pins.env)
    table.to_scrimmage()
    pins.press(table, HOME)
    pins.wait(on=True)
    replace(table)
    assert pins.levels() == [False, True]
    table.kill()
    pins.wait(on=False)


def test_it_holds_no_file_of_the_relays_or_the_journals_and_no_secret(serve):
    table = serve("--simulate", *engine_flags("mosquitto"), env={"BUZZBOARD_TOKEN": "test-token"})
    replace(table)  # So that it is started from a table that has everything open.
    relays = {name for name in files_of(table.relay()) if name.startswith("pipe:")}
    assert len(relays) >= 3
    for process in family(table):
        try:
            files, environment = files_of(process), process.environ()
        except (PermissionError, psutil.AccessDenied):  # Having given up root, it hides them. Its watcher had the same.
            assert process.name() == "mosquitto"
            continue
        assert [name for name in files if name in relays or name.startswith(str(table.folder))] == []
        assert "BUZZBOARD_TOKEN" not in environment


@pytest.mark.parametrize("frozen", [False, True], ids=["running", "frozen"])
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_nothing_is_left_once_the_table_is(table, number, frozen):
    processes = family(table)
    folder = Path(processes[0].cmdline()[-1]).parent
    assert (folder / "private.passwords").stat().st_mode & 0o077 == 0
    if frozen:
        processes[0].suspend()
    table.stop(number)
    until(lambda: all(map(ended, processes)) and not folder.exists())
    assert not accepts(table.mqtt_port)
    assert table.start().health("broker")["ok"], "the port is free for the next table"


def test_when_all_are_told_to_stop_at_once_as_by_systemd_subscribers_are_told(table, subscribe):
    heard, processes = subscribe(table.mqtt_port, "buzzboard/+/status"), family(table)
    heard.wait("status", online=True)
    heard.publish("any", "")  # Once this is answered, Mosquitto has read all, so its end resets no connection.
    for process in (table.process, table.relay(), *processes):
        process.send_signal(signal.SIGTERM)
    assert table.process.wait(20) == 0
    until(lambda: all(map(ended, processes)))
    assert heard.wait("status", online=False)


def test_it_never_runs_as_root_and_starts_for_a_plain_user(table):
    assert table.brokers()[0].uids().effective != 0
    script = Path(__file__).with_name("as_a_plain_user.py")
    assert subprocess.check_output([sys.executable, script], text=True, timeout=60) == "mosquitto True\n"


def test_a_kept_session_gets_what_it_missed(table, closing):
    away = BareClient(table.mqtt_port, "sign", keep_session=True)
    away.subscribe("buzzboard/+/events", 1)
    away.close()
    game = table.play(*SCRIMMAGE, run(100))
    until(lambda: table.get("/api/tables")["tables"][0]["game"] == game)
    assert closing(BareClient(table.mqtt_port, "sign", keep_session=True)).wait_for(b"touchdown")


@pytest.mark.parametrize("engine", ["auto", "mosquitto"])
def test_when_it_cannot_be_started_again_amqtt_takes_over_if_it_may(serve, subscribe, tmp_path, engine):
    env, forbidden = forbidden_mosquitto(tmp_path), tmp_path / "forbidden"
    forbidden.unlink()
    table = serve("--simulate", "--mqtt-engine", engine, env=env)
    heard = subscribe(table.mqtt_port)
    forbidden.touch()
    table.brokers()[0].kill()
    table.play(*SCRIMMAGE, run(100))
    until(lambda: "Unable to open config file" in table.health("broker").get("detail", ""))
    if engine == "mosquitto":
        assert not table.health("broker")["ok"]
        forbidden.unlink()
    assert heard.wait("events", type="touchdown")
    assert ("amqtt" in table.health("broker")["message"]) == (engine == "auto")
    assert table.stop() == 0


async def test_its_supervisor_can_be_cancelled_at_any_moment_of_its_end():
    """A cancellation that was lost there left a table running, with a new Mosquitto, after it was told to stop."""
    terms = BrokerConfig("127.0.0.1", free_port(), free_port(), 10)
    mosquitto = await Mosquitto.start(program("mosquitto"), terms, SHORT)
    await mosquitto.close()
    for turns in range(10):
        watching = asyncio.create_task(mosquitto.wait_for_failure())
        for _ in range(turns):
            await asyncio.sleep(0)
        was_running = watching.cancel()
        await asyncio.wait([watching])
        assert watching.cancelled() == was_running, turns
