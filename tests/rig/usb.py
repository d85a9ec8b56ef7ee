"""The system's listing of serial ports, as a table's process sees it. The ports themselves are ptys."""

import json
import os

PICO = {"vid": 0x2E8A, "pid": 0x0005, "product": "Board in FS mode"}
ADAPTER = {"vid": 0x0403, "pid": 0x6001, "product": "FT232R USB UART"}
_LISTING = """
import json, pathlib
from serial.tools import list_ports, list_ports_common

def comports():
    for device, fields in json.loads(pathlib.Path(__file__).with_name("ports.json").read_text()).items():
        port = list_ports_common.ListPortInfo(device)
        vars(port).update(fields)
        yield port

list_ports.comports = comports
"""


class Usb:
    def __init__(self, folder):
        self._folder, self._ports = folder, {}
        folder.mkdir()
        (folder / "sitecustomize.py").write_text(_LISTING)
        self._write()

    def env(self, other=None):
        """For a table, with any `other` variables."""
        other = other or {}
        paths = (str(self._folder), other.get("PYTHONPATH") or os.environ.get("PYTHONPATH"))
        return other | {"PYTHONPATH": os.pathsep.join(filter(None, paths))}

    def plug(self, link, kind):
        """Gives the name under which it is listed."""
        self._ports[name := os.path.realpath(link)] = kind
        self._write()
        return name

    def _write(self):
        (draft := self._folder / "ports.new").write_text(json.dumps(self._ports))
        draft.replace(self._folder / "ports.json")
