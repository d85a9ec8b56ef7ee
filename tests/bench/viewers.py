"""From a tap in Chromium to the frame in which a scoreboard in Chromium shows it, with more viewers on sockets."""

import contextlib
import selectors
import threading

import psutil

from tests.bench.figures import percentile
from tests.rig.browser import PHONE, Coach, Screens, chromium
from tests.rig.crowd import viewer
from tests.rig.games import SCRIMMAGE, UNDO, correct
from tests.rig.server import Server

NOW = "performance.timeOrigin + performance.now()"
WATCH = f"""window.shown = [];
new MutationObserver(() => requestAnimationFrame(() => shown.push({NOW})))
  .observe(document.querySelector('main'), {{childList: true}})"""


def keep_reading(selector, done):
    while not done.is_set():
        for key, _ in selector.select(0.1):
            key.fileobj.recv(1 << 16)


def taps(screens, table, count=60):
    coach, scoreboard = Coach(screens.open(table, "/console", PHONE)), screens.open(table, "/scoreboard")
    coach.page.evaluate(f"addEventListener('pointerup', () => {{ window.tapped = {NOW}; }}, true)")
    scoreboard.wait_for_selector("#situation")
    scoreboard.evaluate(WATCH)
    delays = []
    for _ in range(count // 2):
        coach.tap("[data-offer=incomplete]")
        for target in ("#lead", "#undo"):
            scoreboard.evaluate("shown.length = 0")
            coach.tap(target)
            coach.page.wait_for_timeout(380)  # The browsers are left alone while the play travels.
            scoreboard.wait_for_function("() => shown.length")
            delays.append(scoreboard.evaluate("shown[0]") - coach.page.evaluate("tapped"))
    for page in (coach.page, scoreboard):
        page.close()
    return percentile(delays, 95)


def run(figures, folder):
    with contextlib.ExitStack() as stack:
        table = stack.enter_context(contextlib.closing(Server(folder, "--manual").start()))
        table.play(*SCRIMMAGE)
        screens = stack.enter_context(contextlib.closing(Screens(stack.enter_context(chromium()))))
        alone = taps(screens, table)

        selector, done = selectors.DefaultSelector(), threading.Event()
        for _ in range(49):
            selector.register(stack.enter_context(viewer(table.port)), selectors.EVENT_READ)
        (reading := threading.Thread(target=keep_reading, args=(selector, done))).start()
        stack.callback(reading.join)
        stack.callback(done.set)
        crowded = taps(screens, table)
        figures.show("p95 with 50 viewers", crowded, "ms", baseline=("with one", alone), at_most=100)

        process = psutil.Process(table.process.pid)
        # Enough traffic to fill the kernel's buffers for a viewer that never reads, first without one and then with.
        growth = []
        for stalled in (0, 1):
            before = process.memory_info().rss
            for _ in range(stalled):
                stack.enter_context(viewer(table.port, "/live/table"))
            for number in range(600):
                table.play(correct(home_score=number % 99), UNDO)
            growth.append((process.memory_info().rss - before) / 2**20)
        figures.show(
            "memory growth over 1,200 commands with a stalled viewer",
            growth[1],
            "MiB",
            baseline=("without", growth[0]),
            at_most=3,
        )
        figures.show(
            "p95 with the stalled viewer too", taps(screens, table), "ms", baseline=("without", crowded), at_most=100
        )
