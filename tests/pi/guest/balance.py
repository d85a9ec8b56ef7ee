"""An A&D balance at the far end of the USB adapter's cable. It speaks only when asked, so both ways are tried."""

import os
import select
import termios
import threading
import tty

ADAPTER = "/dev/ttyUSB0"
FAR_END = "/dev/ttyS2"


class Balance:
    def __init__(self):
        self.grams = 0
        self._port = os.open(FAR_END, os.O_RDWR | os.O_NOCTTY)
        tty.setraw(self._port)
        termios.tcflush(self._port, termios.TCIFLUSH)
        self._closing = False
        self._thread = threading.Thread(target=self._answer, daemon=True)
        self._thread.start()

    def _answer(self):
        while not self._closing:
            if select.select([self._port], [], [], 0.2)[0] and b"Q" in os.read(self._port, 4096):
                os.write(self._port, f"ST,{self.grams:+09.2f}  g\r\n".encode())

    def close(self):
        self._closing = True
        self._thread.join()
        os.close(self._port)
