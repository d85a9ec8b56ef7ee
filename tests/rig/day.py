"""A tournament desk on a real journal, with no service around it."""

from buzzboard.league.rules import GameFact, Inspected, TablesFact
from buzzboard.league.storage import TournamentPlanner, record_facts
from buzzboard.sports import Side
from buzzboard.store.records import Recorder
from tests.rig.referee import RULESETS


class Day:
    def __init__(self, store):
        self.store, self.recorder, self.facts = store, Recorder(TournamentPlanner(RULESETS), store.history), []
        self.do("new_tournament", name="Open").do("add_teams", teams=[{"name": name} for name in "ABCD"])
        self.hear(TablesFact(("t1", "t2")))

    @property
    def state(self):
        """As a restart would find it."""
        return self.store.history.open_record("tournament").state

    def do(self, kind, **fields):
        self.recorder.submit({"type": kind, **fields})
        return self

    def hear(self, *facts):
        self.facts += facts
        record_facts(self.recorder, list(facts))
        return self

    def match(self, key):
        return next(match for match in self.state.matches if match.key == key)

    def report(self, key, winner=Side.HOME, revision=9, game=""):
        match = self.match(key)
        scores = (7, 0) if winner is Side.HOME else (0, 7)
        return self.hear(
            GameFact(self.state.match_id(match), match.table or "t1", key + game, revision, match.teams, scores, winner)
        )

    def to_bracket(self, **options):
        self.hear(*(Inspected(name, "t1", 1, name.lower(), "passed") for name in "ABCD"))
        return self.do("start_seeding", rounds=0).do("set_seeds", teams=list("ABCD")).do("start_bracket", **options)
