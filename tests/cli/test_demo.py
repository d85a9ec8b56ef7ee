import re
from pathlib import Path

from tests.rig.server import Server


def test_the_demo_plays_whole_games_and_touches_no_pin_and_no_data(tmp_path, pins, closing):
    (config := tmp_path / "config.toml").write_text(f'data = "{tmp_path}/real"')
    env = pins.env | {"XDG_DATA_HOME": str(tmp_path), "BUZZBOARD_CONFIG": str(config)}
    demo = closing(Server(tmp_path, "--pace", 0.01, "--seed", 3, verb="demo", env=env)).start()
    demo.wait_for("game_started", 2)
    assert {"touchdown", "first_down", "board_started", "final"} <= {event["type"] for event in demo.events()}
    folder = Path(re.search(r" (/\S+)$", demo.output, re.MULTILINE)[1])
    assert (folder / "journal.sqlite").exists()
    assert (demo.stop(), pins.changes(), list(tmp_path.iterdir()), folder.exists()) == (0, [], [config], False)
