"""The form that is drawn from the rules' models, its checks, and the file."""

import re
import tomllib
from decimal import Decimal
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel

from buzzboard.base import Malformed
from buzzboard.rulesets._file import ruleset_file
from buzzboard.rulesets._form import fields_of, form, problems
from buzzboard.rulesets.ruleset import Ruleset, Rulesets, built_in, load, read_ruleset_file, shipped

FIELDS = dict(fields_of(form()))
VALUES = {key: field for key, field in FIELDS.items() if field["kind"] != "group" and key != "name"}
LINES = st.text(st.characters(exclude_categories=("C", "Zl", "Zp")), min_size=1, max_size=20).filter(str.strip)


def nested(key, value):
    first, _, rest = key.partition(".")
    return {first: nested(rest, value) if rest else value}


def value_at(values, key):
    for part in key.split("."):
        values = values[part]
    return values


def values_of(field):
    """Drawn from what the form says alone."""
    least, most, parts = field["least"], field["most"], field["parts"]
    return {
        "switch": st.booleans,
        "choice": lambda: st.sampled_from([choice["value"] for choice in field["choices"]]),
        "whole": lambda: st.integers(least, most),
        "number": lambda: st.floats(least, most),
        "decimal": lambda: st.one_of(
            st.decimals(Decimal(str(least or 0)), Decimal(str(most)), places=places) for places in (3, 17)
        ).map(str),
        "text": lambda: LINES,
        "row": lambda: st.tuples(*map(values_of, parts)).map(sorted),
        "list": lambda: st.lists(values_of(parts[0]), min_size=least or 0, max_size=min(most or 4, 4)),
        "group": lambda: st.fixed_dictionaries({part["key"]: values_of(part) for part in parts}),
    }[field["kind"]]()


def definitions(kind, prefix=""):
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            yield prefix + name, field
            yield from definitions(field.annotation, f"{prefix}{name}.")
    for inner in get_args(kind):
        yield from definitions(inner, prefix)


def test_every_key_has_a_title_and_an_explanation():
    """The models are asked, since a schema makes up a title from the key."""
    defined = dict(definitions(Ruleset))
    assert defined.keys() > {"football.fouls.yards", *FIELDS}
    for key, field in defined.items():
        assert field.title, key
        assert field.description, key
        if key in FIELDS:
            assert (FIELDS[key]["title"], FIELDS[key]["description"]) == (field.title, field.description)


def test_the_form_has_every_key_of_a_ruleset():
    def keys(values, prefix=""):
        for key, value in values.items():
            yield from keys(value, f"{prefix}{key}.") if isinstance(value, dict) else [prefix + key]

    assert sorted(keys(built_in().values())) == sorted(VALUES)


def test_each_condition_names_a_key_and_values_that_it_can_have():
    conditions = [condition for field in FIELDS.values() for condition in field["when"]]
    assert conditions
    for condition in conditions:
        other = VALUES[condition["key"]]
        possible = [True, False] if other["kind"] == "switch" else [choice["value"] for choice in other["choices"]]
        assert set(condition["values"]) < set(possible), condition


@pytest.mark.parametrize("key", [key for key, field in VALUES.items() if field["kind"] == "whole"])
def test_the_range_that_the_form_states_is_the_one_that_is_checked(key):
    field = VALUES[key]
    for limit, beyond in ((field["most"], 1), (field["least"], -1)):
        (problem,) = problems(nested(key, limit + beyond))
        assert (problem["field"], re.findall(r"-?\d+", problem["plain"])) == (key, [str(limit)])


@pytest.mark.parametrize(
    ("key", "value", "places", "words"),
    [
        ("inspection.max_grams", "", ["inspection.max_grams"], "This must be a number."),
        ("football.downs", 0, ["football.downs"], "or more."),
        ("football.downs", 99, ["football.downs"], "or less."),
        ("inspection.max_height_mm", "1e-999999", ["inspection.max_height_mm"], "at most 20 digits"),
        ("inspection.line_numbers", [[0, 9], [79, 50]], ["inspection.line_numbers.1"], "from the lower number"),
        ("football.kicks.punt_yards", ["x"], ["football.kicks.punt_yards.0"], "This must be a whole number."),
        ("football.fouls", [{"name": "", "yards": 5}], ["football.fouls.0.name"], "This must be filled in."),
        ("football.fouls", [{"name": "Holding", "yards": 5}] * 2, ["football.fouls"], "a name that is taken"),
        (
            "inspection.max_grams",
            "4.005",
            ["inspection.max_grams", "inspection.resolution_grams"],
            "“Weight limit” that is not a multiple of “Weighing step”",
        ),
        (
            "football.onside.min_yards",
            31,
            ["football.onside.min_yards", "football.onside.max_yards"],
            "“Shortest onside kick” above “Longest onside kick”",
        ),
    ],
)
def test_a_problem_is_told_beside_its_values_in_plain_words(key, value, places, words):
    found = problems(nested(key, value))
    assert [problem["field"] for problem in found] == places
    assert all(words in problem["plain"] and "_" not in problem["plain"] for problem in found)


@st.composite
def rulesets(draw):
    ruleset = draw(st.sampled_from(shipped())).overridden({"name": draw(LINES)})
    awkward = [key for key, field in VALUES.items() if field["kind"] not in ("whole", "switch")]
    for key in draw(st.lists(st.sampled_from(sorted(VALUES)), max_size=8)) + awkward:
        change = nested(key, draw(values_of(VALUES[key])))
        try:
            ruleset = ruleset.overridden(change)
        except Malformed:
            continue
    return ruleset


@settings(max_examples=60)
@given(rulesets())
def test_export_then_import_is_the_identity(ruleset):
    name, values = read_ruleset_file(ruleset_file(ruleset))
    assert built_in().overridden(values | {"name": name}) == ruleset


@pytest.mark.parametrize("ruleset", shipped(), ids=lambda ruleset: ruleset.name)
def test_an_export_is_a_rules_file_with_every_key_explained(ruleset, tmp_path):
    (path := tmp_path / "any.toml").write_bytes(ruleset_file(ruleset))
    assert load(path) == ruleset
    text = path.read_text(encoding="utf-8")
    comments = " ".join(line.removeprefix("# ") for line in text.splitlines() if line.startswith("#"))
    for key, field in FIELDS.items():
        assert field["description"] in comments, key
        assert value_at(tomllib.loads(text), key) is not None


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"# only a comment", "no rules in it"),
        (b"[inspection]\nmax_gram = 4", "'inspection.max_grams'"),
        (b"number,position\n12,QB", "TOML.*line 1"),
        ("[football.toss]\ndefer = True\n".encode("utf-16"), "line 2: “defer = True”.*small letters"),
        (b"PK\x03\x04\x00\x00\x08\x00", "not a text file"),
    ],
)
def test_a_file_that_cannot_be_imported_is_refused_in_words_that_a_page_shows(data, words):
    with pytest.raises(Malformed) as refusal:
        read_ruleset_file(data)
    assert re.search(words, refusal.value.plain)


def test_rules_from_elsewhere_take_nothing_from_this_tables_own():
    """Such as a tournament's that was begun before there were timed games."""
    timed = Rulesets(built_in()).choose("Timed halves")
    older = {"name": "Winter", "football": {"plays_per_quarter": 12}}
    expected = built_in().overridden(older)
    by_choice = Rulesets(built_in())
    by_choice.set_saved({}, timed.name)
    assert by_choice.choose(None, older) == Rulesets(timed).choose(None, older, for_match=True) == expected
    assert by_choice.choose(None, {"football": {"downs": 3}}) == timed.overridden({"football": {"downs": 3}})


def test_a_saved_value_that_is_no_longer_allowed_spoils_only_its_own_ruleset():
    rulesets = Rulesets(built_in())
    rulesets.set_saved({"Old": {"football": {"downs": 0}}, "Good": {"football": {"downs": 3}}}, "Old")
    assert "Old" in rulesets.trouble
    with pytest.raises(Malformed, match=r"football\.downs"):
        rulesets.choose("Old")
    assert (rulesets.default, rulesets.choose("Good").football.downs) == (built_in(), 3)
    assert "Old" in rulesets.names
