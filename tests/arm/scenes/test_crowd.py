"""No reader of a large season cuts a run short, or keeps STOP from the board."""

import shutil
import time

import pytest

from tests.bench.readers import crowd
from tests.rig.large_table import Size, fill
from tests.rig.pins import STOP
from tests.rig.tools import until

SEASON = Size(teams=128, weeks=31, seasons=1, games=8, inspections=1)
READERS, RUN_S = 60, 4
HEAVY = (
    "/api/tournament",
    "/api/tournament/export?format=json",
    "/api/leaders?figures=all",
    "/api/leaders/export?format=leaders",
    "/api/leaders/export?format=page",
)


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    return fill(tmp_path_factory.mktemp("season"), SEASON)


@pytest.fixture
def table(serve, pins, season, tmp_path):
    """A new one for each crowd, so that it has nothing worked out already, and no earlier crowd still to answer."""
    table = serve(folder=shutil.copytree(season, tmp_path / "season"), env=pins.env)
    until(lambda: table.state["desk"].get("season"), timeout=120)
    table.play({"type": "put_away"})
    return table


def start(table, pins, seconds):
    """Gives the time at which the pin rose, even if it has fallen since."""
    before = len(pins.changes())
    table.board("run", seconds=seconds)
    return until(lambda: next((when for on, when in pins.changes()[before:] if on), None))


@pytest.mark.parametrize("url", HEAVY)
def test_a_run_lasts_its_time_and_stop_works(table, pins, note, url):
    seq = table.state["seq"]

    def reasons():
        events = table.request("GET", f"/api/events?after={seq}")[1]["events"]
        return [event["reason"] for event in events if event["type"] == "board_stopped"]

    started = start(table, pins, RUN_S)
    table.get(url)
    note("the first reading", time.monotonic() - started)
    lasted = [pins.wait(on=False) - started]
    note("a run, beside it", lasted[0])

    with crowd(table, READERS, url):
        started = start(table, pins, RUN_S)
        lasted.append(pins.wait(on=False) - started)
        note(f"a run, beside {READERS} readers", lasted[1])
        for source, stop in (
            ("a page", lambda: table.board("stop")),
            ("its switch", lambda: pins.set(STOP, closed=True)),
        ):
            start(table, pins, 20)
            time.sleep(1)
            asked = time.monotonic()
            stop()
            note(f"from STOP on {source} to the pin", pins.wait(on=False) - asked)

    until(lambda: len(reasons()) >= 4)
    assert reasons() == ["time_up", "time_up", "stop", "stop"]
    assert lasted == pytest.approx([RUN_S] * 2, abs=0.05)
