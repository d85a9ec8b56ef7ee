"""Names as people write them."""

import re
import unicodedata
from functools import lru_cache


def words(text: str) -> str:
    """Text for comparing: lower case, no accents, and punctuation as single spaces."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+|#", letters.casefold()))


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Two spellings of one team's name give the same key."""
    return words(name).replace(" ", "") or name


def rules_called(name: str) -> str:
    """Gives "Heavy rules" for a ruleset called Heavy, but not "House rules rules"."""
    return name if words(name).rpartition(" ")[2] == "rules" else f"{name} rules"
