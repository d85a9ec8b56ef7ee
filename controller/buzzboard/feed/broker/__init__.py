"""MQTT: a table's own broker, and a client that keeps its connection. It knows no sport."""

from buzzboard.feed.broker._mosquitto import CAN_RUN_MOSQUITTO
from buzzboard.feed.broker._mosquitto_files import password_line
from buzzboard.feed.broker._own_broker import OwnBroker

__all__ = ["CAN_RUN_MOSQUITTO", "OwnBroker", "password_line"]
