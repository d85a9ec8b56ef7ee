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
    async with build_table(settings, time.monotonic, SHORT, print) as program:
        yield program.table


async def eventually(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


async def start_a_kickoff(table):
    for command in KICKOFF:
        await table.live.command(command)
    await table.live.board.act({"action": "start"})


async def test_the_game_and_a_paused_run_survive_a_change_that_a_running_board_refuses(tmp_path):
    async with table_in_this_process(tmp_path, mode="simulated") as table:
        await start_a_kickoff(table)
        with refused("running"):
            await table.use_devices(Settings(mode="manual"))
        assert table.state()["board"]["on"]
        await table.live.board.act({"action": "stop"})
        before = table.state()
        assert 0 < before["board"]["due"]["left_ms"] < before["board"]["due"]["total_ms"]

        changing = asyncio.create_task(table.use_devices(Settings(mode="manual", board={"run_cap_seconds": 0.2})))
        await eventually(lambda: table.state()["board"]["locked"])
        with refused("locked", "settings"):
            await table.live.board.act({"action": "start"})
        await changing
        after = table.state()
        assert (after["game"], after["board"]["due"]) == (before["game"], before["board"]["due"])
        assert (after["health"]["mode"], after["board"]["mode"], after["scale"]["state"]) == (
            "manual",
            "manual",
            "none",
        )
        await table.live.board.act({"action": "start"})
        assert table.live.board.relay.status.limit_ms == 200


async def test_pins_that_cannot_be_opened_change_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "no-such-factory")
    async with table_in_this_process(tmp_path, mode="simulated") as table:
        with refused("no_gpio"):
            await table.use_devices(Settings(mode="gpio", board={"run_cap_seconds": 1}))
        assert (table.settings.mode, table.state()["scale"]["simulated"]) == ("simulated", True)
        await table.live.board.act({"action": "run", "seconds": 20})
        assert table.state()["board"]["on"]


async def test_a_pico_that_is_not_plugged_in_is_taken_and_can_be_left_again(tmp_path):
    async with table_in_this_process(tmp_path, mode="manual") as table:
        await table.use_devices(Settings(relay=str(tmp_path / "nothing")))
        relay = table.health()["parts"][0]
        assert (relay["ok"], table.state()["board"]["on"]) == (False, False)
        assert GONE in relay["message"]
        await table.use_devices(Settings(mode="manual"))
        assert table.health()["parts"][0]["ok"]


@pytest.mark.times_a_pin
async def test_a_pico_that_is_lost_in_mid_run_can_be_given_up_for_the_cord_switch(tmp_path, closing, pico):
    cable, pins = closing(Cable(pico)), PicoPins(pico)
    async with table_in_this_process(tmp_path / "data", relay=str(cable.port)) as table:
        await eventually(lambda: table.state()["board"]["ready"])
        await start_a_kickoff(table)
        await eventually(lambda: table.state()["board"]["left_ms"] < 3950)
        cable.pull()
        await eventually(lambda: table.state()["board"]["unconfirmed"])
        refusals = set()
        while table.settings.mode != "manual":
            try:
                await table.use_devices(Settings(mode="manual"))
            except Refusal as refusal:
                refusals.add(refusal.code)
                await asyncio.sleep(0.01)
        board = table.state()["board"]
        assert (refusals, pins.on, board["on"], board["ready"]) == ({"may_be_running"}, False, False, True)
        assert "link" in board["interrupted"]
        assert 0 < board["due"]["left_ms"] < board["due"]["total_ms"]


async def test_a_scale_becomes_the_relay_too_and_is_calibrated_only_at_rest(tmp_path, pico):
    port = str(pico.port)
    async with table_in_this_process(tmp_path / "data", mode="manual") as table:
        with refused("no_scale"):
            await table.station.ask("ZERO")
        await table.use_devices(Settings(mode="manual", scale={"port": port}))
        await eventually(lambda: table.state()["scale"]["state"] == "ready")
        await table.use_devices(Settings(relay=port, scale={"port": port}))
        await eventually(lambda: table.state()["board"]["ready"] and table.state()["scale"]["state"] == "ready")
        await table.live.board.act({"action": "run", "seconds": 20})
        with refused("running"):
            await table.station.ask("ZERO")
        await table.live.board.act({"action": "stop"})
        with refused("scale_refused", "hardly changed"):
            await table.station.ask("CAL", 50)
        pico.set(grams=25)
        await table.station.ask("CAL", 50)
        await eventually(lambda: abs(table.state()["scale"]["grams"] - 50) < 0.1)

        await table.use_devices(Settings(mode="manual", scale={"port": port}))
        pico.set(grams=0)
        await eventually(lambda: table.state()["scale"]["state"] == "ready")
