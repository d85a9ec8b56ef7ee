"""The config file and the flags. It is light, because `relay-off` needs it."""

from buzzboard.settings._settings import BoardSettings, MqttEngine, Settings, Switches, load_settings, relay_wiring

__all__ = ["BoardSettings", "MqttEngine", "Settings", "Switches", "load_settings", "relay_wiring"]
