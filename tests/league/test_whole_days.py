"""Random tournament days, with late teams, withdrawals, undos, outages and restarts."""

import contextlib
import random
from collections import Counter
from dataclasses import replace

import pytest

from buzzboard.base import Refusal
from buzzboard.league import storage
from buzzboard.league.rules import NO_MATCH, GameFact, Inspected, Stage, TablesFact, assignments, view
from buzzboard.league.storage import TournamentPlanner, merge_latest, record_facts
from buzzboard.sports import Side
from buzzboard.store.records import Recorder
from tests.rig.referee import RULESETS
from tests.rig.stores import OpenJournal

NAMES = [f"Team {number}" for number in range(10)]
MISHAPS = 120


def announced(state):
    waiting = (match for match in state.matches if match.table and not match.begun and not match.result)
    return {(state.match_id(match), match.teams): match.table for match in waiting}


class WholeDay:
    """The desk, and tables that play what they were last offered whether it can hear them or not."""

    def __init__(self, store, chance):
        self.store, self.chance = store, chance
        self.tables = [f"t{number}" for number in range(chance.randint(1, 3))]
        self.offers, self.on_table, self.retained, self.cut_off = {}, {}, {}, set()
        self.games, self.inspected = 0, [Inspected(name, "t0", 1, name, "passed") for name in NAMES]
        self.recorder = Recorder(TournamentPlanner(RULESETS), store.history)
        self.recorder.submit({"type": "new_tournament", "name": "Open"})
        self.do("add_teams", teams=[{"name": name} for name in NAMES[: chance.randint(2, 7)]])
        self.do("start_seeding", rounds=chance.randint(1, min(3, len(self.state.teams) - 1)))

    @property
    def state(self):
        return self.recorder.current.state

    def do(self, kind, **fields):
        before = self.state
        with contextlib.suppress(Refusal):
            self.recorder.submit({"type": kind, **fields})
        self.check_results_stay(before, kind, fields)
        if kind != "send" and not self.undid_a_sending(before):
            self.check_offers_stay(before)
        self.hear()

    def undid_a_sending(self, before):
        was = {match.key: match.sent_to for match in before.matches}
        return any(was.get(match.key) != match.sent_to for match in self.state.matches)

    def hear(self):
        before, online = self.state, TablesFact(tuple(it for it in self.tables if it not in self.cut_off))
        games = [fact for fact in self.retained.values() if fact.table not in self.cut_off]
        self.chance.shuffle(games)
        record_facts(self.recorder, [online, *self.inspected, *games])
        self.check_offers_stay(before)
        self.check_every_final_is_accounted_for(games)
        self.check_nobody_is_on_two_tables_unflagged()
        self.offers |= {table: assignments(self.state).get(table) for table in online.online}

    def check_results_stay(self, before, kind, fields):
        """Only a ruling on a match takes its played result away. An undo or a redo may leave it in dispute."""
        after = {match.game_id: match for match in self.state.matches}
        for match in before.matches:
            if match.result and match.result.how == "played" and match.key != fields.get("match"):
                if kind not in ("undo", "redo"):
                    assert after[match.game_id].result == match.result
                elif self.retained[f"game {match.game_id}"].match_id and match.game_id not in dict(self.state.voided):
                    assert match.game_id in after or self.is_reported(match.game_id)

    def is_reported(self, game_id):
        return any(report.game_id == game_id for match in self.state.matches for report in match.reports)

    def check_offers_stay(self, before):
        state = self.state
        taken = {*state.resting, *(match.table for match in state.matches if match.begun and not match.result)}
        was = announced(before)
        for match in state.matches:
            table = was.get((state.match_id(match), match.teams))
            if table and table not in taken and not (match.begun or match.result or match.held):
                assert match.table == table

    def check_every_final_is_accounted_for(self, games):
        state = self.state
        matches = {state.match_id(match): match for match in state.matches}
        for fact in games:
            if fact.winner and (match := matches.get(fact.match_id)) and match.game_id != fact.game_id:
                assert self.is_reported(fact.game_id)
        assert set(Counter(match.game_id for match in state.matches if match.game_id).values()) <= {1}
        seeding = [match for match in state.matches if match.stage is Stage.SEEDING]
        assert set(Counter(frozenset(match.teams) for match in seeding).values()) <= {1}
        scored = sum(match.result.home_score + match.result.away_score for match in seeding if match.result)
        assert sum(place.points_for for place in view(state)["standings"]) == scored

    def check_nobody_is_on_two_tables_unflagged(self):
        shown = view(self.state)
        live = [match for match in shown["matches"] if match["progress"] in ("offered", "playing")]
        places = Counter(team for match in live for team in (match["home"], match["away"]))
        assert {team for team in places if places[team] > 1} == {it["team"] for it in shown["double_booked"]}

    def publish(self, table, fact):
        self.on_table[table] = fact
        merge_latest(self.retained, [fact])

    def play(self, table, *, from_new_game=False):
        game, offer = self.on_table.get(table), self.offers.get(table)
        if game and not game.winner:
            winner, points = self.chance.choice(list(Side)), self.chance.randint(1, 60)
            scores = (points, 0) if winner is Side.HOME else (0, points)
            self.publish(table, replace(game, revision=game.revision + 1, winner=winner, scores=scores))
        elif offer:
            self.games += 1
            match_id, teams = NO_MATCH if from_new_game else offer["match_id"], (offer["home"], offer["away"])
            names = tuple(team["name"] for team in teams)
            self.publish(table, GameFact(match_id, table, f"g{self.games}", 1, names, (0, 0), None))
            self.offers[table] = None
        self.hear()

    def undo_at(self, table):
        if (game := self.on_table.get(table)) and game.winner:
            self.publish(table, replace(game, revision=game.revision + 1, winner=None))
        self.hear()

    def outage(self, table):
        self.cut_off ^= {table}
        self.hear()

    def restart(self):
        before, self.recorder = self.recorder.current, Recorder(TournamentPlanner(RULESETS), self.store.history)
        after = self.recorder.load().record
        assert (after.state, after.undo, after.redo) == (before.state, before.undo, before.redo)

    def draw_bracket(self):
        self.do("start_bracket", third_place=self.chance.random() < 0.5, double_elimination=self.chance.random() < 0.5)

    def mishap(self):
        pick, state = self.chance.choice, self.state
        table, team = pick(self.tables), pick([it.name for it in state.teams] or NAMES)
        match = pick([it.key for it in state.matches] or ["none"])
        pick(
            [
                *[lambda: self.play(table)] * 16,
                *[lambda: self.do("undo"), lambda: self.do("redo"), self.draw_bracket] * 2,
                lambda: self.play(table, from_new_game=True),
                lambda: self.undo_at(table),
                lambda: self.outage(table),
                self.restart,
                lambda: self.do("add_teams", teams=[{"name": pick(NAMES)}]),
                lambda: self.do(pick(["withdraw", "reinstate"]), team=team),
                lambda: self.do("rename_team", team=team, name=f"{team}x"),
                lambda: self.do("use_table", table=table, use=pick([True, True, False])),
                lambda: self.do("forfeit", match=match, side=pick(["home", "away", "both"])),
                lambda: self.do("result", match=match, home_score=70, away_score=3),
                lambda: self.do(pick(["void", "hold", "keep", "accept"]), match=match),
                lambda: self.do("send", match=match, table=table),
            ]
        )()

    def tidy_up(self):
        """The organizer answers what the desk asks, and draws whatever comes next."""
        for match in self.state.matches:
            is_abandoned = match.game_id not in {game.game_id for game in self.on_table.values()}
            if match.in_question:
                self.do(self.chance.choice(["keep", "void"]), match=match.key)
            elif match.dispute:
                self.do("accept" if match.dispute.result and not match.result else "keep", match=match.key)
            elif match.held and not (match.begun or match.result):
                self.do("send", match=match.key)
            elif match.begun and not match.result and is_abandoned:
                self.do("void", match=match.key)
        if self.state.stage is not Stage.BRACKET and len(view(self.state)["seeds"]) < 2:
            for name in sorted(self.state.withdrawn()):
                self.do("reinstate", team=name)
            self.do("add_teams", teams=[{"name": name} for name in NAMES[-2:]])
        self.do("start_seeding", rounds=1)
        self.draw_bracket()


@pytest.mark.parametrize("seed", range(12))
def test_a_whole_day_loses_nothing_and_can_always_end(seed, tmp_path, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(storage, "_shuffled", lambda names: chance.sample(names, len(names)))
    with OpenJournal(tmp_path) as store:
        day = WholeDay(store, chance)
        for _ in range(MISHAPS):
            day.mishap()
        day.cut_off.clear()
        for table in day.tables:
            day.do("use_table", table=table, use=True)
        for _ in range(200):
            if day.state.over and all(match.decided for match in day.state.matches):
                return
            day.tidy_up()
            for table in day.tables:
                day.play(table)
        pytest.fail(f"These never ended: {[match for match in day.state.matches if not match.decided]}")
