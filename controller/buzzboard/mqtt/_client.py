"""aiomqtt's client, safe against a connection that breaks just as something is sent."""

from typing import TYPE_CHECKING, Any

import aiomqtt

if TYPE_CHECKING:
    import paho.mqtt.client as paho


class Client(aiomqtt.Client):
    def _on_socket_register_write(self, client: "paho.Client", userdata: Any, sock: Any) -> None:
        """aiomqtt notes the socket's number now and watches it later, when it may be closed, or another socket's.

        paho 2 deals with a failed write itself, and reports it as a disconnection.
        """

        def watch_if_open() -> None:
            if sock.fileno() >= 0:
                self._loop.add_writer(sock.fileno(), client.loop_write)

        self._loop.call_soon_threadsafe(watch_if_open)
