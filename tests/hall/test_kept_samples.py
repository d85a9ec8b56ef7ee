"""A table and a hall that an earlier release joined still know each other."""

import json
import shutil

from tests.rig.joining import online, standing, start_arena
from tests.rig.tools import ROOT, until

SAMPLES = ROOT / "tests/data/kept-1"


def test_the_first_versions_files_still_join_a_table_to_its_hall(serve, tmp_path):
    for name in ("arena", "table"):
        (tmp_path / name).mkdir()
    shutil.copy(SAMPLES / "tables.json", tmp_path / "arena")
    arena = start_arena(serve, tmp_path / "arena")
    membership = json.loads((SAMPLES / "hall.json").read_text())
    membership["place"]["port"], membership["mqtt_port"] = arena.port, arena.mqtt_port
    (tmp_path / "table/hall.json").write_text(json.dumps(membership))
    standing(serve("--manual", folder=tmp_path / "table"), stage="joined", connected=True)
    until(lambda: online(arena) == ["table1"])
    assert [(it["table"], it["name"]) for it in arena.get("/api/hall")["tables"]] == [("table1", "clubhouse")]
