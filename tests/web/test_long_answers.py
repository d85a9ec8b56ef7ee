"""An answer that is sent in pieces arrives whole, and a view is built once however many read it."""

import asyncio
import json
from unittest import mock

import aiohttp
import pytest

from buzzboard.base import write_json, write_long_json
from buzzboard.league import service
from buzzboard.web.live import CHUNK_BYTES
from tests.rig.hall import desk, tournament
from tests.rig.tools import until


@pytest.mark.parametrize("length", [0, 50, 51, 100, 101])
def test_json_in_pieces_is_the_same_text(length):
    value = {'é"': {"rows": [{"n": number} for number in range(length)], "none": {}}, "pair": (1, None)}
    assert write_long_json(value) == write_json(value)


def test_a_number_as_a_key_is_quoted_in_pieces_too():
    value = {7: list(range(51))}
    assert write_long_json(value) == write_json(value)


async def next_view(socket):
    async for message in socket:
        for item in json.loads(message.data):
            if item["topic"] == "tournament":
                return item["data"]
    return None


async def read_all_ways(table, count):
    async with aiohttp.ClientSession(table.url) as session:
        sockets = [await session.ws_connect("/live/hall") for _ in range(count)]
        views = await asyncio.gather(*map(next_view, sockets))
        await asyncio.gather(*(socket.close() for socket in sockets))
        return views + [await (await session.get("/api/tournament")).json() for _ in range(count)]


def test_sockets_and_requests_are_all_sent_one_build_of_a_long_view(table):
    desk(table, "new_tournament", name="League", format="season")
    desk(table, "add_teams", teams=[{"name": f"{'東' * 60} {number}"} for number in range(24)])
    desk(table, "start_seeding", rounds=23)
    until(lambda: any(match["table"] for match in tournament(table)["matches"]))
    with mock.patch.object(service, "view", wraps=service.view) as builds:
        answer = table.post("/api/tournament", {"type": "rename", "name": "Renamed"})
        views = asyncio.run(read_all_ways(table, 10))
    assert len(json.dumps(answer, ensure_ascii=False).encode()) > 4 * CHUNK_BYTES
    assert (views, builds.call_count) == ([answer] * 20, 1)
