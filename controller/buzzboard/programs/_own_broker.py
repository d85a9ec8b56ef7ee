"""The table's own broker, as its settings ask for it."""

from buzzboard.mqtt import OwnBroker
from buzzboard.settings import MqttEngine, Settings
from buzzboard.system import USUAL_INTERVALS, Intervals


def own_broker(settings: Settings, most_clients: int, intervals: Intervals = USUAL_INTERVALS) -> OwnBroker:
    engine = settings.mqtt_engine
    return OwnBroker(
        most_clients,
        intervals,
        try_mosquitto=engine is not MqttEngine.AMQTT,
        allow_amqtt=engine is not MqttEngine.MOSQUITTO,
    )
