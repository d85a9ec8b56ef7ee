"""Every kind of record. A table and an arena can each be given the other's journal, so both know them all."""

from buzzboard.arena import TOURNAMENT_KIND
from buzzboard.games import GAME_KINDS
from buzzboard.records import Kinds
from buzzboard.shelf import RULESET_KIND
from buzzboard.table import INSPECTION_KIND, TEAM_KIND

KINDS = Kinds(*GAME_KINDS.values(), INSPECTION_KIND, RULESET_KIND, TEAM_KIND, TOURNAMENT_KIND)
