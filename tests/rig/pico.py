"""The real firmware under real MicroPython, on a simulated HX711, with a pty for its USB port."""

import json
import os
import subprocess
import tty

from tests.rig.tools import ROOT, program


class Pico:
    def __init__(self, folder):
        self._program = program("micropython")
        self.folder, self.port = folder, folder / "port"
        self._scene = {"grams": 0, "speed": 1}
        folder.mkdir()
        self.set()
        self.process = None

    def set(self, **scene):
        self._scene |= scene
        (draft := self.folder / "world.new").write_text(json.dumps(self._scene))
        draft.rename(self.folder / "world.json")

    def power_on(self):
        ours, self.host_end = os.openpty()
        tty.setraw(self.host_end)
        self.port.symlink_to(os.ttyname(self.host_end))
        env = {"MICROPYPATH": f"{ROOT / 'tests/firmware/pico'}:{ROOT / 'firmware'}"}
        command = [self._program, ROOT / "firmware/main.py"]
        self.process = subprocess.Popen(
            command, stdin=ours, stdout=ours, stderr=subprocess.PIPE, cwd=self.folder, env=env
        )
        os.close(ours)
        return self

    def close(self):
        """Cut the power."""
        if self.process:
            self.process.kill()
            complaints, self.process = self.process.communicate()[1], None
            self.port.unlink()
            os.close(self.host_end)
            assert (complaints, self.times("pulse-too-long"), self.times("watchdog-starved")) == (b"", [], [])

    def times(self, what):
        """When, in the Pico's own seconds, the simulation logged this."""
        path = self.folder / "world.log"
        rows = [row.split() for row in (path.read_text() if path.exists() else "").split("\n")[:-1]]
        return [int(ms) / 1000 for ms, text in rows if text == what]
