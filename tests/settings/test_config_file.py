import pytest

from buzzboard.base import Malformed
from buzzboard.relay.settings import BoardSettings
from buzzboard.settings.layers import load_settings


def test_flags_beat_the_file_and_paths_count_from_it(tmp_path):
    (path := tmp_path / "config.toml").write_text(
        'table = "a"\nport = 9\ndata = "d"\n[board]\nstop_pin = false\n[scale]\nbaud = 600'
    )
    settings = load_settings(path, {"table": "b", "port": None}, {"format": "and"})
    assert (settings.table, settings.port, settings.folder) == ("b", 9, tmp_path / "d")
    assert "stop" not in settings.board.wiring(settings.mode).inputs
    assert (settings.scale.chosen_format().baud, settings.scale.chosen_format().framing) == (600, "7E1")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("relay_pin = 5", "'board.relay_pin'"),
        ("[board]\nrelay_pin = 23", "GPIO 23.*relay_pin.*home_pin"),
        ("[board]\nrelay_pin = 40", "board.relay_pin"),
        ("[board]\nrun_cap_seconds = inf", "run_cap_seconds"),
        ('table = "a/#"', "'table'"),
        ('token = ""', "'token'"),
        ('[scale]\nformat = "ohuas"', "'ohaus'"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, text, words):
    (path := tmp_path / "config.toml").write_text(text)
    with pytest.raises(Malformed, match=words):
        load_settings(path, {})


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"relay_pin": 4}, "pulled high"),
        ({"home_pin": 14}, "serial console"),
        ({"stop_pin": 0}, "EEPROM"),
        ({"active_high": False}, "active-low"),
    ],
)
def test_risky_wiring_gets_a_warning(setting, words):
    assert BoardSettings().warnings() == []
    assert words in BoardSettings(**setting).warnings()[0]
