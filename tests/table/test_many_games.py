import contextlib
import gc
import random

from buzzboard.journal._journal import Journal
from buzzboard.table._keeper import Keeper
from tests.rig.games import NEW_GAME
from tests.rig.random_play import whole_game
from tests.rig.referee import RULESETS, Referee


def test_the_50th_game_takes_the_same_work_and_memory_as_the_second(tmp_path):
    commands, work, objects = [NEW_GAME, *whole_game(Referee(NEW_GAME), random.Random(1))], [], []
    with contextlib.closing(Journal(tmp_path, "table1")) as journal:
        journal._db.execute("PRAGMA synchronous = OFF")
        journal._db.set_progress_handler(lambda: work.__setitem__(-1, work[-1] + 1), 10)
        keeper = Keeper(RULESETS)
        for number in range(50):
            work.append(0)
            for command in commands:
                keeper.submit(journal, command)
            journal.unannounced.clear()
            if number in (1, 49):
                gc.collect()
                objects.append(len(gc.get_objects()))
    assert 0 < work[-1] <= work[1] * 1.05
    assert objects[1] - objects[0] < 300
