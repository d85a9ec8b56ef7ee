"""A busy machine."""

import contextlib
import http.client
import os
import subprocess
import sys
import threading

from tests.rig.games import SCRIMMAGE, run


@contextlib.contextmanager
def busy_cores():
    spinners = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count())]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


@contextlib.contextmanager
def repeatedly(work):
    done = threading.Event()

    def repeat():
        while not done.is_set():
            with contextlib.suppress(OSError, http.client.HTTPException):  # A benchmark may kill the table.
                work()

    (thread := threading.Thread(target=repeat)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextlib.contextmanager
def busy_table(table):
    """Both cores spin, while the table is asked for a game's report over and over."""
    game_id = table.play(*SCRIMMAGE, *[run(21 + n) for n in range(3)])["game_id"]
    table.play({"type": "put_away"})
    with busy_cores(), repeatedly(lambda: table.get(f"/api/games/{game_id}")):
        yield


def conditions(table):
    return {"idle": contextlib.nullcontext, "busy": lambda: busy_table(table)}
