"""The real firmware under real MicroPython, on a simulated HX711 and pins, with a pty for its USB port."""

import json
import os
import signal
import subprocess
import threading
import time
import tty

from buzzboard.pico.framing import frame
from tests.rig.tools import ROOT, program

CALIBRATED = frame("1,-81234,13727500").strip()[1:]
RELAY_PIN = 16
BOOT = """
import os
if "boot.py" in os.listdir("{firmware}"):
    import boot
import main
"""


class Pico:
    def __init__(self, folder, firmware=ROOT / "firmware"):
        self._command = [program("micropython"), "-c", BOOT.format(firmware=firmware)]
        self._env = {"MICROPYPATH": f"{ROOT / 'tests/firmware/pico'}:{firmware}"}
        self.folder, self.port = folder, folder / "port"
        self.scene = {"grams": 0, "speed": 1}
        folder.mkdir()
        self.set()
        self.process = self.host_end = None
        self.resets = 0
        """By the watchdog."""
        self._complaints = b""
        self._powered = threading.Lock()

    def set(self, **scene):
        self.scene |= scene
        (draft := self.folder / f"world.{threading.get_ident()}").write_text(json.dumps(self.scene))
        draft.rename(self.folder / "world.json")

    def power_on(self):
        if self.host_end is None:
            self._own_end, self.host_end = os.openpty()
            tty.setraw(self.host_end)
            self.port.symlink_to(os.ttyname(self.host_end))
        self._boot()
        self._hardware = threading.Thread(target=self._reset_when_the_watchdog_bites)
        self._hardware.start()
        return self

    def _boot(self):
        usb = self._own_end
        self.process = subprocess.Popen(
            self._command, stdin=usb, stdout=usb, stderr=subprocess.PIPE, cwd=self.folder, env=self._env
        )

    def _reset_when_the_watchdog_bites(self):
        while process := self.process:
            self._complaints += process.communicate()[1]
            if process.returncode not in (-signal.SIGALRM, -signal.SIGKILL):
                return  # Back at MicroPython's prompt, the pin is as the firmware left it.
            with (self.folder / f"output-{RELAY_PIN}").open("a") as pin:
                pin.write(f"0 {time.monotonic()}\n")
            with self._powered:
                if self.process is None or process.returncode == -signal.SIGKILL:
                    return
                self.set(fault=None if self.scene.get("fault") == "hang" else self.scene.get("fault"))
                self._boot()
                self.resets += 1

    def power_off(self):
        """The pty stays, for a `Cable`."""
        with self._powered:
            process, self.process = self.process, None
        if process:
            process.kill()
            self._hardware.join()

    def close(self):
        """Cut the power, and take the port away."""
        self.power_off()
        if self.host_end is not None:
            self.port.unlink()
            os.close(self.host_end)
            os.close(self._own_end)
            self.host_end = None
            assert (self._complaints, self.times("pulse-too-long"), self.times("watchdog-starved")) == (b"", [], [])

    def times(self, what):
        """When, in the Pico's own seconds, the simulation logged this."""
        path = self.folder / "world.log"
        rows = [row.split() for row in (path.read_text() if path.exists() else "").split("\n")[:-1]]
        return [int(ms) / 1000 for ms, text in rows if text == what]
