"""How a game of basketball is stored, and the upgrades from each older shape."""

from buzzboard.basketball._state import State
from buzzboard.common import StoredType

STORED = StoredType(State)
