"""Which of a release's words a later one may change.

Codes, names and text that was stored must stay. A label, a prompt or a message may be put in any words. Text that is
made from a stored state, such as "1st and 10 at the Bears 20", may too, if it keeps its numbers and its names.
"""

import re
from collections import Counter

FREE = {"message", "plain", "prompt", "why_not", "note", "coverage", "tie_breaks", "title", "columns"}
FREE |= {"offers.label", "when_clock_runs_out.label", "checklist.text", "drives.outcome"}
MADE_FROM_A_STATE = {"situation", "down_and_distance", "period", "label", "figure", "outstanding", "dispute"}
MADE_FROM_A_STATE |= {"text", "last_play", "undo", "redo"}
CELLS = {"rows", "lines", "games", "display"}
"""Of a sheet, a CSV file or the like. Some are codes, such as `pass` or `QB`."""
_PROSE = re.compile(r"[^a-z].*[a-z]|\d.* ")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def objects_in(value):
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from objects_in(item)


def is_event(value):
    return {"seq", "time", "text"} <= value.keys()


class Wording:
    def __init__(self, names=(), stored=(), made_anew=()):
        """`stored` are sentences that the journal held, and `made_anew` those that commands have added since."""
        self._names, self._made_anew = set(names), set(made_anew)
        self._stored = set(stored) - self._made_anew
        self._name = re.compile("|".join(["^'", *map(re.escape, sorted(self._names, key=len, reverse=True))]))

    def allows(self, keys, old, new):
        """Whether one text may take the place of another. `keys` lead to it in an answer."""
        places = {*keys[-1:], ".".join(keys[-2:])}
        if places & FREE:
            return bool(old) == bool(new)
        if "lines" in places:
            cells = zip(_QUOTED.findall(old), _QUOTED.findall(new), strict=False)
            same_shape = _QUOTED.sub("''", old) == _QUOTED.sub("''", new)
            return same_shape and all(was == now or self.allows(("rows",), was, now) for was, now in cells)
        is_prose = places & MADE_FROM_A_STATE or (CELLS.intersection(keys[-2:]) and _PROSE.match(old))
        return bool(is_prose) and self._says_the_same(old, new)

    def _says_the_same(self, old, new):
        if old in self._names or old in self._stored or not (old and new):
            return False
        if any(sentence in old and sentence not in new for sentence in self._stored):
            return False
        if any(sentence in old for sentence in self._made_anew):
            return True
        return (_numbers(old), self._name.findall(old)) == (_numbers(new), self._name.findall(new))


def keeps_its_numbers(old, new):
    """For the guide's limits, whose very keys are prose, and which gain lines."""
    return Counter(_numbers(str(old))) <= Counter(_numbers(str(new)))


def _numbers(text):
    return re.findall(r"\d+", text)
