"""A Pico with nothing but MicroPython: its real prompt, on a pty."""

import os
import subprocess
import tty

from tests.rig.tools import ROOT, program


def _programs_in(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.py")}


class BlankPico:
    def __init__(self, folder):
        self.port, self.files = folder / "blank-pico", folder / "flash"
        self.files.mkdir()
        self._ends = ours, theirs = os.openpty()
        tty.setraw(theirs)
        self.port.symlink_to(os.ttyname(theirs))
        self._process = subprocess.Popen([program("micropython")], stdin=ours, stdout=ours, stderr=ours, cwd=self.files)

    @property
    def has_the_firmware(self):
        return _programs_in(self.files) == _programs_in(ROOT / "firmware")

    def close(self):
        self._process.kill()
        self._process.wait()
        for end in self._ends:
            os.close(end)
