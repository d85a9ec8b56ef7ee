"""Changes a running table's relay, switches and scale, while the board is at rest."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from buzzboard.base import Refusal
from buzzboard.relay.service import Board
from buzzboard.relay_process import Mode
from buzzboard.scale.service import ScaleService
from buzzboard.scale.settings import ScaleSettings
from buzzboard.settings.layers import LoadedSettings
from buzzboard.settings.model import Settings


class Devices:
    def __init__(self, settings: LoadedSettings, board: Board, scale: ScaleService) -> None:
        self.settings: Settings = settings
        """The settings whose devices are in use."""
        self.trouble = settings.layers.trouble
        """Why the settings in use differ from the saved ones."""
        self.board, self.scale = board, scale
        self.on_change: Callable[[], None] = lambda: None
        self._changing = asyncio.Lock()

    def require_board_off(self) -> None:
        if self.board.on:
            raise Refusal("running", "The board is running. Stop it first.")

    async def use(self, settings: Settings) -> None:
        """Switch to the relay, the switches and the scale of these settings.

        Raises `Refusal`, and changes nothing, if the board runs or may be running, or if the new pins cannot be opened.
        A Pico or a scale that is not plugged in is accepted anyway, and the table's health says so.
        """

        async def change() -> None:
            async with self._board_locked(settings):
                await self._switch_to(settings)

        settings.scale.chosen_format()
        await asyncio.shield(change())  # Half a change would leave the table with no relay.

    @contextlib.asynccontextmanager
    async def released(self) -> AsyncIterator[None]:
        """Close the relay's and the scale's ports, and lock the board, during the block. Refused like `use`."""
        async with self._board_locked(settings := self.settings):
            no_devices = {"mode": Mode.MANUAL, "relay": None, "scale": ScaleSettings()}
            await self._switch_to(settings.model_copy(update=no_devices))
            try:
                yield
            finally:
                await self._switch_to(settings)

    @contextlib.asynccontextmanager
    async def _board_locked(self, settings: Settings) -> AsyncIterator[None]:
        async with self._changing:
            await self.board.relay.require_stopped(settings.wiring())
            with self.board.changing_to(settings.board):
                yield

    async def _switch_to(self, settings: Settings) -> None:
        await self.board.relay.use(settings.wiring(), settings.board.timing())
        self.scale.use(settings.scale, simulated=settings.simulates_scale)
        devices = {name: getattr(settings, name) for name in ("mode", "relay", "board", "scale")}
        self.settings = self.settings.model_copy(update=devices)
        self.on_change()
