"""A simulated Pico as a table's relay: the far side of its pins, and a USB cable that a test can meddle with."""

import contextlib
import os
import select
import threading
import time
import tty

from buzzboard.relay.supervisor import RENEW_S
from tests.rig.pico import CALIBRATED, RELAY_PIN, Pico
from tests.rig.pins import AWAY, HOME, STOP, TIMED, Pins
from tests.rig.tools import until

ON_THE_PICO = {HOME: 18, AWAY: 19, STOP: 20, TIMED: 21}


def relay_pico(folder, **options):
    pico = Pico(folder, **options)
    (folder / "calibration.txt").write_bytes(CALIBRATED)
    pico.set(real_time=True, closed=[])
    return pico


def wait_until_ready(table):
    """A table that has just woken is answered before its next lease is out, and the Pico starts nothing without one."""
    hold = {"action": "hold", "holder": "nobody"}
    until(lambda: table.state["board"]["ready"], timeout=30)
    until(lambda: table.request("POST", "/api/board", hold)[0] == 200)
    time.sleep(2 * RENEW_S)
    until(lambda: table.request("POST", "/api/board", hold)[0] == 200)
    return table


class PicoPins(Pins):
    """A switch goes by its number on the Pi, so that one test can drive either."""

    def __init__(self, pico):
        self.pico, self.folder, self._released = pico, pico.folder, 0

    def close(self):
        self.pico.close()

    def set(self, pin, *, closed):
        others = [number for number in self.pico.scene["closed"] if number != ON_THE_PICO[pin]]
        self.pico.set(closed=[*others, ON_THE_PICO[pin]] if closed else others)
        return time.monotonic()

    def changes(self, pin=RELAY_PIN):
        return super().changes(RELAY_PIN)

    @property
    def starts(self):
        return self.levels().count(True)


class Cable:
    """Carries whole lines. `to_pico` and `to_host` take a line, and give the bytes that arrive in its place."""

    def __init__(self, pico):
        self.port = pico.folder / "cable"
        self.to_pico = self.to_host = bytes
        self.sent = []
        """All that the host has sent."""
        self._pico, self._thread = pico, None
        self.plug()

    def plug(self):
        if self._thread is None:
            self._ours, self._theirs = os.openpty()
            tty.setraw(self._theirs)
            os.set_blocking(self._ours, False)
            self.port.symlink_to(os.ttyname(self._theirs))
            self._pulled = threading.Event()
            self._thread = threading.Thread(target=self._carry)
            self._thread.start()

    def pull(self):
        """The Pico keeps its power, as behind a powered hub. That leaves the stopping to its firmware."""
        if self._thread:
            self._pulled.set()
            self._thread.join()
            self._thread = None
            self.port.unlink()
            os.close(self._ours)
            os.close(self._theirs)

    close = pull

    def deliver(self, data):
        os.write(self._pico.host_end, data)

    def garble_the_next(self, direction, containing=b"$BR1"):
        """Gives an event that is set once it has happened."""
        done = threading.Event()

        def garble(line):
            if containing not in line:
                return line
            setattr(self, direction, bytes)
            done.set()
            return line[:6] + bytes([line[6] ^ 1]) + line[7:]

        setattr(self, direction, garble)
        return done

    def _carry(self):
        partial = {self._ours: b"", self._pico.host_end: b""}
        while not self._pulled.is_set():
            for end in select.select(list(partial), [], [], 0.005)[0]:
                *lines, partial[end] = (partial[end] + os.read(end, 4096)).split(b"\n")
                for line in (line + b"\n" for line in lines):
                    if end == self._ours:
                        self.sent.append(line)
                        self.deliver(self.to_pico(line))
                    else:
                        with contextlib.suppress(BlockingIOError):
                            os.write(self._ours, self.to_host(line))
