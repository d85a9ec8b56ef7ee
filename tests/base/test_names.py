import sys
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzboard.base import Malformed, Model, Name, name_key, rules_called, short_names, validate


class Named(Model):
    name: Name


def test_a_name_that_was_accepted_is_accepted_again_however_it_grew():
    growing = [letter for code in range(sys.maxunicode) if len(unicodedata.normalize("NFC", letter := chr(code))) > 1]
    assert "\u095b" in growing
    for name in (text for letter in growing for text in ("x" * 79 + letter, letter * 80)):
        kept = validate(Named, {"name": name}).name
        assert validate(Named, {"name": kept}).name == kept


@pytest.mark.parametrize(("name", "limit"), [("x" * 81, "80"), ("x" + "\u0334" * 300, "240")])
def test_a_long_name_is_refused(name, limit):
    with pytest.raises(Malformed, match=limit):
        validate(Named, {"name": name})


@pytest.mark.parametrize(
    ("names", "shorts"),
    [
        (("Los Angeles Chargers", "Los Angeles Rams"), ("Chargers", "Rams")),
        (("New York Jets", "Bears"), ("Jets", "Bears")),
        (("New York Giants", "San Francisco Giants"), ("New York", "SF Giants")),
        (("Manchester United", "Sheffield United"), ("Manchester", "Sheffield")),
        (("Springfield Isotopes A", "Springfield Isotopes B"), ("Isotopes A", "Isotopes B")),
        (("Thunderbolts1", "Thunderbolts2"), ("Thunderbol…1", "Thunderbol…2")),
        (("Michigan State University", "Green Bay Packers 1966"), ("Michigan", "Packers 1966")),
        (("Boston Red Sox", "Chicago White Sox"), ("Red Sox", "White Sox")),
        (("Kansas City Chiefs Jr.", "West Virginia"), ("Chiefs Jr.", "Virginia")),
        (("Green Bay Men of War", "Wigan Wanderers of 1974"), ("Men of War", "Wanderers")),
        (("Chicago Bears", "Bears"), ("Chicago", "Bears")),
    ],
)
def test_a_short_name_keeps_what_tells_teams_apart(names, shorts):
    assert short_names(tuple((name, None) for name in names)) == shorts


def test_a_short_name_that_was_given_is_kept_and_left_to_its_owner():
    assert short_names((("Los Angeles Rams", None), ("Ramsgate Rovers", "Rams"))) == ("LA Rams", "Rams")
    assert short_names((("Los Angeles Rams", "LA"), ("Los Angeles Chargers", "la"))) == ("Rams", "Chargers")


WORDS = st.sampled_from(["Los", "Angeles", "A", "FC", "Étoiles", "W" * 20, "W" * 19 + "X", "2", "🦁", "Rams", "-"])


@given(st.lists(st.lists(WORDS, min_size=1, max_size=4).map(" ".join), min_size=2, max_size=8, unique_by=name_key))
def test_short_names_are_short_and_no_two_are_alike(names):
    shorts = short_names(tuple((name, None) for name in names))
    assert (len(set(shorts)), all(0 < len(short) <= 12 for short in shorts)) == (len(names), True)


@pytest.mark.parametrize(
    ("name", "called"), [("Heavy", "Heavy rules"), ("House Rules", "House Rules"), ("Ferrules", "Ferrules rules")]
)
def test_a_ruleset_is_called_rules_once(name, called):
    assert rules_called(name) == called
