"""A running table takes another relay, other switch settings and another scale."""

import asyncio
import contextlib
import time

import pytest

from buzzboard.base import Refusal
from buzzboard.relay.outputs.pico import GONE
from buzzboard.settings.layers import load_settings
from buzzboard.settings.model import Settings
from buzzboard.table import build_table
from tests.rig.games import KICKOFF
from tests.rig.intervals import SHORT
from tests.rig.pico_relay import Cable, PicoPins
from tests.rig.referee import refused

pytestmark = pytest.mark.slow


@contextlib.asynccontextmanager
async def table_in_this_process(folder, **flags):
    settings = load_settings(None, {"data": folder, "port": 0, "mqtt_port": 0, **flags})
    async with build_table(settings, time.monotonic, SHORT, print) as table:
        yield table


async def eventually(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


async def start_a_kickoff(table):
    for command in KICKOFF:
        await table.game.command(command)
    await table.game.board.act({"action": "start"})


async def test_the_game_and_a_paused_run_survive_a_change_that_a_running_board_refuses(tmp_path):
    async with table_in_this_process(tmp_path, mode="simulated") as table:
        await start_a_kickoff(table)
        with refused("running"):
            await table.devices.use(Settings(mode="manual"))
        assert table.monitor.state()["board"]["on"]
        await table.game.board.act({"action": "stop"})
        before = table.monitor.state()
        assert 0 < before["board"]["due"]["left_ms"] < before["board"]["due"]["total_ms"]

        changing = asyncio.create_task(table.devices.use(Settings(mode="manual", board={"run_cap_seconds": 0.2})))
        await eventually(lambda: table.monitor.state()["board"]["locked"])
        with refused("locked", "settings"):
            await table.game.board.act({"action": "start"})
        await changing
        after = table.monitor.state()
        assert (after["game"], after["board"]["due"]) == (before["game"], before["board"]["due"])
        assert (after["health"]["mode"], after["board"]["mode"], after["scale"]["state"]) == (
            "manual",
            "manual",
            "none",
        )
        await table.game.board.act({"action": "start"})
        assert table.game.board.relay.status.limit_ms == 200


async def test_pins_that_cannot_be_opened_change_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "no-such-factory")
    async with table_in_this_process(tmp_path, mode="simulated") as table:
        with refused("no_gpio"):
            await table.devices.use(Settings(mode="gpio", board={"run_cap_seconds": 1}))
        assert (table.devices.settings.mode, table.monitor.state()["scale"]["simulated"]) == ("simulated", True)
        await table.game.board.act({"action": "run", "seconds": 20})
        assert table.monitor.state()["board"]["on"]


async def test_a_pico_that_is_not_plugged_in_is_taken_and_can_be_left_again(tmp_path):
    async with table_in_this_process(tmp_path, mode="manual") as table:
        await table.devices.use(Settings(relay=str(tmp_path / "nothing")))
        relay = table.monitor.health()["parts"][0]
        assert (relay["ok"], table.monitor.state()["board"]["on"]) == (False, False)
        assert GONE in relay["message"]
        await table.devices.use(Settings(mode="manual"))
        assert table.monitor.health()["parts"][0]["ok"]


@pytest.mark.times_a_pin
async def test_a_pico_that_is_lost_in_mid_run_can_be_given_up_for_the_cord_switch(tmp_path, closing, pico):
    cable, pins = closing(Cable(pico)), PicoPins(pico)
    async with table_in_this_process(tmp_path / "data", relay=str(cable.port)) as table:
        await eventually(lambda: table.monitor.state()["board"]["ready"])
        await start_a_kickoff(table)
        await eventually(lambda: table.monitor.state()["board"]["left_ms"] < 3950)
        cable.pull()
        await eventually(lambda: table.monitor.state()["board"]["unconfirmed"])
        refusals = set()
        while table.devices.settings.mode != "manual":
            try:
                await table.devices.use(Settings(mode="manual"))
            except Refusal as refusal:
                refusals.add(refusal.code)
                await asyncio.sleep(0.01)
        board = table.monitor.state()["board"]
        assert (refusals, pins.on, board["on"], board["ready"]) == ({"may_be_running"}, False, False, True)
        assert "link" in board["interrupted"]
        assert 0 < board["due"]["left_ms"] < board["due"]["total_ms"]


async def test_a_scale_becomes_the_relay_too_and_is_calibrated_only_at_rest(tmp_path, pico):
    port = str(pico.port)
    async with table_in_this_process(tmp_path / "data", mode="manual") as table:
        with refused("no_scale"):
            await table.devices.scale.ask("ZERO")
        await table.devices.use(Settings(mode="manual", scale={"port": port}))
        await eventually(lambda: table.monitor.state()["scale"]["state"] == "ready")
        await table.devices.use(Settings(relay=port, scale={"port": port}))
        await eventually(
            lambda: table.monitor.state()["board"]["ready"] and table.monitor.state()["scale"]["state"] == "ready"
        )
        await table.game.board.act({"action": "run", "seconds": 20})
        with refused("running"):
            await table.devices.scale.ask("ZERO")
        await table.game.board.act({"action": "stop"})
        with refused("scale_refused", "hardly changed"):
            await table.devices.scale.ask("CAL", 50)
        pico.set(grams=25)
        await table.devices.scale.ask("CAL", 50)
        await eventually(lambda: abs(table.monitor.state()["scale"]["grams"] - 50) < 0.1)

        await table.devices.use(Settings(mode="manual", scale={"port": port}))
        pico.set(grams=0)
        await eventually(lambda: table.monitor.state()["scale"]["state"] == "ready")
