"""The scale at the table: its port, its live state, and each placing passed on as a measurement."""

import asyncio
import time
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from buzzboard.board import Mode
from buzzboard.common import Json, Model, Refusal, by_type, validate_tagged, write_json
from buzzboard.inspection import Measurement, Source
from buzzboard.scale import FORMATS, News, Pan, Port, Scale, SimulatedScale
from buzzboard.settings import Settings
from buzzboard.table._feed import Feed
from buzzboard.table._inspector import Inspector

HEAVIEST_FIGURE = 6
"""Times the limit. More than that is a finger or a calibration mass."""
MQTT_EVERY_S = 0.5


class Zero(Model):
    """Take the pan as empty."""

    action: Literal["zero"]


class Place(Model):
    """Put a figure on the simulated scale, or lift it with 0."""

    action: Literal["place"]
    grams: Annotated[float, Field(ge=0, le=200)]
    noise: StrictBool = False
    """Add a real load cell's noise."""


SCALE_ACTIONS: dict[str, type[Zero | Place]] = by_type([Zero, Place], "action")


class ScaleView(TypedDict):
    connected: bool
    simulated: bool
    state: str
    message: str
    grams: Decimal | None
    limit: Decimal
    format: str | None
    dropped: int


class Station:
    def __init__(self, settings: Settings, feed: Feed, inspector: Inspector) -> None:
        self._settings = settings.scale
        self._feed = feed
        self._inspector = inspector
        self._scale = Scale(inspector.rules.max_grams * HEAVIEST_FIGURE)
        self._simulated = SimulatedScale() if settings.mode is Mode.SIMULATED and not settings.scale.port else None
        self._format = FORMATS["buzzboard"] if self._simulated else settings.scale.chosen_format()
        self._name = "simulated" if self._simulated else f"{settings.scale.format} on {settings.scale.port}"
        self._published = ("", 0.0)
        loop = asyncio.get_running_loop()

        def tell(news: News, now: float) -> None:
            loop.call_soon_threadsafe(self._hear, news, now)

        url = self._simulated.url if self._simulated else settings.scale.port
        self._port = Port(url, self._format, tell) if url else None

    def open(self) -> None:
        self._post(time.monotonic())
        if self._port:
            self._port.open()

    def close(self) -> None:
        if self._port:
            self._port.close()
        if self._simulated:
            self._simulated.close()

    def act(self, data: Json) -> None:
        request = validate_tagged(SCALE_ACTIONS, data, "action")
        if isinstance(request, Place):
            if self._simulated is None:
                raise Refusal("not_simulated", "This table has no simulated scale.")
            self._simulated.put(request.grams, noisy=request.noise)
        elif self._port is None or not self._scale.connected:
            raise Refusal("no_scale", "No scale is connected.")
        elif self._format.zero:
            self._port.send(self._format.zero)
        elif not self._scale.weigher.rezero():
            raise Refusal("not_still", "The pan must be still to be zeroed.")

    def view(self, now: float) -> ScaleView:
        scale = self._scale
        state, message = scale.condition(now) if self._port else ("none", "No scale is set up. Weights can be typed.")
        grams = None if state in ("silent", "unreadable") else scale.weigher.grams
        return {
            "connected": scale.connected,
            "simulated": self._simulated is not None,
            "state": state,
            "message": message,
            "grams": None if grams is None else grams.quantize(Decimal("0.001")) + 0,
            "limit": self._inspector.rules.max_grams,
            "format": None if self._port is None else "buzzboard" if self._simulated else self._settings.format,
            "dropped": scale.last.dropped if scale.last else 0,
        }

    def _hear(self, news: News, now: float) -> None:
        # Line by line, since one bunch of lines can hold both a heavier load and its lifting.
        for piece in [[line] for line in news] if news and isinstance(news, list) else [news]:
            self._judge(piece, now)
        self._post(now)

    def _judge(self, news: News, now: float) -> None:
        before = self._scale.weigher.pan
        for placing in self._scale.hear(news, now):
            source = Source.SIMULATED if self._simulated else Source.SCALE
            uncertainty = max(self._settings.uncertainty_grams, placing.step)
            self._inspector.measured(
                Measurement(placing.grams, source, uncertainty, self._name, placing.calibration, placing.zero)
            )
        weigher = self._scale.weigher
        if weigher.pan is Pan.HEAVIER and before is not Pan.HEAVIER and weigher.grams is not None:
            self._inspector.grew_heavier(weigher.grams)

    def _post(self, now: float) -> None:
        view = self.view(now)
        payload, (state, when) = write_json(view), self._published
        self._feed.console.post("scale", payload)
        if view["state"] != state or now - when >= MQTT_EVERY_S:
            self._published = view["state"], now
            self._feed.retained.post("scale", payload)
