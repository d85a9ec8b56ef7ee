"""The arena: a subscriber that knows the tables only by what they publish."""

from buzzboard.arena._archive import ListedTournament
from buzzboard.arena._desk import Desk, DeskView, Friendly
from buzzboard.arena._hall import Hall, KnownTable
from buzzboard.arena._members import Members, MembersView
from buzzboard.arena._tournament_records import TOURNAMENT_KIND

__all__ = [
    "TOURNAMENT_KIND",
    "Desk",
    "DeskView",
    "Friendly",
    "Hall",
    "KnownTable",
    "ListedTournament",
    "Members",
    "MembersView",
]
