from decimal import Decimal
from pathlib import Path

import pytest

from buzzboard.base import Malformed, TooLarge
from buzzboard.rulesets.ruleset import built_in, load
from tests.rig.referee import RULESETS


def test_the_example_overrides_only_its_own_keys():
    example = RULESETS.choose("Long quarters")
    assert (example.inspection.max_grams, example.football.plays_per_quarter) == (Decimal("4.0"), 15)
    assert (example.football.timeouts.adds_play, example.football.timeouts.per_half) == (False, 3)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[football]\nplays_per_qarter = 9", "'football.plays_per_qarter'.*'football.plays_per_quarter'"),
        ("max_grams = 4", "'inspection.max_grams'"),
        ("[fotball]\nx = 1", "'football'"),
        ("[football]\nplays_per_quarter = 0", r"'football.plays_per_quarter'\D*1\b"),
        ("[football]\nplays_per_quarter = true", "'football.plays_per_quarter'.*integer"),
        ("football = 3", "'football'.*group"),
        ("[football.board]\nkickoff = nan", "football.board.kickoff"),
        ("[football.onside]\nmin_yards = 31", "onside.min_yards.*onside.max_yards"),
        ("[football.onside]\nmax_yards = 70", "kickoff.kick_from.*onside.max_yards"),
        ("[football.clocks]\noffense_setup = 91", "clocks.defense_setup.*clocks.offense_setup"),
        ("[football.passing]\nshort_stick_to = 41", "short_stick_to.*medium_stick_to"),
        ("[inspection]\nline_numbers = [[79, 50]]", "line_numbers.*lower"),
        ("[inspection]\nmax_grams = 3.35\nresolution_grams = 0.1", "max_grams.*resolution_grams"),
        ("[inspection]\r\n\r\nmax_grams = 4,0\r\n", "line 3: “max_grams = 4,0”.*with a point"),
        ("[football\n", "TOML.*line 1"),
        pytest.param("a = " + "[" * 5000, "nested|TOML", id="deep"),
    ],
)
def test_a_wrong_ruleset_is_refused_by_name(tmp_path, text, words):
    (path := tmp_path / "league.toml").write_text(text)
    with pytest.raises(Malformed, match=words):
        load(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_ruleset_reads_alike_however_it_was_saved(tmp_path, encoding):
    (path := tmp_path / "league.toml").write_bytes(
        "name = “Ligue de Montréal”\r\n[inspection]\r\nmax_grams = 4.0\r\n".encode(encoding)
    )
    assert load(path) == built_in().overridden({"name": "Ligue de Montréal", "inspection": {"max_grams": 4}})


def test_a_huge_or_missing_file_is_refused(tmp_path):
    with pytest.raises(Malformed, match=r"none\.toml: No such file"):
        load(tmp_path / "none.toml")
    (path := tmp_path / "huge.toml").write_bytes(b"#" * 2_000_000)
    with pytest.raises(TooLarge):
        load(path)


def test_a_built_in_ruleset_can_be_named_in_place_of_a_file():
    assert load(Path("long-quarters")) == RULESETS.choose("Long quarters")
