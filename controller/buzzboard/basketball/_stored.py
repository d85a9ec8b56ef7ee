"""How a game of basketball is stored, and the upgrades from each older shape."""

from buzzboard.basketball._state import State
from buzzboard.common import StoredType
from buzzboard.sport import with_short_names_and_logos

STORED = StoredType(State, upgrades=(with_short_names_and_logos,))
