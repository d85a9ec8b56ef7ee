"""chardet's models are large, and a table must not hold them for the sake of its own files."""

import subprocess
import sys

import pytest

OWN_FILES = """
import pathlib, sys
from buzzboard.rulesets.ruleset import shipped
from buzzboard.settings.choices import read_choices
shipped(), read_choices(pathlib.Path(sys.argv[1]))
print("chardet" in sys.modules)
"""
CONFIG = """
import psutil
from buzzboard.system.files import parse_toml
before = psutil.Process().memory_info().rss
parse_toml(b"table = 'one'", "the config")
print(psutil.Process().memory_info().rss - before)
"""


def output(script, *args):
    return subprocess.check_output([sys.executable, "-c", script, *args], text=True).strip()


def test_the_files_that_buzzboard_ships_and_writes_need_no_detection(tmp_path):
    (tmp_path / "settings.json").write_text('{"version": 1}', "utf-8-sig")
    assert output(OWN_FILES, tmp_path) == "False"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux is told to give the memory back")
def test_reading_a_config_file_leaves_no_models_in_memory():
    assert int(output(CONFIG)) < 10 * 2**20
