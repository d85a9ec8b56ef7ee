"""MQTT: the embedded broker, and a client that keeps its connection. It knows no sport."""

from buzzboard.mqtt._address import DEFAULT_PORT, MAX_RETAINED, ROOT, Address
from buzzboard.mqtt._broker import embedded_broker
from buzzboard.mqtt._link import Link
from buzzboard.mqtt._publisher import Publisher

__all__ = ["DEFAULT_PORT", "MAX_RETAINED", "ROOT", "Address", "Link", "Publisher", "embedded_broker"]
