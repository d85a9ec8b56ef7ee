"""When a table takes its desk to be gone, on a clock that the test moves."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from buzzboard.base import MAX_MESSAGE_BYTES
from buzzboard.hall.desk_link import DeskLink
from buzzboard.hall.protocol import PROTOCOL
from buzzboard.rulesets.ruleset import built_in
from buzzboard.system.broadcaster import Broadcaster

TEAMS = {"home": {"name": "Ants"}, "away": {"name": "Bears"}}
OFFER = json.dumps({"match_id": "t-S1.1-1", **TEAMS}).encode()
FINAL = {"game_id": "g", "revision": 9, "match_id": "t-S1.1-1", "phase": "final", "winner": "home", **TEAMS}


def status(**fields):
    return json.dumps({"protocol": PROTOCOL, "running": None, "repeats_s": 3} | fields).encode()


class Rig:
    def __init__(self, notes=None, desk="hall"):
        self.now, self.notes = 0, {} if notes is None else notes
        store = SimpleNamespace(
            log=lambda commit: self.notes.update(commit.notes),
            submit=asyncio.to_thread,
            journal=SimpleNamespace(note_text=self.notes.get),
        )
        self.link = DeskLink(store, Broadcaster(), lambda: self.now)
        self.link.use_desk(desk)
        asyncio.run(self.link.open())

    def after(self, seconds, *, connected=True, in_hall=True):
        self.now += seconds
        self.link.check_reachable(failed=not connected, in_hall=in_hall)
        return self.link.view()


def test_a_desk_is_gone_once_it_misses_its_repeats_whatever_the_broker_retains():
    rig = Rig()
    rig.link.receive_status(status(), retained=False)
    assert not rig.after(8)["unreachable"]
    rig.link.receive_status(status(), retained=True)
    assert rig.after(2)["unreachable"]
    rig.link.receive_status(status(), retained=False)
    assert not rig.after(1)["unreachable"]


def test_a_broker_that_has_never_had_a_desk_raises_no_alarm():
    rig = Rig()
    assert rig.after(60, connected=False)["unreachable"]
    assert not rig.after(3600)["unreachable"]


def test_a_table_with_its_own_desk_has_no_hall_to_lose():
    assert not Rig().after(60, connected=False, in_hall=False)["unreachable"]


def test_only_a_receipt_for_the_latest_final_ends_its_wait():
    rig = Rig()
    rig.link.game_changed(FINAL)
    rig.link.receive_status(status(finals={"g": 7}), retained=False)
    assert rig.after(6)["results_waiting"] == 1
    rig.link.receive_status(status(finals={"g": 9}), retained=False)
    restarted = Rig(rig.notes)
    restarted.link.game_changed(FINAL)
    assert (rig.after(1)["results_waiting"], restarted.after(1)["results_waiting"]) == (0, 0)


def test_a_saved_offer_belongs_to_its_hall_and_goes_once_the_desk_no_longer_names_it():
    rig = Rig()
    rig.link.receive_offer(OFFER)
    assert Rig(rig.notes, desk="home").link.offer is None
    restarted = Rig(rig.notes).link
    restarted.receive_status(status(offer="t-S1.1-1"), retained=True)
    assert restarted.offer == rig.link.offer is not None
    restarted.receive_status(status(), retained=False)
    assert restarted.offer is None


def test_a_saved_offer_outlasts_a_restart_though_its_defaults_make_it_larger_than_a_message():
    offer = json.loads(OFFER) | {"rules": {"name": ""}}
    offer["rules"]["name"] = "x" * (MAX_MESSAGE_BYTES - len(json.dumps(offer)))
    rig = Rig()
    rig.link.receive_offer(json.dumps(offer).encode())
    assert Rig(rig.notes).link.offer == rig.link.offer is not None


@pytest.mark.parametrize(
    ("message", "older"),
    [({"running": None}, "the desk"), ({"protocol": PROTOCOL + 1, "running": "of a new shape"}, "this table")],
)
def test_a_desk_with_another_protocol_is_named_and_its_offers_wait_until_the_two_agree(message, older):
    rig = Rig()
    rig.link.receive_offer(OFFER)
    rig.link.receive_status(json.dumps(message).encode(), retained=False)
    restarted = Rig(rig.notes).link
    assert (restarted.needs_upgrade, restarted.offer) == (True, None)
    assert f"on {older}:" in restarted.upgrade_notice
    restarted.receive_status(status(offer="t-S1.1-1"), retained=False)
    assert (restarted.needs_upgrade, restarted.offer.match_id) == (False, "t-S1.1-1")
    assert restarted.upgrade_notice is None


def test_a_final_from_new_game_waits_too_while_a_tournament_is_on():
    rig, friendly = Rig(), FINAL | {"match_id": None, "sport": "football"}
    rig.link.receive_status(status(), retained=False)
    rig.link.game_changed(friendly)
    assert rig.after(1)["results_waiting"] == 0
    limits = built_in().inspection.model_dump(mode="json")
    rig.link.receive_status(status(running={"name": "Cup", "ruleset": "Cup", "limits": limits}), retained=False)
    rig.link.game_changed(friendly)
    assert rig.after(60, connected=False)["results_waiting"] == 1


def test_an_offer_does_not_follow_a_table_to_another_hall():
    rig = Rig()
    rig.link.receive_offer(OFFER)
    rig.link.use_desk("another")
    assert rig.link.offer is None
