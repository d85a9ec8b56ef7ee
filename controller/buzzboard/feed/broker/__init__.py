"""The broker that Buzzboard runs itself: Mosquitto if it is installed, or else the built-in amqtt."""

from buzzboard.feed.broker._config import BrokerConfig
from buzzboard.feed.broker._mosquitto import CAN_RUN_MOSQUITTO, mosquitto_files
from buzzboard.feed.broker._own_broker import OwnBroker

__all__ = ["CAN_RUN_MOSQUITTO", "BrokerConfig", "OwnBroker", "mosquitto_files"]
