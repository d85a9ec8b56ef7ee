"""Which of a release's words a later one may change.

Codes, names and text that was stored must stay. An error's message may be anything, since its code is compared. A
label or a prompt may be put in other words, and may gain or lose a number or a name, but not change one. Text that is
made from a stored state, such as "1st and 10 at the Bears 20", must keep them all. No text may give way to another
that the release had: that is a wrong choice, and no rewording.
"""

import re
from collections import Counter

MESSAGES = {"message", "plain"}
LABELS = {"prompt", "why_not", "note", "coverage", "tie_breaks", "title", "columns"}
LABELS |= {"offers.label", "when_clock_runs_out.label", "checklist.text", "drives.outcome"}
MADE_FROM_A_STATE = {"situation", "down_and_distance", "period", "label", "figure", "outstanding", "dispute"}
MADE_FROM_A_STATE |= {"text", "last_play", "undo", "redo"}
CELLS = {"rows", "lines", "games", "display"}
"""Of a sheet, a CSV file or the like. Some are codes, such as `pass` or `QB`."""
_PROSE = re.compile(r"[^a-z].*[a-z]|\d.* ")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def parts_of(value):
    yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from parts_of(item)


def is_event(value):
    return {"seq", "time", "text"} <= value.keys()


class Wording:
    def __init__(self, names=(), stored=(), made_anew=(), texts=()):
        """`stored` are sentences that the journal held, and `made_anew` those that commands have added since.

        `texts` are all that the release served.
        """
        self._texts = set(texts)
        self._names, self._made_anew = set(names), set(made_anew)
        self._stored = set(stored) - self._made_anew
        self._name = re.compile("|".join(["^'", *map(re.escape, sorted(self._names, key=len, reverse=True))]))

    def allows(self, keys, old, new):
        """Whether one text may take the place of another. `keys` lead to it in an answer."""
        places = {*keys[-1:], ".".join(keys[-2:])}
        if places & MESSAGES:
            return bool(old) == bool(new)
        if not (old and new) or new in self._texts or old in self._names:
            return False
        if places & LABELS:
            return all(map(_one_is_within_the_other, self._facts(old), self._facts(new)))
        if "lines" in places:
            cells = zip(_QUOTED.findall(old), _QUOTED.findall(new), strict=False)
            same_shape = _QUOTED.sub("''", old) == _QUOTED.sub("''", new)
            return same_shape and all(was == now or self.allows(("rows",), was, now) for was, now in cells)
        is_prose = places & MADE_FROM_A_STATE or (CELLS.intersection(keys[-2:]) and _PROSE.match(old))
        return bool(is_prose) and self._says_the_same(old, new)

    def _says_the_same(self, old, new):
        if old in self._stored:
            return False
        if any(sentence in old and sentence not in new for sentence in self._stored):
            return False
        if any(sentence in old for sentence in self._made_anew):
            return True
        return self._facts(old) == self._facts(new)

    def _facts(self, text):
        return _numbers(text), self._name.findall(text)


def _one_is_within_the_other(*lists):
    """In the same order, though perhaps with gaps."""
    fewer, more = sorted(lists, key=len)
    rest = iter(more)
    return all(item in rest for item in fewer)


def keeps_its_numbers(old, new):
    """For the guide's limits, whose very keys are prose, and which gain lines."""
    return Counter(_numbers(str(old))) <= Counter(_numbers(str(new)))


def _numbers(text):
    return re.findall(r"\d+", text)
