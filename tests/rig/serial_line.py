"""A pty with a fixed name, which can be unplugged, with a balance that repeats one line at its far end."""

import contextlib
import os
import threading
import tty


class SerialLine:
    def __init__(self, path):
        self.path = path
        self.repeating = b""
        self.heard = b""
        self._ends = ()
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self.plug()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def plug(self):
        ours, theirs = os.openpty()
        tty.setraw(theirs)
        os.set_blocking(ours, False)
        self._ends = ours, theirs
        self.path.symlink_to(os.ttyname(theirs))

    def unplug(self):
        with self._lock:
            self.path.unlink(missing_ok=True)
            for end in self._ends:
                os.close(end)
            self._ends = ()

    def write(self, data):
        with self._lock, contextlib.suppress(BlockingIOError):
            if self._ends:
                os.write(self._ends[0], data)

    def show(self, grams):
        """As an A&D balance does."""
        self.repeating = f"ST,{grams:+09.2f}  g\r\n".encode()

    def _run(self):
        while not self._closing.wait(0.05):
            self.write(self.repeating)
            with self._lock, contextlib.suppress(BlockingIOError):
                self.heard += os.read(self._ends[0], 4096) if self._ends else b""

    def close(self):
        self._closing.set()
        self._thread.join()
        self.unplug()
