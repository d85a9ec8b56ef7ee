"""Every route and socket on a new table and on a large one, and a run while a crowd reads each of them.

The large table has 30 seasons, of which the open one has 128 teams with rosters and 1,984 games, and 1,000 inspections.
"""

import contextlib
import time
from statistics import median

import psutil

from tests.bench.readers import crowd
from tests.rig.crowd import viewer
from tests.rig.large_table import Size, fill, requests_for
from tests.rig.server import Server
from tests.rig.tools import until

NEW = Size(teams=4, weeks=1, seasons=1, games=1, inspections=1)
LARGE = Size(teams=128, weeks=31, seasons=30, games=60, inspections=1000)
READERS, SOCKETS, RESULTS, SHOWN = 60, 500, 20, 8


@contextlib.contextmanager
def serving(folder):
    with contextlib.closing(Server(folder, "--simulate").start()) as table:
        until(lambda: table.state["desk"].get("season"), timeout=120)
        yield table


def answer_ms(table, request):
    body, started = request.next_body(), time.perf_counter()
    if request.is_socket:
        with contextlib.closing(viewer(table.port, request.url)) as socket:
            socket.recv(1 << 20)
    else:
        assert table.request(request.method, request.url, body)[0] == 200, request.label
    return (time.perf_counter() - started) * 1000


def show_slowest(figures, new, large):
    """Each is a first answer's time, and the median of the next three, by route."""
    for title, rank in (
        ("slowest at first", lambda route: large[route][0]),
        ("slowest again", lambda route: large[route][1]),
        ("grew most", lambda route: large[route][1] / new[route][1]),
    ):
        for route in sorted(large, key=rank, reverse=True)[:SHOWN]:
            which = 0 if title == "slowest at first" else 1
            figures.show(f"{title}: {route}", large[route][which], "ms", baseline=("new table", new[route][which]))


def run_and_stop(table):
    """How far a run of 2 s is out, and how long STOP takes in another, both in milliseconds."""
    seq = table.state["seq"]
    table.board("run", seconds=2)
    time.sleep(2.05)
    stop_ms = []
    for _ in range(5):
        table.board("run", seconds=2)
        started = time.perf_counter()
        table.board("stop")
        stop_ms.append((time.perf_counter() - started) * 1000)
    events = table.request("GET", f"/api/events?after={seq}")[1]["events"]
    return abs(next(it["elapsed_ms"] for it in events if it["type"] == "board_stopped") - 2000), max(stop_ms)


def show_crowds(figures, table, requests):
    table.play({"type": "put_away"})
    alone, in_a_crowd = run_and_stop(table), {}
    for request in requests:
        if request.method == "GET":
            with crowd(table, READERS, request.url):
                in_a_crowd[request.label] = run_and_stop(table)
    for which, (title, at_most) in enumerate((("a run of 2 s is out by", 1), ("STOP takes", 100))):
        worst = max(in_a_crowd, key=lambda route: in_a_crowd[route][which])
        label = f"{title}, at worst, with {READERS} readers of {worst}"
        figures.show(label, in_a_crowd[worst][which], "ms", baseline=("alone", alone[which]), at_most=at_most)


def enter_results(table):
    for number, match in enumerate(table.get("/api/tournament")["tournament"]["matches"][-RESULTS:]):
        table.post(
            "/api/tournament", {"type": "result", "match": match["key"], "home_score": 100 + number, "away_score": 0}
        )
        yield


def show_sockets(figures, table):
    process = psutil.Process(table.process.pid)
    idle = most = process.memory_info().rss
    with crowd(table, SOCKETS, "/live/hall"):
        for _ in enter_results(table):
            most = max(most, process.memory_info().rss)
    label = f"most memory with {SOCKETS} sockets, over {RESULTS} results"
    figures.show(label, most / 2**20, "MiB", baseline=("idle", idle / 2**20), ratio_at_most=1.5)


def result_cpu_ms(folder, teams):
    with serving(fill(folder, Size(teams, weeks=11, seasons=1, games=1, inspections=1))) as table:
        process = psutil.Process(table.process.pid)
        before = sum(process.cpu_times()[:2])
        list(enter_results(table))
        return (sum(process.cpu_times()[:2]) - before) / RESULTS * 1000


def run(figures, folder):
    times = []
    for name, size in (("new", NEW), ("large", LARGE)):
        with serving(fill(folder / name, size)) as table:
            requests = list(requests_for(table))
            answers = {it.label: [answer_ms(table, it) for _ in range(4)] for it in requests}
            times.append({route: (first, median(again)) for route, (first, *again) in answers.items()})
            if size is LARGE:
                show_slowest(figures, *times)
                show_crowds(figures, table, requests)
    with serving(folder / "large") as table:
        show_sockets(figures, table)
    many, few = result_cpu_ms(folder / "many", 128), result_cpu_ms(folder / "few", 12)
    figures.show("processor time for a result, 128 teams", many, "ms", baseline=("12 teams", few), ratio_at_most=2)
