"""The far side of the pins: closes switches and watches the relay of a real relay process.

That process loads `pin_factory.py` through `GPIOZERO_PIN_FACTORY`. Like a Pi's, an output keeps its level when its
owner dies.
"""

import contextlib
import os
import shutil
import socket
import tempfile
import time
from pathlib import Path

from tests.rig.tools import until

RELAY, HEARTBEAT, TIMED, HOME, AWAY, STOP = 17, 27, 22, 23, 24, 25


class Pins:
    def __init__(self):
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        shutil.copy(Path(__file__).with_name("pin_factory.py"), self.folder)
        package = self.folder / "rig-0.dist-info"
        package.mkdir()
        (package / "METADATA").write_text("Metadata-Version: 2.1\nName: rig\nVersion: 0\n")
        (package / "entry_points.txt").write_text("[gpiozero_pin_factories]\nrig = pin_factory:RigFactory\n")
        path = os.pathsep.join(filter(None, (str(self.folder), os.environ.get("PYTHONPATH"))))
        self.env = {"GPIOZERO_PIN_FACTORY": "rig", "PYTHONPATH": path, "RIG_PINS": str(self.folder)}
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._released = 0

    def close(self):
        self._socket.close()
        self._scratch.cleanup()

    def set(self, pin, *, closed, edge=True):
        """Gives the monotonic time of the change."""
        (self.folder / f"closed-{pin}").write_text("1" if closed else "")
        now = time.monotonic()
        with contextlib.suppress(FileNotFoundError, ConnectionRefusedError):  # No relay process yet.
            self._socket.sendto(bytes((pin, closed, edge)), str(self.folder / "inputs"))
        return now

    def bounce(self, pin, closed_s=0.011):
        """Release a worn switch: it opens for 8 ms, closes again, and only then stays open.

        Gives the longest that it can have been open in between, which a busy machine stretches.
        """
        opened = self.set(pin, closed=False)
        time.sleep(0.008)
        self.set(pin, closed=True)
        open_s = time.monotonic() - opened
        time.sleep(closed_s)
        self.set(pin, closed=False)
        return open_s

    @contextlib.contextmanager
    def out_of_reach(self):
        """No new process can open the pins."""
        (marker := self.folder / "out-of-reach").touch()
        yield
        marker.unlink()

    def pull(self, pin=RELAY):
        return (self.folder / f"pull-{pin}").read_text()

    def changes(self, pin=RELAY):
        """Each level that an output was given, with its monotonic time."""
        path = self.folder / f"output-{pin}"
        rows = [row.split() for row in (path.read_text() if path.exists() else "").split("\n")[:-1]]
        return [(level == "1", float(when)) for level, when in rows]

    def levels(self, pin=RELAY):
        return [level for level, _ in self.changes(pin)]

    @property
    def on(self):
        return self.levels()[-1]

    def wait(self, *, on):
        """Gives the time at which the relay's pin took this level."""
        return until(lambda: (last := self.changes()[-1])[0] == on and last[1])

    def press(self, server, pin):
        """Close a switch, once the quiet time after a stop or a release has passed, and see that it has counted."""
        until(lambda: time.monotonic() > max(self.changes()[-1][1], self._released) + 0.12)
        held = len(server.state["board"]["pressed"])
        self.set(pin, closed=True)
        until(lambda: len(server.state["board"]["pressed"]) > held)

    def release(self, server, pin):
        held = len(server.state["board"]["pressed"])
        self.set(pin, closed=False)
        until(lambda: len(server.state["board"]["pressed"]) < held)
        self._released = time.monotonic()

    def tap(self, server, pin):
        self.press(server, pin)
        self.release(server, pin)
