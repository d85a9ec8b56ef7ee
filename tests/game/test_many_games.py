import gc
import random

import pytest

from tests.rig.games import NEW_GAME
from tests.rig.random_play import whole_game
from tests.rig.referee import Referee
from tests.rig.stores import OpenJournal


@pytest.mark.slow
def test_the_50th_game_takes_the_same_work_and_memory_as_the_second(tmp_path):
    commands, work, objects = [NEW_GAME, *whole_game(Referee(NEW_GAME), random.Random(1))], [], []
    with OpenJournal(tmp_path) as store:
        store.db.set_progress_handler(lambda: work.__setitem__(-1, work[-1] + 1), 10)
        for number in range(50):
            work.append(0)
            store.play(*commands)
            store.journal.unannounced.clear()
            if number in (1, 49):
                gc.collect()
                objects.append(len(gc.get_objects()))
    assert 0 < work[-1] <= work[1] * 1.05
    assert objects[1] - objects[0] < 300
