import pickle

import pytest

from buzzboard.base import RELOAD_THE_PAGE, Malformed, validate
from buzzboard.sports import NewGame
from tests.rig.games import NEW_GAME


def error_of(**changes):
    with pytest.raises(Malformed) as caught:
        validate(NewGame, NEW_GAME | changes)
    return caught.value


def test_programs_keep_the_exact_key_and_people_get_words():
    assert error_of(home={"name": "Bears", "roster": [{"number": "x"}]}).as_json() == {
        "code": "malformed",
        "message": "'home.roster.0.number' string should match pattern '^[0-9]{1,3}$'",
        "plain": "“Number” must be a number of up to three digits.",
        "fields": [{"field": "home.roster.0.number", "plain": "must be a number of up to three digits"}],
    }


@pytest.mark.parametrize(
    ("changes", "plain"),
    [
        ({"home": {"name": "Bears", "colour": "red"}}, "“Colour” must be a color, written like #1d4ed8."),
        ({"match_id": "a b"}, "“Match id” has a character that cannot be used there."),
        ({"id": 1.5}, "“Id” cannot be used as it is."),
        ({"away": {}}, "“Name” must be filled in."),
        ({"hoem": 1}, RELOAD_THE_PAGE),
    ],
)
def test_plain_words(changes, plain):
    assert error_of(**changes).plain == plain


def test_they_survive_the_trip_from_the_process_that_reads_a_file():
    error = error_of(away={})
    assert pickle.loads(pickle.dumps(error)).as_json() == error.as_json()
