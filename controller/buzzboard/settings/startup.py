"""Opens the relay and the broker that the settings ask for, as a table starts."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from buzzboard.base import Unavailable
from buzzboard.feed.broker import OwnBroker
from buzzboard.relay.supervisor import Relay
from buzzboard.relay_process import PinFault
from buzzboard.settings.choices import Choices, RelayChoice
from buzzboard.settings.layers import LoadedSettings
from buzzboard.settings.model import MqttEngine, Settings
from buzzboard.store.journal import DataFolder
from buzzboard.system.intervals import USUAL_INTERVALS, Intervals

NO_GPIO = """\
The relay's pins cannot be opened: {fault}
  To try Buzzboard with no hardware:     buzzboard serve --simulate
  To play with the board's cord switch:  buzzboard serve --manual
  To switch the board with a Pico:       buzzboard serve --relay PORT"""


def _relay(settings: Settings, intervals: Intervals) -> Relay:
    return Relay(settings.wiring(), settings.board.timing(), intervals)


def _may_fall_back_to_manual(settings: LoadedSettings) -> bool:
    """True if the saved choices, or their loss, selected the pins. The user needs the Settings page to fix that."""
    layers = settings.layers
    if layers.fixed_value("mode"):
        return False
    return layers.trouble is not None or layers.with_choices(Choices()).mode is not settings.mode


def _in_manual_mode(settings: LoadedSettings, fault: PinFault) -> LoadedSettings:
    layers = settings.layers
    plain = "The relay's pins cannot be used, so the board is on its cord switch. Choose a relay again in Settings."
    trouble = layers.trouble or Unavailable("no_gpio", f"The relay's pins cannot be opened: {fault}", plain=plain)
    choices = layers.choices.model_copy(update={"relay": RelayChoice(mode="manual")})
    return replace(layers, trouble=trouble).with_choices(choices)


@contextlib.asynccontextmanager
async def folder_and_relay(
    settings: LoadedSettings, intervals: Intervals
) -> AsyncIterator[tuple[DataFolder, Relay, LoadedSettings]]:
    """Lock the data folder and open the relay.

    An earlier table may have left the pin on, so it is driven off even if the folder fails, unless a table is running.
    """
    relay = _relay(settings, intervals)
    with contextlib.ExitStack() as stack:
        try:
            folder = stack.enter_context(contextlib.closing(DataFolder(settings.folder)))
        except Unavailable as error:
            if error.code != "data_in_use":
                with contextlib.suppress(PinFault):
                    await relay.open()
                    await relay.close()
            raise
        try:
            await relay.open(wait_for_pico=True)
        except PinFault as fault:
            if not _may_fall_back_to_manual(settings):
                raise Unavailable("no_gpio", NO_GPIO.format(fault=fault)) from None
            settings = _in_manual_mode(settings, fault)
            relay = _relay(settings, intervals)
            await relay.open()
        try:
            yield folder, relay, settings
        finally:
            await relay.close()


def own_broker(settings: Settings, most_clients: int, intervals: Intervals = USUAL_INTERVALS) -> OwnBroker:
    engine = settings.mqtt_engine
    return OwnBroker(
        most_clients,
        intervals,
        try_mosquitto=engine is not MqttEngine.AMQTT,
        allow_amqtt=engine is not MqttEngine.MOSQUITTO,
    )
