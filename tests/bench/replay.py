"""`buzzboard replay --json` on whole random games, start-up included."""

import json
import random
import subprocess
import sys
import time

from tests.rig.games import NEW_GAME
from tests.rig.random_play import whole_game
from tests.rig.referee import Referee
from tests.rig.tools import BUZZBOARD

ECHO = "import json, sys\nfor line in open(sys.argv[1]): print(json.dumps(json.loads(line)))"


def run(figures, folder):
    games = [[NEW_GAME, *whole_game(Referee(NEW_GAME), random.Random(seed))] for seed in range(20)]
    commands = [command for game in games for command in game] * 30
    (path := folder / "games.jsonl").write_text("".join(f"{json.dumps(command)}\n" for command in commands))

    def rate(*command):
        started = time.perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        return len(commands) / (time.perf_counter() - started)

    baseline = "a script that only reads and writes the JSON", rate(sys.executable, "-c", ECHO, path)
    figures.show(
        f"{len(commands):,} commands",
        rate(*BUZZBOARD, "replay", path, "--json"),
        "a second",
        baseline=baseline,
        at_least=5000,
    )
