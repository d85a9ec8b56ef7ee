"""The flags, the config file and the Settings page's choices. It is light, because `relay-off` needs it."""

from buzzboard.settings._choices import Choices, RelayChoice, ScaleChoice, SwitchChoice, keep_choices
from buzzboard.settings._layers import Fixed, Layers, LoadedSettings, Source, load_settings
from buzzboard.settings._settings import (
    BoardSettings,
    MqttEngine,
    ScaleSettings,
    Settings,
    Switches,
    SwitchMode,
    relay_wiring,
)

__all__ = [
    "BoardSettings",
    "Choices",
    "Fixed",
    "Layers",
    "LoadedSettings",
    "MqttEngine",
    "RelayChoice",
    "ScaleChoice",
    "ScaleSettings",
    "Settings",
    "Source",
    "SwitchChoice",
    "SwitchMode",
    "Switches",
    "keep_choices",
    "load_settings",
    "relay_wiring",
]
