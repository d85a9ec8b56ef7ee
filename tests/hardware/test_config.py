import re
import tomllib
from pathlib import Path

from buzzboard.settings.layers import load_settings
from buzzboard.settings.model import Settings
from tests.rig.tools import ROOT

CONFIG = ROOT / "hardware/pi/buzzboard.toml"
ON_A_PI = Settings(data=Path("/var/lib/buzzboard"), host="0.0.0.0", port=8080)


def uncommented(folder, mark):
    path = folder / "buzzboard.toml"
    path.write_text(re.sub(rf"^{mark}(?=\w+ = )", "", CONFIG.read_text(), flags=re.MULTILINE))
    return path


def names(table):
    return {name: names(value) if isinstance(value, dict) else None for name, value in table.items()}


def test_as_shipped_it_serves_the_lan_from_the_services_folder():
    assert load_settings(CONFIG, {}).model_dump() == ON_A_PI.model_dump()


def test_as_shipped_it_fixes_nothing_that_the_settings_page_offers():
    assert set(load_settings(CONFIG, {}).layers.fixed) == {"data", "host", "port"}


def test_the_defaults_that_it_shows_are_the_codes(tmp_path):
    path = uncommented(tmp_path, "#")
    assert tomllib.loads(path.read_text())["board"]
    assert load_settings(path, {}).model_dump() == ON_A_PI.model_dump()


def test_it_has_every_setting_and_its_examples_load(tmp_path):
    path = uncommented(tmp_path, "#(?: Example: )?")
    assert names(tomllib.loads(path.read_text())) == names(Settings().model_dump())
    path.write_text(path.read_text().replace('mode = "gpio"', ""))  # As the example of a Pico says to.
    assert load_settings(path, {}).scale.port == "/dev/ttyACM0"
