"""MQTT: a table's own broker, and a client that keeps its connection. It knows no sport."""

from buzzboard.mqtt._address import DEFAULT_PORT, MAX_RETAINED, ROOT, Address
from buzzboard.mqtt._link import Link, Locate
from buzzboard.mqtt._mosquitto import CAN_RUN_MOSQUITTO
from buzzboard.mqtt._mosquitto_files import password_line
from buzzboard.mqtt._own_broker import OwnBroker
from buzzboard.mqtt._publisher import Publisher

__all__ = [
    "CAN_RUN_MOSQUITTO",
    "DEFAULT_PORT",
    "MAX_RETAINED",
    "ROOT",
    "Address",
    "Link",
    "Locate",
    "OwnBroker",
    "Publisher",
    "password_line",
]
