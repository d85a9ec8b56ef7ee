"""The tournament in the journal. Runs only on the journal's thread."""

import json
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from buzzboard.common._errors import Refusal
from buzzboard.common._messages import Json, adapter, plain, validate_tagged, write_json
from buzzboard.journal._journal import Change, Draft, Journal, Opening
from buzzboard.rulesets._ruleset import Rulesets
from buzzboard.rulesets._sports import DEFAULT_SPORT
from buzzboard.sport._protocol import Effect
from buzzboard.tournament._commands import COMMANDS, NewTournament, UndoDesk
from buzzboard.tournament._decide import decide
from buzzboard.tournament._facts import Fact, GameFact, TablesFact, hear, subject
from buzzboard.tournament._state import Inspected, Tournament

SHELF = "tournament"


@dataclass(frozen=True, slots=True)
class Kept:
    state: Tournament
    move: int
    revision: int
    """Counts the desk's commands only."""
    undo: str | None


def _shuffled(names: Sequence[str]) -> Sequence[str]:
    return secrets.SystemRandom().sample(names, len(names))


class Ledger:
    """The desk's commands are moves of the kind `result`; what is heard from the tables is an `aside`."""

    def __init__(self, rulesets: Rulesets) -> None:
        self._rulesets = rulesets
        self._kept: Kept | None = None

    def load(self, journal: Journal) -> Kept | None:
        for record in journal.records(SHELF, 1):
            entry = journal.entry(record.last_entry)
            self._kept = Kept(_state(entry.state), entry.id, entry.revision, json.loads(record.summary)["undo"])
        return self._kept

    def hear(self, journal: Journal, facts: list[Fact]) -> Kept | None:
        kept = self._kept
        if kept and (state := hear(kept.state, facts)) is not kept.state:
            self._commit(journal, replace(kept, state=state), {"facts": plain(facts)}, Effect.ASIDE)
        return self._kept

    def submit(self, journal: Journal, request: Json) -> Kept | None:
        if journal.is_resend(request):
            return self._kept
        command, kept = validate_tagged(COMMANDS, request), self._kept
        if kept and command.if_revision not in (None, kept.revision):
            raise Refusal("stale_revision", "The tournament has moved on since this was entered.")
        if isinstance(command, NewTournament):
            self._commit(journal, Kept(self._new(command), 0, 1, None), request, Effect.RESULT, request)
        elif kept is None:
            raise Refusal("no_tournament", "There is no tournament yet: start one first.")
        elif isinstance(command, UndoDesk):
            self._undo(journal, kept, request)
        else:
            state, label = decide(kept.state, command, _shuffled)
            self._commit(journal, Kept(state, kept.move, kept.revision + 1, label), request, Effect.RESULT, request)
        return self._kept

    def _new(self, command: NewTournament) -> Tournament:
        ruleset, last = self._rulesets.choose(command.ruleset), self._kept and self._kept.state
        rules = ruleset.model_dump(mode="json", include={"name", DEFAULT_SPORT})
        # A false start, with no game drawn, does not use up the day's inspections.
        used_up = last.inspections if last and last.matches and not command.keep_inspections else ()
        used = [it.inspection_id for it in used_up if it.status != "open"]
        return Tournament(
            secrets.token_hex(4), command.name, rules, old_inspections=(*(last.old_inspections if last else ()), *used)
        )

    def _undo(self, journal: Journal, kept: Kept, request: Json) -> None:
        """Go back to before the desk's last command, and hear again what the tables have said since."""
        move, heard = journal.entry(kept.move), list[Json]()
        while move.effect == Effect.ASIDE and (earlier := journal.before(move)):
            heard, move = json.loads(move.command)["facts"] + heard, earlier
        target = journal.before(move)
        if target is None:
            raise Refusal("nothing_to_undo", "There is nothing to undo.")
        facts = _latest(adapter(list[GameFact | Inspected | TablesFact]).validate_python(heard))
        state = hear(_state(target.state), facts)
        games = {match.game_id for match in state.matches}
        since = {fact.game_id for fact in facts if isinstance(fact, GameFact)}
        if lost := [match for match in kept.state.matches if match.game_id in since - games]:
            raise Refusal("in_play", f"{lost[0].home} v {lost[0].away} has begun since then, so that cannot be undone.")
        undo = target.label or None
        self._commit(
            journal, Kept(state, target.id, kept.revision + 1, undo), {"facts": plain(facts)}, Effect.ASIDE, request
        )

    def _commit(
        self, journal: Journal, after: Kept, command: Json, effect: Effect, request: Json | None = None
    ) -> None:
        """`after.move` is the move that this one follows. Its label is what an undo would take back."""
        summary = write_json({"name": after.state.name, "undo": after.undo})
        opening = None if after.move else Opening(SHELF, SHELF, "{}")
        change = Change(
            after.state.id, after.revision, command, write_json(after.state), summary, after.undo or "", effect,
            follows=after.move or None, opening=opening,
        )  # fmt: skip
        self._kept = replace(after, move=journal.append(Draft((), change, request)))


def _state(text: str) -> Tournament:
    state: Tournament = adapter(Tournament).validate_json(text)
    return state


def _latest(facts: list[Fact]) -> list[Fact]:
    return list({subject(fact): fact for fact in facts}.values())
