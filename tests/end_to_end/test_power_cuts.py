import http.client
import itertools
import random
import re
import threading

from tests.rig.games import correct
from tests.rig.tools import until


def test_after_sigkill_at_any_moment_every_answered_command_is_there(serve, pins):
    table, answered, numbers = serve(env=pins.env), [], itertools.count(1)
    table.to_scrimmage()

    def enter_commands():
        try:
            for number in numbers:
                table.play(correct(home_score=number % 999))
                answered.append(number)
        except (OSError, http.client.HTTPException):
            pass

    chance = random.Random(1)
    for _ in range(4):
        enough = len(answered) + chance.randrange(5, 40)
        (console := threading.Thread(target=enter_commands)).start()
        until(lambda enough=enough: len(answered) >= enough)
        table.kill()
        console.join()
        saved = [int(re.findall(r"\d+", event["text"])[-1]) for event in table.start().events("corrected")]
        assert set(answered) <= set(saved)
        assert (table.state["game"]["home"]["score"], pins.on) == (saved[-1], False)
