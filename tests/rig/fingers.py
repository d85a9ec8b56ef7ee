"""Taps as a hand makes them, and a table that answers late. Playwright's own taps wait for a page to be ready."""

import time

from playwright.sync_api import expect


class Finger:
    """Stays over the place where a control stood. It is a mouse on a screen with no touch."""

    def __init__(self, control):
        self.page = control.page
        control.hover()
        box = control.bounding_box()
        self.x, self.y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self._touch = self.page.evaluate("navigator.maxTouchPoints") and self.page.context.new_cdp_session(self.page)

    def down(self):
        if self._touch:
            self._touch.send(
                "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": self.x, "y": self.y}]}
            )
        else:
            self.page.mouse.move(self.x, self.y)
            self.page.mouse.down()

    def up(self):
        if self._touch:
            self._touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        else:
            self.page.mouse.up()

    def tap(self):
        self.down()
        self.up()


def stop_time(page):
    """The page's timers then run only by `a_moment_passes`, so a test decides which taps are quick."""
    page.clock.install(time=(now := time.time()))
    page.clock.pause_at(now + 3600)
    page.reload()


def a_moment_passes(page):
    """Longer than a double tap."""
    page.clock.run_for(400)
    expect(page.locator(".tap-cover")).to_have_count(0)


class Held:
    """Keeps a page's requests to one route from the table, until `release`."""

    def __init__(self, page, pattern):
        self._page, self._holding, self.routes = page, True, []
        page.route(pattern, lambda route: self.routes.append(route) if self._holding else route.continue_())

    def wait_for(self, count):
        deadline = time.monotonic() + 15
        while len(self.routes) < count:
            assert time.monotonic() < deadline, f"{len(self.routes)} requests came, not {count}"
            self._page.evaluate("0")  # Playwright hears of requests only during a call.

    def release(self):
        """One at a time, in the order in which they were made."""
        self._holding = False
        for route in self.routes:
            route.fulfill(response=route.fetch())


def posts_of(page, path):
    """A list that fills with the bodies which the page sends there."""
    sent = []
    page.on(
        "request",
        lambda request: request.method == "POST" and request.url.endswith(path) and sent.append(request.post_data),
    )
    return sent
