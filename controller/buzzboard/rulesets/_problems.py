"""What is wrong with a ruleset, told beside each value that it concerns."""

import re

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from buzzboard.common import Complaint, Json, complaint
from buzzboard.rulesets._form import fields_of, form
from buzzboard.rulesets._ruleset import Ruleset, built_in, merged

MAX_PROBLEMS = 200
_KEY = re.compile(r"[a-z_]+(?:\.[a-z_]+)*")


def problems(overrides: Json) -> list[Complaint]:
    """Each `plain` is a sentence that stands alone. A `field` is dotted, with the place of a list's item in it."""
    try:
        Ruleset.model_validate(merged(built_in().model_dump(), overrides))
    except ValidationError as error:
        found: dict[str, str] = {}
        for problem in error.errors(include_url=False)[:MAX_PROBLEMS]:
            for field, words in _told(problem).items():
                if not any(
                    known.startswith(f"{field}.") for known in found
                ):  # A list seems short without its bad item.
                    found.setdefault(field, words)
        return [Complaint(field=field, plain=words) for field, words in found.items()]
    return []


def _told(problem: ErrorDetails) -> dict[str, str]:
    """A group's own check names the keys that disagree. They are called by their titles, and each is told."""
    fields, said = dict(fields_of(form())), complaint(problem)
    place, words = said["field"], said["plain"].removesuffix(".")
    if place not in fields or fields[place]["kind"] != "group":
        return {place: f"This {words}."}
    named = []

    def title(word: re.Match[str]) -> str:
        key = f"{place}.{word[0]}"
        is_only_a_word = word[0].isalpha() and words[: word.start()] != "has "
        if key not in fields or is_only_a_word:
            return word[0]
        named.append(key)
        return f"“{fields[key]['title']}”"

    sentence = f"This ruleset {_KEY.sub(title, words)}."
    return dict.fromkeys(named or [place], sentence)
