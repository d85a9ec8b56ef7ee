"""A hall on a Windows laptop."""

from tests.rig.hall import draw_games, finish_match, start_match, tournament
from tests.rig.joining import decide, join, online, standing
from tests.rig.tools import until
from tests.windows.wine import ConsoleEvent, Wine


def test_a_table_joins_and_its_result_outlasts_the_arena(serve, subscribe, closing, tmp_path):
    desk = closing(Wine("desk"))
    arena = serve("--run-broker", verb="arena", folder=tmp_path / "arena", token="desk-token", laptop=desk)
    table = serve("--manual")
    handle = join(table, arena)
    draw_games(arena, ["Bears", "Lions"])
    start_match(table)
    arena.kill_and_reboot()
    standing(table, connected=False)
    finish_match(table)
    arena.start()
    until(lambda: tournament(arena)["matches"][0]["result"], timeout=60)

    heard = subscribe(arena.mqtt_port)
    table.kill()
    heard.wait("status", online=False)
    table.start()
    until(lambda: online(arena) == ["table1"], timeout=60)
    decide(arena, "remove", handle)
    assert "removed" in standing(table, stage="alone")["notice"]
    assert arena.stop_by(ConsoleEvent.CLOSE) == 0
