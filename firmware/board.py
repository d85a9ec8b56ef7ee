"""The state machine that says when the board is on. Pure: elapsed time and the switches' levels are passed in.

It must behave like the controller's `relay_process/_machine.py`, and a test gives both the same inputs. A Pico's floats
have seven digits and its clock wraps, so this one keeps no timestamps, only durations in whole microseconds.
"""

from switch import BOUNCE, LONG_US, PRESS, RELEASE, Switch

LEASE_US = 450_000
HOLD_US = 450_000
QUIET_US = 100_000
ENDLESS_US = (1 << 30) - 1
WIRED = ("stop", "home", "away", "timed")


class Grant:
    """The runs that may start. With no letters it allows none."""

    def __init__(self, number: int = 0, letters: str = "", timed_us: int = 0) -> None:
        self.id = number
        self.timed_us = timed_us
        self.timed = "t" in letters
        self.pausable = "p" in letters
        self.timed_by_switch = "s" in letters
        self.open = "o" in letters
        self.switches = [name for name in ("home", "away") if name[0] in letters]
        self.practice = "r" in letters
        self.locked = "l" in letters


class Run:
    def __init__(self, by: str, lasts_us: int, ending: str, timed: bool, pausable: bool) -> None:
        self.by = by
        self.lasts_us = lasts_us
        self.ending = ending
        self.timed = timed
        self.pausable = pausable
        self.age_us = 0


class Board:
    """Methods that may start the board return why they did not, or "" if they did."""

    def __init__(self) -> None:
        self._switches = [Switch() for _ in WIRED]
        self._presses_for_us = LONG_US
        """How long presses have been allowed to start a run. Negative during the quiet time after a stop."""
        self._holder = ""
        self._hold_us = 0
        self.ticket = 0
        self.run: Run | None = None
        self.reports: list[str] = []
        self.reset(0, False, 0)

    def reset(self, cap_us: int, toggle: bool, lag_us: int) -> None:
        """Reset for a new host: off, with no grant and no lease. A switch that is held down stays held."""
        self.stop("relay_failed")
        self._cap_us, self._toggle, self._lag_us = cap_us, toggle, lag_us
        self._lease_us = self.ticket = self.timed_left_us = 0
        self.granted = Grant()
        self.reports = []
        self.refused = ""
        """Why the last press of a wired switch started nothing."""

    def pressed(self) -> int:
        bits = 0
        for bit in range(len(WIRED)):
            bits |= self._switches[bit].closed << bit
        return bits

    def is_switch_closing(self) -> bool:
        return any(switch.is_closing() for switch in self._switches)

    def advance(self, us: int) -> None:
        for switch in self._switches:
            switch.advance(us)
        self._presses_for_us = min(LONG_US, self._presses_for_us + us)
        lease_us, hold_us, run = self._lease_us, self._hold_us if self._holder else ENDLESS_US, self.run
        self._lease_us, self._hold_us = max(0, lease_us - us), max(0, self._hold_us - us)
        if run:
            run_us = run.lasts_us - run.age_us
            run.age_us += us
            first_us = min(run_us, lease_us, hold_us)
            if us >= first_us:
                lapsed = "lease_lapsed" if first_us == lease_us else "page_quiet"
                self.stop(run.ending if first_us == run_us else lapsed)

    def lease(self, age_us: int) -> None:
        """Renew the lease. It counts from when it was sent, `age_us` ago."""
        if not self._lease_us:
            self.ticket += 1  # Cancel any start that was queued while the table was frozen.
        self._lease_us = max(0, LEASE_US - max(0, age_us))

    def grant(self, grant: Grant, left_us: "int | None") -> None:
        """`left_us` is how much of the timed run is left. None keeps the present remainder."""
        self.stop("command")
        self.granted = grant
        self.timed_left_us = min(self.timed_left_us if left_us is None else left_us, grant.timed_us)
        self._presses_for_us = min(self._presses_for_us, 0)

    def stop(self, reason: str) -> None:
        self.ticket += 1
        run, self.run, self._holder = self.run, None, ""
        if run is None:
            return
        elapsed_us = max(0, run.age_us - self._lag_us)
        if run.timed:
            self.timed_left_us = 0 if reason == "time_up" else max(0, self.timed_left_us - elapsed_us)
        self._presses_for_us = -QUIET_US
        self.reports.append(f"off,{reason},{elapsed_us}")

    def read(self, closed: int) -> None:
        """Process the switches' levels, given as one bit for each of `WIRED`."""
        for bit in range(len(WIRED)):
            control, switch = WIRED[bit], self._switches[bit]
            edge = switch.read(bool(closed >> bit & 1))
            if not edge:
                continue
            if control == "stop":
                if edge in (PRESS, BOUNCE):
                    self.stop("stop")
            elif edge == PRESS:
                self._press(control, switch.held_us)
            elif edge == RELEASE and control != "timed" and not self._toggle:
                self._release_switch(control)

    def start(self, ticket: "int | None") -> str:
        return self._refusal(ticket) or self._start_timed("screen_button")

    def practice(self, us: int, ticket: "int | None") -> str:
        if not self.granted.practice:
            return "game_on"
        return self._refusal(ticket) or self._begin("practice", "screen_button", us)

    def press(self, holder: str, ticket: "int | None") -> str:
        refusal = self._refusal(ticket) or self._start_by_switch("screen_switch")
        if not refusal and self.run and self.run.pausable:
            self._holder, self._hold_us = holder, HOLD_US
        return refusal

    def hold(self, holder: str) -> None:
        if holder == self._holder:
            self._hold_us = HOLD_US

    def release(self, holder: str) -> None:
        if self._holder and holder == self._holder:
            self.stop("switch")
        elif self.run is None:
            self.ticket += 1  # The release may have overtaken its press.

    def _press(self, control: str, held_us: int) -> None:
        if self.run:
            if self.run.pausable and self.run.by in (control, "screen_button"):
                self.stop("switch")
        elif held_us <= self._presses_for_us:
            start = self._start_timed if control == "timed" else self._start_by_switch
            self.refused = self._refusal(None) or start(control)

    def _release_switch(self, control: str) -> None:
        if self.run and self.run.by == control and self.run.pausable:
            self.stop("switch")

    def _refusal(self, ticket: "int | None") -> str:
        if ticket not in (None, self.ticket):
            return "stale_grant"
        if not self._lease_us:
            return "no_lease"
        if self._switches[0].closed:
            return "stop_held"
        if self.run:
            return "running"
        return "locked" if self.granted.locked else ""

    def _start_timed(self, by: str) -> str:
        if not self.granted.timed or self.timed_left_us <= 0:
            return "none_due"
        return self._begin("timed", by, self.timed_left_us)

    def _start_by_switch(self, by: str) -> str:
        grant = self.granted
        if grant.timed_by_switch and self.timed_left_us > 0:
            return self._start_timed(by)
        if not grant.open:
            return "none_due"
        if by != "screen_switch" and by not in grant.switches:
            return "not_your_switch"
        return self._begin("open", by, ENDLESS_US)

    def _begin(self, kind: str, by: str, us: int) -> str:
        limit_us, timed = min(us, self._cap_us), kind == "timed"
        ending = "time_up" if us == limit_us else "cap"
        self.run = Run(by, max(0, limit_us + self._lag_us), ending, timed, not timed or self.granted.pausable)
        self.reports.append(f"on,{self.granted.id},{kind},{by},{limit_us}")
        return ""
