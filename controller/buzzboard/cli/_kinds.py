"""Every kind of record. A table and an arena can each be given the other's journal, so both know them all."""

from buzzboard.arena._tournament_records import TOURNAMENT_KIND
from buzzboard.games._kinds import GAME_KINDS
from buzzboard.records._journal_history import Kinds
from buzzboard.table._inspection_records import INSPECTION_KIND

KINDS = Kinds(*GAME_KINDS.values(), INSPECTION_KIND, TOURNAMENT_KIND)
