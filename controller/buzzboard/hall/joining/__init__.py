"""How a table joins a hall: what the two say to each other, and how they find each other.

A table *asks* with a new random key, which crosses the network that once. The hall answers with a short code, and the
desk approves the request that has the code which the table shows. The table's login and the token on its card are both
derived from the key, so neither is ever handed over.

All that follows is a *check-in*: the table asks how it stands, and each side proves that it has the key. The table's
proof covers the address that it called, so a machine that passes the call on to the real hall gets no answer to pass
back. The hall's covers the table's nonce, so an old answer is no use either. A table checks in before every connection
to the broker, and believes nothing unproved, not even that it was removed. So whoever comes to have the hall's address,
or announces the hall's name, is never sent the login.
"""

from buzzboard.hall.joining._calls import Place, ask, check_in, resolve
from buzzboard.hall.joining._discovery import FoundHall, announce, can_discover, find_halls
from buzzboard.hall.joining._key_files import keep, read_kept
from buzzboard.hall.joining._messages import (
    REQUEST_LIFE_S,
    Asked,
    Asking,
    CheckedIn,
    CheckIn,
    Hex,
    Key,
    Standing,
    Verdict,
    machine_name,
)

__all__ = [
    "REQUEST_LIFE_S",
    "Asked",
    "Asking",
    "CheckIn",
    "CheckedIn",
    "FoundHall",
    "Hex",
    "Key",
    "Place",
    "Standing",
    "Verdict",
    "announce",
    "ask",
    "can_discover",
    "check_in",
    "find_halls",
    "keep",
    "machine_name",
    "read_kept",
    "resolve",
]
