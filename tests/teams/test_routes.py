import json

import pytest

from buzzboard.base import BuzzboardError
from buzzboard.teams.rules import read_team_file
from tests.rig.games import NEW_GAME
from tests.rig.hall import pass_inspection
from tests.rig.pictures import png

ROWS = [{"number": 1, "cells": {"number": "7", "position": "QB", "name": "Ace", "base": "boat"}}]
BEARS = {"type": "save_team", "name": "Bears", "colour": "#0b2a6b", "short_name": "CHI", "coach": "Pat", "rows": ROWS}


def save(table, **fields):
    return table.post("/api/teams", {"type": "save_team", **fields})["teams"]


def numbers_in_a_game(table, name="Bears"):
    table.play(NEW_GAME | {"home": {"name": name}})
    return [member["number"] for member in table.get("/api/next")["guide"]["rosters"]["home"]]


def fail_inspection(table, team):
    table.post("/api/inspection", {"type": "open", "team": team, "rows": [{"number": 1, "cells": {"number": "9"}}]})
    table.post("/api/inspection", {"type": "finish"})


@pytest.mark.process
def test_a_game_takes_what_it_does_not_give_itself_even_after_a_restart(table):
    table.post("/api/teams", BEARS)
    save(table, name="BEARS", coach=None)
    table.kill()
    (listed,) = table.start().get("/api/teams")["teams"]
    assert (listed["name"], listed["coach"], listed["colour"], listed["revision"]) == ("BEARS", None, "#0b2a6b", 2)
    home = table.play(NEW_GAME | {"home": {"name": "bears", "colour": "#ffffff"}})["home"]
    assert (home["name"], home["colour"], home["short_name"]) == ("bears", "#ffffff", "CHI")
    assert numbers_in_a_game(table) == ["7"]


def test_the_roster_is_the_later_of_the_saved_and_the_inspected_and_never_a_failed_one(table):
    table.post("/api/teams", BEARS)
    fail_inspection(table, "Bears")
    assert numbers_in_a_game(table) == []
    pass_inspection(table, "Bears")
    save(table, name="Bears", colour="#000000")
    assert numbers_in_a_game(table) == ["12"]
    save(table, name="Bears", rows=ROWS)
    assert numbers_in_a_game(table) == ["7"]

    fail_inspection(table, "Lions")
    assert (numbers_in_a_game(table, "Lions"), len(table.get("/api/team?name=Lions")["rows"])) == ([], 1)
    save(table, name="Lions", colour="#000000")
    assert numbers_in_a_game(table, "Lions") == []


def test_an_inspected_team_is_listed_and_keeps_its_weights_when_it_is_renamed(table):
    pass_inspection(table, "Baers")
    pass_inspection(table, "Baers")
    assert [(team["name"], team["revision"]) for team in table.get("/api/teams")["teams"]] == [("Baers", 0)]
    assert [team["name"] for team in save(table, name="Bears", was="Baers")] == ["Bears"]
    assert [weight["grams"] for weight in table.get("/api/team?name=bears")["weights"]["12"]] == ["3.00", "3.00"]
    assert table.post("/api/teams", {"type": "remove_team", "name": "Bears"})["teams"] == []
    assert numbers_in_a_game(table) == []
    assert [(team["name"], team["roster"]) for team in save(table, name="Bears", if_revision=0)] == [("Bears", [])]


def test_a_second_device_and_a_taken_name_are_refused(table):
    table.post("/api/teams", BEARS | {"if_revision": 0})
    save(table, name="Lions", if_revision=0)
    table.post("/api/teams", BEARS | {"if_revision": 1})
    for command, refusal in (
        (BEARS | {"if_revision": 1}, (409, "stale_revision")),
        (BEARS | {"if_revision": 0}, (409, "stale_revision")),
        (BEARS | {"was": "Lions"}, (409, "name_taken")),
        (BEARS | {"name": "Rams", "was": "Nobody"}, (404, "not_found")),
        ({"type": "remove_team", "name": "Nobody"}, (404, "not_found")),
        (BEARS | {"short_name": "Far too long a name"}, (400, "malformed")),
    ):
        assert table.refused("/api/teams", command) == refusal


def test_a_team_travels_to_another_table_as_one_file(table, serve, tmp_path):
    table.post("/api/teams", BEARS | {"logo": table.post("/api/logos", png(8, 8))["logo"]})
    file = json.dumps(table.get("/api/team/export?name=Bears"), indent=2).replace("\n", "\r\n").encode("utf-16")
    other = serve("--manual", folder=tmp_path / "other")
    save(other, **other.post("/api/team/read", file)["team"])
    there = other.get("/api/team?name=Bears")
    assert (there, other.get(f"/api/logos/{there['logo']}")) == (table.get("/api/team?name=Bears"), png(8, 8))


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (b"number,position\n7,QB", "not a team's file"),
        (b"Bears\nLions", "Desk"),
        (b"12 QB Al", "New team"),
        (b'{"game": {}}', "not a team's file"),
        (b'{"exported_by": {"buzzboard": "9", "format": 9}, "team": {"name": "A"}}', "Upgrade"),
        (b'{"exported_by": {"buzzboard": "1", "format": 1}, "team": {"name": "A"}, "logo_base64": "?"}', "damaged"),
    ],
)
def test_a_file_that_is_no_teams_is_refused_with_its_cause(file, words):
    with pytest.raises(BuzzboardError) as refusal:
        read_team_file(file)
    assert words in refusal.value.plain
