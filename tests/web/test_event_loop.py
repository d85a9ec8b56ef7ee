"""The event loop renews the relay's lease and passes on STOP, so no route may do work there that grows with the data.

Nothing here is timed. The lines of Buzzboard's code that run in each turn of the loop are counted instead.
"""

import asyncio
import contextlib
import sys
from concurrent.futures import Future

import pytest

from tests.rig.crowd import viewer
from tests.rig.large_table import Size, fill, requests_for
from tests.rig.tools import until

pytestmark = pytest.mark.slow

SMALL = Size(teams=4, weeks=1, seasons=2, games=1, inspections=2)
LARGE = Size(teams=64, weeks=12, seasons=3, games=1, inspections=128)
NOISE = 700
"""Lines that the scale, the relay and the health check may add to any turn."""
MAX_ENCODED = 64 * 1024


class LoopWork:
    """The most lines in one turn of a program's event loop, and the longest JSON that was encoded there."""

    def __init__(self, table):
        self._table, self._lines = table, 0
        self.most_lines = self.longest_json = 0

    def _on_call(self, frame, *_):
        if frame.f_code is asyncio.BaseEventLoop._run_once.__code__:
            self.most_lines, self._lines = max(self.most_lines, self._lines), 0
        return self._on_line if frame.f_globals.get("__name__", "").startswith("buzzboard.") else None

    def _on_line(self, frame, event, value):
        self._lines += 1
        if event == "return" and frame.f_code.co_name == "write_json" and value:
            self.longest_json = max(self.longest_json, len(value))
        return self._on_line

    def _trace(self, function):
        done = Future()
        self._table.loop.call_soon_threadsafe(lambda: done.set_result(sys.settrace(function)))
        done.result(30)

    def __enter__(self):
        self._trace(self._on_call)
        return self

    def __exit__(self, *_):
        self._trace(None)


def work_by_route(table):
    work = {}
    for request in list(requests_for(table)):
        body = request.next_body()
        with LoopWork(table) as work[request.label]:
            if request.is_socket:
                with contextlib.closing(viewer(table.port, request.url)) as socket:
                    received = b""
                    while not received.endswith(b"]"):
                        received += socket.recv(1 << 20)
            else:
                status, answer = table.request(request.method, request.url, body)
                assert status == 200, (request.label, answer)
    return work


def test_no_route_does_more_on_the_event_loop_for_a_large_table_than_for_a_small_one(serve, tmp_path):
    work = []
    for name, size in (("small", SMALL), ("large", LARGE)):
        table = serve("--simulate", folder=fill(tmp_path / name, size))
        until(lambda table=table: table.state["desk"].get("season") and table.state["scale"]["state"] == "ready")
        work.append(work_by_route(table))
        table.stop()
    small, large = work
    assert len(large) > 60
    growth = {route: (small[route].most_lines, it.most_lines) for route, it in large.items()}
    assert {route: lines for route, lines in growth.items() if lines[1] > 1.2 * lines[0] + NOISE} == {}
    assert {route: it.longest_json for route, it in large.items() if it.longest_json > MAX_ENCODED} == {}
