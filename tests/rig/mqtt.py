"""A real Mosquitto, and a client that notes all that it hears."""

import json
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import paho.mqtt.client as paho

from tests.rig.tools import accepts, free_port, program, until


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
    def __init__(self, port, topic="buzzboard/#", login=None, lasting_id="", will=None):
        self.messages = []
        """Each is the topic, the payload, and the monotonic time of its arrival."""
        self.refusal = None
        self.client = paho.Client(paho.CallbackAPIVersion.VERSION2, lasting_id, clean_session=not lasting_id)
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
        self.client.connect("127.0.0.1", port)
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
