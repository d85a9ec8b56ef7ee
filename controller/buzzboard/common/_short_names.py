"""Short names, for where a team's whole name has no room."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from buzzboard.common._names import name_key

SHORT = 12
"""The most characters in a short name."""
_SAYS_LITTLE = frozenset({"the", "of", "fc", "club", "team", "football", "basketball", "united", "city", "county"})


@lru_cache(maxsize=64)
def short_names(teams: tuple[tuple[str, str | None], ...]) -> tuple[str, ...]:
    """For teams that are seen together, each a name and perhaps a short name of its own.

    One that has none gets the part of its name that tells it from the others.
    """
    chosen = [short or (name if len(name) <= SHORT else None) for name, short in teams]
    for index, (name, _) in enumerate(teams):
        if chosen[index] is None:
            others = [other for other, _ in teams if other != name]
            taken = {name_key(short) for short in chosen if short}
            fitting = (short for short in _candidates(name, others) if 0 < len(short) <= SHORT)
            chosen[index] = next(
                (short for short in fitting if name_key(short) not in taken), f"{name[: SHORT - 4]}…{index + 1}"
            )
    return tuple(short or "" for short in chosen)


def _candidates(name: str, others: Sequence[str]) -> Iterator[str]:
    """The best first."""
    words = name.split()
    shared = {name_key(word) for other in others for word in other.split()}
    own = [word for word in words if name_key(word) not in shared | _SAYS_LITTLE]
    if words[-1] in own:  # A nickname, or a mark such as the B of a second team, which needs the word before it.
        yield words[-1] if len(words[-1]) > 2 else " ".join(words[-2:])
    if len("".join(own)) > 2:
        yield " ".join(own)
    with_initials = f"{''.join(word[0] for word in words[:-1]).upper()} {words[-1]}".strip()
    if len(words) > 2:
        yield with_initials
    yield from (word for word in reversed(own) if len(word) > 2)
    yield with_initials
    alike = max((_alike_for(name, other) for other in others), default=0)
    if alike < SHORT - 1:
        yield f"{name[: SHORT - 1].rstrip()}…"
    tail = name[alike:][: SHORT // 2].strip()
    yield f"{name[: SHORT - 1 - len(tail)].rstrip()}…{tail}"


def _alike_for(name: str, other: str) -> int:
    """How many characters two names begin alike."""
    pairs = enumerate(zip(name, other, strict=False))
    return next((index for index, (one, another) in pairs if one != another), min(len(name), len(other)))
