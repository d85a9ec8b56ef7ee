"""A table and a desk that differ in their protocol, on a real broker. The test plays the other side."""

import json

import pytest

from buzzboard.hall.protocol import PROTOCOL
from tests.rig.games import NEW_GAME
from tests.rig.hall import draw_games, finish_match, tournament
from tests.rig.tools import until
from tests.store.records import shapes


def test_the_rules_that_a_desk_sends_change_only_with_the_protocol():
    """A table refuses a key that it does not know. To add one, raise PROTOCOL and record the new shape."""
    assert shapes.protocol_shape() == shapes.recorded(f"protocol-{PROTOCOL}")


def desk_says(client, **fields):
    client.publish("buzzboard/table1/tournament", json.dumps({"running": None, **fields}), retain=True)


@pytest.mark.parametrize("other", [{}, {"protocol": PROTOCOL + 1}])
def test_a_table_holds_its_results_from_the_first_moment_until_the_desk_agrees(serve, mosquitto, subscribe, other):
    alone = serve("--manual")
    alone.play(NEW_GAME)
    finish_match(alone)
    game_id = alone.state["game"]["game_id"]
    alone.stop()
    heard = subscribe(mosquitto.port)
    desk_says(heard, **other)
    heard.wait("tournament", running=None)

    table = serve("--manual", "--broker", f"mqtt://127.0.0.1:{mosquitto.port}")
    heard.wait("status", online=True)
    table.play({"type": "put_away"})
    until(lambda: len(heard.values("health")) >= 4)
    assert heard.values("health")[-1]["protocol"] == PROTOCOL
    assert table.health("desk")["message"] == table.get("/api/join")["notice"]
    assert (heard.texts(f"results/{game_id}"), heard.texts("game"), heard.texts("events")) == ([], [], [])

    desk_says(heard, protocol=PROTOCOL)
    heard.wait(f"results/{game_id}", phase="final")
    heard.wait("events", type="game_put_away")
    assert table.health("desk") is None


def test_a_desk_names_what_must_be_upgraded_and_offers_nothing_to_a_table_that_cannot_read_it(
    serve, mosquitto, subscribe
):
    arena, tables = serve("--broker", f"mqtt://127.0.0.1:{mosquitto.port}", verb="arena"), subscribe(mosquitto.port)

    def table_says(table, **health):
        tables.publish(f"buzzboard/{table}/health", json.dumps({"journal_id": table, **health}), retain=True)
        tables.publish(f"buzzboard/{table}/status", '{"online": true}', retain=True)

    def upgrades():
        return arena.get("/api/tournament")["upgrades"]

    table_says("table1", protocol=PROTOCOL + 1)
    table_says("table2", protocol=PROTOCOL)
    table_says("table3")
    newer, older = until(lambda: len(upgrades()) == 2 and upgrades())
    assert ("on the desk:" in newer, "table1" in newer, "on table3 " in older) == (True, True, True)
    draw_games(arena, ["Ants", "Bears", "Comets", "Dukes", "Eagles", "Foxes"])
    assert {match["table"] for match in tournament(arena)["matches"]} == {"table2", "table3", None}

    table_says("table1", protocol=PROTOCOL)
    table_says("table3", protocol=PROTOCOL)
    until(lambda: upgrades() == [] and "table1" in {match["table"] for match in tournament(arena)["matches"]})
