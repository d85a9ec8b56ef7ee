"""Takes a command to the rules and its outcome to the journal. What takes the journal runs on its thread."""

import json
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from buzzboard.common._errors import BuzzboardError, NotFound, Refusal
from buzzboard.common._messages import Json, plain, validate, write_json
from buzzboard.journal._journal import Change, Draft, Journal, Opening
from buzzboard.rulesets._replay import refuse_without_game
from buzzboard.rulesets._ruleset import Rulesets
from buzzboard.rulesets._starting import start_game
from buzzboard.sport._commands import DELIVERY_FIELDS, PutAway, Reopen, Undo
from buzzboard.sport._game import NO_GAME, Game, check_current, rewind
from buzzboard.sport._protocol import Dice, Effect, Event, Sheet
from buzzboard.table import _games
from buzzboard.table._events import TableNotice, Undone

CURRENT = "current_game"
Prepare = Callable[[Journal, Json], Json]


@dataclass(frozen=True, slots=True)
class Standing:
    """The game as committed."""

    game: Game | None = None
    view: Json | None = None
    """With `seq`, that of the last event of its last command."""
    move: int = 0
    undo: str | None = None
    """What an undo would take back."""
    was_final: bool = False
    box_score: Sequence[Sheet] | None = None
    effect: Effect | None = Effect.RESULT
    """Of the command that led here. A resend has none."""


def _dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Keeper:
    def __init__(self, rulesets: Rulesets, prepare: Prepare = lambda _, request: request, dice: Dice = _dice) -> None:
        """`prepare` may add to a `new_game`."""
        self._rulesets = rulesets
        self._prepare = prepare
        self._dice = dice
        self._now = Standing()

    def load(self, journal: Journal) -> Standing:
        game_id = journal.note(CURRENT)
        self._now = self._stored(journal, game_id) if game_id else Standing()
        return self._now

    def submit(self, journal: Journal, request: Json) -> Standing:
        if journal.is_resend(request):
            return replace(self._now, effect=None)
        match request.get("type"):
            case "new_game":
                self._now = self._start(journal, request)
            case "reopen":
                self._now = self._reopen(journal, request)
            case "put_away":
                self._now = self._put_away(journal, request)
            case _:
                self._now = self._play(journal, request)
        return self._now

    def is_result(self, now: Standing, request: Json) -> bool:
        """Whether a request would end the play, as far as the rules alone can tell. Any thread may ask."""
        try:
            match request.get("type"), now.game:
                case "new_game", game:
                    check_current(start_game(request, self._rulesets, "").command, game)
                case "reopen", game:
                    check_current(validate(Reopen, request), game)
                case _, None:
                    return False
                case "put_away", game:
                    check_current(validate(PutAway, request), game)
                case _, Game() as game:
                    command = game.parse(game.sport.draw(game.state, request, self._dice))
                    check_current(command, game)
                    if isinstance(command, Undo):
                        return now.undo is not None
                    return game.sport.decide(game.state, command).effect is Effect.RESULT
        except BuzzboardError:
            return False
        return True

    def _stored(self, journal: Journal, game_id: str) -> Standing:
        record = _games.find(journal, game_id)
        entry = journal.entry(record.last_entry)
        game, move = _games.restore(record, entry), journal.last_move(entry)
        undo = None if move.follows is None else move.label
        view, was_final = game.view() | {"seq": entry.last_seq}, json.loads(record.summary)["was_final"]
        return _with_box_score(journal, Standing(game, view, move.id, undo, was_final))

    def _start(self, journal: Journal, request: Json) -> Standing:
        data = self._prepare(journal, request)
        start = start_game(data, self._rulesets, secrets.token_hex(6))
        check_current(start.command, self._now.game)
        command = {name: value for name, value in data.items() if name != "ruleset"} | {"rules": start.rules}
        opening = Opening(_games.SHELF, start.game.sport_name, _games.dump_setup(start.game))
        return self._commit(journal, request, command, Standing(start.game), start.decision.events, opening=opening)

    def _reopen(self, journal: Journal, request: Json) -> Standing:
        command = validate(Reopen, request)
        check_current(command, self._now.game)
        try:
            stored = self._stored(journal, command.game_id)
        except NotFound as error:
            raise Refusal("no_such_game", error.message) from None
        assert stored.game
        after = replace(stored, game=stored.game.moved_to(stored.game.state))
        event = TableNotice(type="game_reopened", text="A past game is back on the table.")
        return self._commit(journal, request, request, after, [event], is_move=False)

    def _put_away(self, journal: Journal, request: Json) -> Standing:
        check_current(validate(PutAway, request), self._now.game)
        if self._now.game is None:
            raise Refusal(*NO_GAME)
        event = TableNotice(type="game_put_away", text="The game is put away.")
        journal.append(Draft([plain(event)], request=request, notes={CURRENT: ""}))
        return Standing()

    def _play(self, journal: Journal, request: Json) -> Standing:
        now, game = self._now, self._now.game
        if game is None:
            raise refuse_without_game(request)
        data = game.sport.draw(game.state, request, self._dice)
        command = game.parse(data)
        check_current(command, game)
        if isinstance(command, Undo):
            return self._undo(journal, request, game)
        decision = game.sport.decide(game.state, command)
        after = replace(now, game=game.moved_to(decision.state), undo=decision.label, effect=decision.effect)
        return self._commit(journal, request, data, after, decision.events)

    def _undo(self, journal: Journal, request: Json, game: Game) -> Standing:
        target, taken = rewind(journal.entry(self._now.move), journal.before)
        state = _games.restore(_games.find(journal, game.game_id), target).state
        undo = None if target.follows is None else target.label
        after = replace(self._now, game=game.moved_to(state), move=target.id, undo=undo, effect=Effect.RESULT)
        event = Undone(text=f"Undone: {taken[0].label}", seqs=sorted(seq for move in taken for seq in move.seqs))
        return self._commit(journal, request, request, after, [event], is_move=False)

    def _commit(
        self,
        journal: Journal,
        request: Json,
        command: Json,
        after: Standing,
        events: Sequence[Event],
        *,
        opening: Opening | None = None,
        is_move: bool = True,
    ) -> Standing:
        """`after.move` is the move that this one follows or, if this is no move, the one that stands."""
        game = after.game
        assert game
        view = game.view() | {"seq": journal.seq + len(events)}
        was_final = after.was_final or view["winner"] is not None
        change = Change(
            game.game_id,
            game.revision,
            {name: value for name, value in command.items() if name not in DELIVERY_FIELDS},
            _games.dump_state(game),
            summary=write_json({"game": view, "was_final": was_final}),
            label=events[0].text,
            effect=after.effect or Effect.RESULT,
            follows=after.move if is_move and not opening else None,
            stands=None if is_move else after.move,
            opening=opening,
        )
        notes = {} if self._now.game and self._now.game.game_id == game.game_id else {CURRENT: game.game_id}
        stamped = [plain(event) | {"game_id": game.game_id} for event in events]
        entry_id = journal.append(Draft(stamped, change, request, notes))
        self._now = replace(after, view=view, was_final=was_final, move=entry_id if is_move else after.move)
        return _with_box_score(journal, self._now)


def _with_box_score(journal: Journal, standing: Standing) -> Standing:
    view = standing.view
    box_score = _games.past(journal, view["game_id"]).report.box_score if view and view["winner"] else None
    return replace(standing, box_score=box_score)
