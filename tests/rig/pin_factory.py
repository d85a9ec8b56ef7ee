"""gpiozero's mock pins with wires to a test. See `pins.py`."""

import os
import socket
import threading
import time
from pathlib import Path

from gpiozero.pins.mock import MockFactory, MockPin

FOLDER = Path(os.environ["RIG_PINS"])


class RigPin(MockPin):
    _log = None

    def _set_state(self, value):
        super()._set_state(value)
        self.clear_states()
        if self._log is None:
            self._log = os.open(FOLDER / f"output-{self.info.name[4:]}", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        os.write(self._log, f"{int(value)} {time.monotonic()}\n".encode())

    def _set_pull(self, value):
        super()._set_pull(value)
        (FOLDER / f"pull-{self.info.name[4:]}").write_text(value)
        held = FOLDER / f"closed-{self.info.name[4:]}"
        if held.exists() and held.read_text():
            self._state = False

    def close(self):
        """As gpiozero's lgpio pins do."""
        super().close()
        self._set_pull("floating")


class RigFactory(MockFactory):
    def __init__(self):
        if (FOLDER / "out-of-reach").exists():
            raise OSError("the rig's pins are out of reach")
        super().__init__(pin_class=RigPin)
        (FOLDER / "inputs").unlink(missing_ok=True)
        self._inputs = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._inputs.bind(str(FOLDER / "inputs"))
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        while True:
            number, closed, edge = self._inputs.recv(3)
            pin = self.pin(number)
            if not edge:
                pin._state = not closed
            elif closed:
                pin.drive_low()
            else:
                pin.drive_high()
