"""Which program is the table's own broker, and the versions of MQTT that each speaks."""

import asyncio
import re
import socket
import subprocess

import aiomqtt
import paho.mqtt.client as paho
import pytest

from buzzboard.base import Unavailable
from buzzboard.feed.broker import OwnBroker
from tests.rig.games import NEW_GAME
from tests.rig.mqtt import BareClient, engine_flags, forbidden_mosquitto
from tests.rig.tools import cli, program, until

SESSION_EXPIRY = b"\x05\x11\x00\x00\x00\x0a"
"""A CONNECT's properties in version 5: their length, and a session that lasts 10 s."""


def read_status(table, version):
    command = [program("mosquitto_sub"), "-h", "127.0.0.1", "-p", str(table.mqtt_port), "-V", version]
    command += ["-t", "buzzboard/+/status", "-C", "1"]
    return subprocess.run(command, capture_output=True, text=True, timeout=15, check=False)


def named_in(message):
    """The brokers and the versions of MQTT."""
    return set(re.findall(r"Mosquitto|amqtt|\b3\.1(?:\.1)?|\b5\b", message))


def on_loopback():
    return socket.create_server(("127.0.0.1", 0))


@pytest.mark.process
def test_mosquitto_is_found_off_the_path_and_speaks_every_version(serve, closing, subscribe):
    program("mosquitto")
    table = serve("--simulate", env={"PATH": "/usr/bin:/bin"})
    for version in ("mqttv31", "mqttv311", "mqttv5"):
        assert read_status(table, version).stdout == '{"online": true}\n'
    assert closing(BareClient(table.mqtt_port, "a", level=5, properties=SESSION_EXPIRY)).answer[1][:2] == b"\0\0"
    heard = subscribe(table.mqtt_port, protocol=paho.MQTTv5)
    assert heard.wait("game", revision=table.play(NEW_GAME)["revision"])
    message = table.health("broker")["message"]
    assert (str(table.mqtt_port) in message, named_in(message)) == (True, {"Mosquitto", "3.1", "3.1.1", "5"})
    assert "WARNING" not in table.output


def test_amqtt_refuses_another_version_and_health_says_so(serve, closing):
    table = serve("--simulate", *engine_flags("amqtt"))
    at_first = table.health("broker")["message"]
    assert named_in(at_first) == {"amqtt", "3.1.1"}
    for version, number in (("mqttv31", "3.1"), ("mqttv5", "5")):
        assert "protocol version" in read_status(table, version).stderr.lower()
        news = table.health("broker")["message"].removeprefix(at_first)
        assert ("127.0.0.1" in news, named_in(news) & {"3.1", "5"}) == (True, {number})
    for level in (5, 6):
        client = closing(BareClient(table.mqtt_port, "a", level=level, properties=SESSION_EXPIRY))
        assert (client.answer, client.receive()) == ((0x20, b"\0\1"), None)
    assert (table.health("broker")["ok"], read_status(table, "mqttv311").returncode) == (True, 0)


def test_the_engine_is_a_setting_like_any_other(serve):
    table = serve("--manual", config='mqtt_engine = "amqtt"')
    assert named_in(table.health("broker")["message"]) == {"amqtt", "3.1.1"}
    done = cli("serve", "--manual", env={"BUZZBOARD_MQTT_ENGINE": "rabbit"})
    assert (done.returncode, "mqtt_engine" in done.stderr) == (2, True)


@pytest.mark.process
def test_amqtt_takes_over_from_a_mosquitto_that_cannot_start_and_says_why(serve, subscribe, tmp_path):
    table = serve("--simulate", env=forbidden_mosquitto(tmp_path))
    assert subscribe(table.mqtt_port).wait("status", online=True)
    health = table.health("broker")
    assert (health["ok"], named_in(health["message"])) == (True, {"Mosquitto", "amqtt", "3.1.1"})
    assert "Unable to open config file" in health["detail"]
    until(lambda: health["detail"] in table.output)


def test_a_table_that_was_told_to_use_mosquitto_does_not_start_without_it(tmp_path):
    flags = ("--manual", "--data", tmp_path / "data", "--port", 0, "--mqtt-port", 0, "--mqtt-engine", "mosquitto")
    done = cli("serve", *flags, env=forbidden_mosquitto(tmp_path))
    assert (done.returncode, "Unable to open config file" in done.stderr) == (1, True)


def test_the_doctor_tries_mosquitto(tmp_path):
    (config := tmp_path / "config.toml").write_text('mode = "manual"\ndata = "data"\nmqtt_port = 0')
    report = cli("doctor", "--config", config, env=forbidden_mosquitto(tmp_path)).stdout
    assert ("warn  broker" in report, "Unable to open config file" in report) == (True, True)


async def test_where_mosquitto_is_not_installed_amqtt_serves_with_no_complaint_if_it_may(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("buzzboard.feed.broker._mosquitto.EXTRA_PATH", ())
    broker = OwnBroker(10, try_mosquitto=True, allow_amqtt=True)
    async with broker.running(on_loopback):
        assert (broker.fault, named_in(broker.describe())) == (None, {"amqtt", "3.1.1"})
    with pytest.raises(Unavailable, match="not installed"):
        async with OwnBroker(10, try_mosquitto=True, allow_amqtt=False).running(on_loopback):
            pass


async def test_amqtt_drops_a_subscriber_that_has_stopped_reading(closing):
    broker = OwnBroker(10, try_mosquitto=False, allow_amqtt=True)
    async with broker.running(on_loopback):
        at = broker.address
        stalled = closing(await asyncio.to_thread(BareClient, at.port))
        await asyncio.to_thread(stalled.subscribe, "buzzboard/#", 0)
        async with aiomqtt.Client(at.host, at.port, username=at.username, password=at.password) as client:
            for _ in range(60):
                await client.publish("buzzboard/table1/game", bytes(500_000), qos=1)
            await client.publish("buzzboard/table1/game", "the last", qos=1)
        assert not await asyncio.to_thread(stalled.wait_for, b"the last")
