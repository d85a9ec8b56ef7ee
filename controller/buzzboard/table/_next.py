"""What may be done next."""

from collections.abc import Sequence
from dataclasses import replace

from typing_extensions import TypedDict

from buzzboard.games import SavedGame
from buzzboard.sport import Guide, Offer, Seen
from buzzboard.table._game_records import OnTable


class NoGuide(TypedDict):
    """There is no game."""


class Next(TypedDict):
    game: SavedGame | None
    offers: Sequence[Offer]
    guide: Guide | NoGuide
    undo: str | None
    redo: str | None
    play_began: int
    """The revision at which the play in hand began. A step leaves it as it is."""
    when_clock_runs_out: Offer | None


def next_moves(on_table: OnTable, seen: Seen) -> Next:
    game, undone = on_table.game, on_table.undone
    seen = replace(seen, undone=undone.command if undone else None)
    clock = game.sport.clock(game.state) if game else None
    return {
        "game": on_table.view,
        "offers": game.sport.offers(game.state, seen) if game else [],
        "guide": game.sport.guide(game.state, seen) if game else NoGuide(),
        "undo": on_table.record.undo if on_table.record else None,
        "redo": undone.label if undone else None,
        "play_began": on_table.play_began,
        "when_clock_runs_out": clock.consequence if clock else None,
    }
