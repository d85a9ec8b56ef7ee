"""Real tables join a real arena by its address, on loopback."""

import json
import signal

import pytest

from buzzboard.hall.joining import Key
from tests.rig.games import SCRIMMAGE, run
from tests.rig.hall import desk, finish_match, pass_inspection, start_match, tournament
from tests.rig.joining import ask, decide, join, online, standing, start_arena
from tests.rig.mqtt import forbidden_mosquitto
from tests.rig.ports import free_port
from tests.rig.tools import cli, until


@pytest.fixture
def arena(serve, tmp_path):
    return start_arena(serve, tmp_path / "arena")


@pytest.fixture
def new_table(serve, tmp_path):
    return lambda name, *flags: serve("--manual", *flags, folder=tmp_path / name)


def key_of(table):
    return Key(json.loads((table.folder / "hall.json").read_text())["key"])


@pytest.mark.process
def test_two_tables_ask_at_once_and_one_changes_its_id_in_mid_game(arena, new_table, subscribe):
    first, second = new_table("a"), new_table("b")
    second.play(*SCRIMMAGE)
    relay = second.relay()
    handles = [ask(table, arena) for table in (first, second)]
    second.post("/api/join", {"address": arena.url})
    assert (len(arena.get("/api/hall")["waiting"]), online(arena)) == (2, [])
    for handle in (*handles, *handles):
        decide(arena, "approve", handle)
    until(lambda: online(arena) == ["table1", "table2"])

    own, hall = subscribe(second.mqtt_port), subscribe(arena.mqtt_port)
    second.play(run(100))
    for heard in (own, hall):
        assert heard.wait("events", "table2", type="touchdown")["table"] == "table2"
    assert (own.texts("game"), own.values("status")) == ([], [{"online": False}])
    assert [it["table"] for it in second.get("/api/tables")["tables"]] == ["table2"]
    assert (second.state["table"], second.get("/api/about")["table"], second.relay()) == ("table2", "table2", relay)
    assert second.refused("/api/tournament", {"type": "new_tournament", "name": "Mine"}) == (404, "not_found")
    assert second.request("GET", "/desk")[0] == 404

    key = key_of(second)
    shown = json.dumps([arena.get("/api/hall"), second.get("/api/join"), second.state, hall.messages])
    shown += arena.output + second.output
    assert [secret for secret in (key.secret, key.password, key.card_token) if secret in shown] == []
    assert (second.folder / "hall.json").stat().st_mode & 0o077 == 0

    second.kill()
    hall.wait("status", "table2", online=False)
    assert second.start().state["table"] == "table2"
    until(lambda: online(arena) == ["table1", "table2"])

    second.post("/api/join/leave")
    until(lambda: len(arena.get("/api/hall")["tables"]) == 1 and online(second) == ["table1"])
    assert desk(second, "new_tournament", name="Mine")["name"] == "Mine"


@pytest.mark.process
def test_a_result_outlasts_the_arena_and_then_its_broker(arena, new_table):
    join(table := new_table("a"), arena)
    desk(arena, "new_tournament", name="Open")
    desk(arena, "add_teams", teams=[{"name": "Bears"}, {"name": "Lions"}])
    until(lambda: table.get("/api/inspection")["tournament"])
    for team in ("Bears", "Lions"):
        pass_inspection(table, team)
    desk(arena, "start_seeding", rounds=1)
    start_match(table)
    arena.kill()
    standing(table, stage="joined", connected=False)
    finish_match(table)
    arena.start()
    until(lambda: tournament(arena)["matches"][0]["result"])
    (broker,) = arena.brokers()
    broker.send_signal(signal.SIGKILL)
    standing(table, connected=False)
    standing(table, connected=True)


def test_a_login_writes_only_its_own_topics_and_ends_on_removal(arena, new_table, subscribe):
    staying, going = new_table("a"), new_table("b")
    heard = subscribe(arena.mqtt_port)
    assert subscribe(arena.mqtt_port, login=("table1", "unapproved")).refusal
    join(staying, arena)
    handle, key = join(going, arena), key_of(going)
    card = {"Authorization": f"Bearer {key.card_token}"}
    assert going.request("POST", "/api/pair/check", {}, card)[0] == 200
    client = subscribe(arena.mqtt_port, login=("table2", key.password))
    heard.publish("buzzboard/table1/note", "anonymous")
    for table in ("table1", "table2"):
        client.publish(f"buzzboard/{table}/note", "hello")
    until(lambda: heard.texts("note", "table2"))
    assert heard.texts("note") == []

    for _ in range(2):
        assert [it["table"] for it in decide(arena, "remove", handle)["tables"]] == ["table1"]
    assert "removed" in standing(going, stage="alone", table="table1")["notice"]
    assert subscribe(arena.mqtt_port, login=("table2", key.password)).refusal
    assert going.request("POST", "/api/pair/check", {}, card)[0] == 401
    assert [it["table"] for it in arena.get("/api/tables")["tables"]] == ["table1"]
    assert heard.values("status") == [{"online": True}], "the other table was never dropped"
    join(going, arena)
    until(lambda: online(arena) == ["table1", "table2"])


def test_requests_that_come_to_nothing(arena, new_table):
    table = new_table("a")
    handle = ask(table, arena)
    assert arena.request("POST", "/api/hall", {"type": "approve", "handle": handle}, {})[0] == 401
    decide(arena, "refuse", handle)
    assert "turned" in standing(table, stage="alone")["notice"]
    assert arena.refused("/api/hall", {"type": "approve", "handle": handle}) == (409, "no_request")
    ask(table, arena)
    table.post("/api/join/leave")
    assert (standing(table, stage="alone")["notice"], arena.get("/api/hall")["waiting"]) == (None, [])
    ask(table, arena)
    arena.stop()
    arena.start()
    assert "lapsed" in standing(table, stage="alone")["notice"]
    for address, words in ((table.url, "not a hall"), (f"127.0.0.1:{free_port()}", "No hall")):
        table.post("/api/join", {"address": address})
        assert words in standing(table, stage="alone")["notice"]
    for address in ("", "a b", "127.0.0.1:99999", "x" * 301):
        assert table.refused("/api/join", {"address": address}) == (400, "malformed")


def test_settings_come_first(arena, new_table, mosquitto):
    join(table := new_table("a", "--table", "north"), arena)
    assert table.state["table"] == "north"
    (twin := new_table("b", "--table", "north")).post("/api/join", {"address": arena.url})
    assert "north" in standing(twin, stage="alone")["notice"]
    table.stop()
    fed = new_table("a", "--broker", mosquitto.url)
    assert standing(fed, stage="fixed")["table"] == "table1"
    assert fed.refused("/api/join", {"address": arena.url}) == (409, "fixed_broker")


def test_a_hall_answers_only_a_call_that_was_meant_for_its_address(arena):
    key = Key.new()
    arena.post("/api/hall/ask", {"key": key.secret, "name": "pi"})
    call = key.check_in("127.0.0.1", 8080, leaving=False)
    assert arena.post("/api/hall/check-in", call.model_dump())["standing"] == "waiting"
    passed_on = key.check_in("127.0.0.2", 8080, leaving=False)
    assert arena.refused("/api/hall/check-in", passed_on.model_dump()) == (409, "unknown_table")


def test_it_says_what_to_do_when_mosquitto_is_refused_its_files(tmp_path):
    flags = "--run-broker", "--data", tmp_path / "data", "--port", 0, "--mqtt-port", 0
    done = cli("arena", *flags, env=forbidden_mosquitto(tmp_path))
    assert (done.returncode, "apparmor_parser -r" in done.stderr) == (1, True)
    assert cli("arena", *flags, "--broker", "mqtt://127.0.0.1").returncode == 2


@pytest.mark.parametrize(("port", "status"), [(18080, 0), (65535, 0), (65536, 2), (0, 2)])
def test_the_port_of_an_arena_url(tmp_path, port, status):
    done = cli("hall", tmp_path, "--tables", 1, "--address", "127.0.0.1", "--arena-url", f"http://127.0.0.1:{port}")
    assert (done.returncode, f":{port}/desk" in done.stdout) == (status, status == 0)
