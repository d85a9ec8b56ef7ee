"""The table's own broker, as its settings ask for it."""

from buzzboard.mqtt import OwnBroker
from buzzboard.settings import MqttEngine, Settings


def own_broker(settings: Settings, most_clients: int) -> OwnBroker:
    engine = settings.mqtt_engine
    return OwnBroker(
        most_clients, try_mosquitto=engine is not MqttEngine.AMQTT, allow_amqtt=engine is not MqttEngine.MOSQUITTO
    )
