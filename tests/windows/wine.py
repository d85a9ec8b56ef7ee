"""A fresh Windows, and Buzzboard's commands in it."""

import os
import re
import shutil
import subprocess
from enum import IntEnum
from pathlib import Path

import psutil

from tests.rig.server import Server
from tests.rig.tools import ROOT
from tests.windows import build

SAYS_ITS_ID = "import os, buzzboard.cli; print('Process', os.getpid(), flush=True); buzzboard.cli.main()"
THROUGH_A_PIPE = ("bash", "-c", 'exec "$@" </dev/null > >(cat) 2>&1', "bash")
"""Under Wine 8, Python cannot start with a Linux file as its output."""


class ConsoleEvent(IntEnum):
    CTRL_C, CTRL_BREAK, CLOSE = range(3)


def on_z(path):
    return "Z:" + str(path).replace("/", "\\")


def _words(arguments):
    return [on_z(it) if isinstance(it, Path) else str(it) for it in arguments]


class Wine:
    def __init__(self, name="prefix"):
        self.prefix = build.CACHE / name
        self.python = ("wine", str(build.python()))
        self.env = {
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",  # No downloads, and no desktop menus.
            "DISPLAY": "",
            "BROWSER": "cmd /c rem %s",  # It opens nothing.
            "LC_ALL": "C.UTF-8",  # For Linux's file names. Windows' own encoding is then 1252.
            "PYTHONUTF8": "0",
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPATH": on_z(ROOT / "controller"),
            "PYTHONPYCACHEPREFIX": on_z(build.CACHE / "pycache"),
        }
        shutil.rmtree(self.prefix, ignore_errors=True)
        self.prefix.mkdir()
        self._tool("wineserver", "--persistent")
        self._tool("wine", "wineboot", "--init")

    def _tool(self, *command):
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        subprocess.run(command, env=os.environ | self.env, timeout=300, check=True, **quiet)

    def reboot(self):
        """Ends every program in it at once, and frees their ports."""
        for flag in ("--kill", "--wait", "--persistent"):
            self._tool("wineserver", flag)
        self._tool("wine", "wineboot")

    def close(self):
        self._tool("wineserver", "--kill")  # The one of this prefix.
        shutil.rmtree(self.prefix, ignore_errors=True)

    def start(self, *arguments):
        """Python, with these arguments."""
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([*self.python, *_words(arguments)], env=os.environ | self.env, **pipes)

    def run(self, *arguments, stdin=b""):
        """Gives Python's status, and all that it printed, which must be UTF-8."""
        process = self.start(*arguments)
        printed = b"".join(process.communicate(stdin, timeout=180)).decode()
        return process.returncode, printed

    def cli(self, *arguments, stdin=b""):
        return self.run("-m", "buzzboard", *arguments, stdin=stdin)

    def com_port(self, number):
        """Where a link to a pty makes that port."""
        return self.prefix / f"dosdevices/com{number}"


def relay_processes():
    """Wine's processes are not their parents' children."""
    running = psutil.process_iter(["cmdline"])
    return [it for it in running if "buzzboard.relay_process._process" in (it.info["cmdline"] or ())]


class WindowsServer(Server):
    def __init__(self, wine, folder, *flags, **options):
        launcher = (*THROUGH_A_PIPE, *wine.python, "-c", SAYS_ITS_ID)
        super().__init__(on_z(folder), *_words(flags), env=wine.env, launcher=launcher, **options)
        self._wine, self.folder = wine, folder

    def kill(self):
        """It restarts on new ports. Wine 8 may keep the sockets of a program that is killed while it uses them."""
        super().kill()
        self.port = self.mqtt_port = 0

    def kill_and_reboot(self):
        """It restarts on the same ports, so it needs a Wine to itself."""
        super().kill()
        self._wine.reboot()

    def stop_by(self, event):
        process_id = re.search(r"Process (\d+)", self.output)[1]
        assert self._wine.run(Path(__file__).with_name("console_event.py"), process_id, int(event)) == (0, "")
        return self.process.wait(30)
