"""The rules of a tournament day: check-in, seeding games, standings and the bracket. Private, and pure.

Two things move a tournament: the desk's commands, and facts heard from the tables. A fact says how something stands,
not what happened, so hearing one twice, late or out of order does no harm. After either, `_settle` carries winners
forward and offers waiting games to free tables.
"""
