"""A scale with no hardware: a model of the load cell, sending our firmware's lines through a local socket."""

import contextlib
import math
import random
import socket
import threading
import time

from buzzboard.pico.framing import VERSION, command, frame

SAMPLE_S = 0.1
SETTLE_S = 0.3

# Fitted to a 100 g TAL221 on an HX711: sd 0.0069 g, lag-1 correlation 0.82, and sd 0.0059 g for a mean of ten.
WHITE_SD_G = 0.0025
SLOW_SD_G = 0.00643
SLOW_CORRELATION = 0.943
WANDER_SD_G = 0.0003
"""The drift of the zero per sample. It adds up to a range of about 0.035 g in nine minutes."""


class Cell:
    """What the cell reads. Pure but for its seeded noise: the time is passed in."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._slow = self._random.gauss(0, SLOW_SD_G)
        self._from = self._to = self._changed = self._wander = 0.0
        self.noisy = True

    def put(self, grams: float, now: float) -> None:
        self._from, self._to, self._changed = self._load(now), grams, now

    def zero(self) -> None:
        self._wander = -self._to

    def _load(self, now: float) -> float:
        progress = min(1.0, max(0.0, (now - self._changed) / SETTLE_S))
        return self._from + (self._to - self._from) * progress * progress * (3 - 2 * progress)

    def sample(self, now: float) -> float:
        if not self.noisy:
            return self._load(now) + self._wander
        gauss = self._random.gauss
        self._slow = SLOW_CORRELATION * self._slow + gauss(0, SLOW_SD_G * math.sqrt(1 - SLOW_CORRELATION**2))
        self._wander += gauss(0, WANDER_SD_G)
        return self._load(now) + self._wander + self._slow + gauss(0, WHITE_SD_G)


class SimulatedScale:
    def __init__(self) -> None:
        self._cell = Cell()
        self._cell.noisy = False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._listener.setblocking(False)
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        """pyserial opens this as it does a port, on every platform."""
        self._reader: socket.socket | None = None
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="simulated scale", daemon=True)
        self._thread.start()

    def put(self, grams: float, *, noisy: bool) -> None:
        self._cell.noisy = noisy
        self._cell.put(grams, time.monotonic())

    def close(self) -> None:
        self._closing.set()
        self._thread.join(1)
        self._listener.close()
        self._disconnect()

    def _disconnect(self) -> None:
        if self._reader:
            self._reader.close()
            self._reader = None

    def _run(self) -> None:
        sequence = 0
        while not self._closing.wait(SAMPLE_S):
            sequence = (sequence + 1) % 65536
            try:
                self._send_sample(self._reader or self._accept(), sequence)
            except BlockingIOError:
                pass
            except OSError:
                self._disconnect()

    def _accept(self) -> socket.socket:
        self._reader, _ = self._listener.accept()
        self._reader.setblocking(False)
        self._reader.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self._reader

    def _send_sample(self, reader: socket.socket, sequence: int) -> None:
        with contextlib.suppress(BlockingIOError):
            if command("ZERO") in reader.recv(1024):
                self._cell.zero()
        reader.send(frame(f"{VERSION},{sequence},W,{self._cell.sample(time.monotonic()):.3f},0000,0"))
