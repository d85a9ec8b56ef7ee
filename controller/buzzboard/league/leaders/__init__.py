"""The leaders of a season or a tournament. Pure.

Nothing here is a running total. Each time, the box scores of the results that stand are summed afresh, so an undo, an
amendment, a void or a new name needs no code of its own. The pages and the files are all drawn from those `Sums`.
"""

from buzzboard.league.leaders._exports import forum_page, leader_rows, total_rows
from buzzboard.league.leaders._rankings import TOP, BoxScore, Leaders, Sums, counted_matches, is_of, leaders, summed
from buzzboard.league.leaders._team_page import TeamPage, team_page

__all__ = [
    "TOP",
    "BoxScore",
    "Leaders",
    "Sums",
    "TeamPage",
    "counted_matches",
    "forum_page",
    "is_of",
    "leader_rows",
    "leaders",
    "summed",
    "team_page",
    "total_rows",
]
