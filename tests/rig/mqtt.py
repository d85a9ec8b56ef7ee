"""A real Mosquitto, and a client that notes all that it hears."""

import json
import os
import socket
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import paho.mqtt.client as paho

from tests.rig.ports import accepts, free_port
from tests.rig.tools import program, until

ENGINES = ("mosquitto", "amqtt")


def engine_flags(engine):
    if engine == "mosquitto":
        program("mosquitto")
    return "--mqtt-engine", engine


def forbidden_mosquitto(folder):
    """An environment whose Mosquitto cannot open its config file, as under AppArmor, while `forbidden` is there."""
    (folder / "forbidden").touch()
    real, wrapper = program("mosquitto"), folder / "mosquitto"
    wrapper.write_text(f'#!/bin/sh\n[ ! -e {folder}/forbidden ] || set -- -c {folder}/absent\nexec {real} "$@"\n')
    wrapper.chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


class Mosquitto:
    def __init__(self, config=None, port=None):
        self._program = program("mosquitto")
        self._scratch = tempfile.TemporaryDirectory()
        self.port = port or free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self.process = None
        self._config = config or Path(self._scratch.name, "mosquitto.conf")
        if config is None:
            Path(self._scratch.name).chmod(0o777)  # Started as root, Mosquitto becomes its own user.
            self._config.write_text(
                f"listener {self.port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n"
                f"persistence true\npersistence_location {self._scratch.name}/\n"
            )

    def start(self):
        self.process = subprocess.Popen(
            [self._program, "-c", self._config], stderr=subprocess.DEVNULL, stdout=subprocess.DEVNULL
        )
        until(lambda: accepts(self.port))
        return self

    def stop(self, *, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.wait()

    def close(self):
        if self.process:
            self.stop(kill=True)
        self._scratch.cleanup()


class Subscriber:
    def __init__(
        self, port, topic="buzzboard/#", login=None, lasting_id="", will=None, protocol=paho.MQTTv311, keep_alive_s=60
    ):
        self.messages = []
        """Each is the topic, the payload, and the monotonic time of its arrival."""
        self.refusal = None
        clean = None if protocol == paho.MQTTv5 else not lasting_id
        self.client = paho.Client(paho.CallbackAPIVersion.VERSION2, lasting_id, clean_session=clean, protocol=protocol)
        self.client.reconnect_delay_set(0.1, 0.1)
        answered = threading.Event()

        def connected(client, _data, _flags, reason, _properties):
            if reason.is_failure:
                self.refusal = str(reason)
                answered.set()
            client.subscribe(topic, 1)

        self.client.on_connect = connected
        self.client.on_subscribe = lambda *_: answered.set()
        self.client.on_message = lambda _c, _d, m: self.messages.append(
            (m.topic, m.payload.decode(errors="replace"), time.monotonic())
        )
        if login:
            self.client.username_pw_set(*login)
        if will:
            self.client.will_set(*will, qos=1, retain=True)
        self.client.connect("127.0.0.1", port, keep_alive_s)
        self.client.loop_start()
        assert answered.wait(15)

    def texts(self, topic, table="table1"):
        return [payload for name, payload, _ in self.messages if name == f"buzzboard/{table}/{topic}"]

    def values(self, topic, table="table1"):
        return [json.loads(text or "null") for text in self.texts(topic, table)]

    def wait(self, topic, table="table1", **fields):
        """The first value on a topic that has these fields."""
        return until(lambda: next((v for v in self.values(topic, table) if v and fields.items() <= v.items()), None))

    def publish(self, topic, payload, retain=False):
        self.client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(5)

    def close(self):
        self.client.disconnect()
        self.client.loop_stop()


class BareClient:
    """Sends the packets that it is told to, and acknowledges nothing."""

    def __init__(self, port, client_id="", keep_session=False, level=4, properties=b""):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=15)
        self._file = self.socket.makefile("rb")
        flags = 0 if keep_session else 2
        self.send(0x10, _text("MQTT") + bytes([level, flags, 0, 0]) + properties + _text(client_id))
        self.answer = self.receive()

    def send(self, kind, body=b""):
        self.socket.sendall(bytes([kind, len(body)]) + body)

    def subscribe(self, topic, qos):
        self.send(0x82, b"\0\1" + _text(topic) + bytes([qos]))
        self.wait_for(b"", kind=0x90)

    def receive(self):
        """A packet's first byte and its body, or None once the broker has hung up."""
        try:
            if not (first := self._file.read(1)):
                return None
        except ConnectionResetError:
            return None
        length = shift = 0
        while True:
            (byte,) = self._file.read(1)
            length, shift = length + ((byte & 0x7F) << shift), shift + 7
            if byte < 0x80:
                return first[0], self._file.read(length)

    def wait_for(self, words, kind=0x30):
        """Whether such a packet came before the broker hung up."""
        return any(first & 0xF0 == kind and words in body for first, body in iter(self.receive, None))

    def close(self):
        self._file.close()
        self.socket.close()


def _text(text):
    return len(text).to_bytes(2) + text.encode()
