"""A file that is small but costly is refused, and costs the table itself nothing."""

from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from buzzboard.base import Malformed
from buzzboard.system.files import read_toml
from tests.rig import workbooks
from tests.rig.tools import cli


def test_costly_workbooks_are_refused_while_the_board_runs_on(running, pins):
    process = psutil.Process(running.process.pid)
    before = process.memory_info().rss
    paths = ("/api/rosters/read", "/api/teams/read", "/api/rosters/read")
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda path, make: running.request("POST", path, make()), paths, workbooks.COSTLY)
    for status, answer in answers:
        assert (status, "too much" in answer["error"]["message"]) == (413, True)
    assert (pins.levels(), process.memory_info().rss - before < 20 * 2**20) == ([False, True], True)
    assert running.post("/api/teams/read", workbooks.ordinary())["teams"][0]["name"] == "Bears"
    assert running.refused("/api/rosters/read", b"no header") == (400, "malformed")
    assert set(process.children()) == {running.relay(), *running.brokers()}


def test_the_command_line_has_the_same_caps(tmp_path):
    (path := tmp_path / "roster.xlsx").write_bytes(workbooks.endless_row())
    done = cli("roster", "check", path)
    assert (done.returncode, "too much" in done.stderr) == (2, True)


def test_a_settings_file_with_an_endless_key_is_refused(tmp_path):
    (path := tmp_path / "rules.toml").write_text(f"# {'.' * 500}\nname = 'Open'")
    assert read_toml(path) == {"name": "Open"}
    path.write_text("a." * 5000 + "a = 1")
    with pytest.raises(Malformed, match="deep"):
        read_toml(path)
