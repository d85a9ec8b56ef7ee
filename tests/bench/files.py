"""Small workbooks that are costly to read, sent to a table whose board is running."""

import contextlib
import time

import psutil

from tests.bench.load import conditions, repeatedly
from tests.rig import workbooks
from tests.rig.server import Server


def upload(table, data):
    """The status, the seconds taken, and the most MiB that the table's processes held together."""
    process, peaks = psutil.Process(table.process.pid), [0]

    def weigh():
        with contextlib.suppress(psutil.NoSuchProcess):
            peaks.append(sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 2**20)
        time.sleep(0.02)

    with repeatedly(weigh):
        started = time.monotonic()
        status, _ = table.request("POST", "/api/rosters/read", data)
        return status, time.monotonic() - started, max(peaks)


def run(figures, folder):
    costly = [make() for make in workbooks.COSTLY]
    with contextlib.closing(Server(folder, "--simulate", config="[board]\nrun_cap_seconds = 120").start()) as table:
        for name, condition in conditions(table).items():
            with condition():
                table.board("run", seconds=120)
                _, usual_s, usual_mib = upload(table, workbooks.ordinary())
                statuses, seconds, mebibytes = zip(*(upload(table, data) for data in costly), strict=True)
                cut_short = not table.state["board"]["on"]
                table.board("stop")
            figures.show(f"{name}: not refused", sum(status != 413 for status in statuses), at_most=0)
            figures.show(f"{name}: runs cut short", int(cut_short), at_most=0)
            figures.show(f"{name}: slowest refusal", max(seconds), "s", baseline=("a roster", usual_s), ratio_at_most=8)
            figures.show(f"{name}: memory", max(mebibytes), "MiB", baseline=("a roster", usual_mib), ratio_at_most=2)
