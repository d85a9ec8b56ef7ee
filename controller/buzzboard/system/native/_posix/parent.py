"""A child's pipes to the process that started it."""

import sys

assert sys.platform != "win32"

import contextlib
import os
import select
import signal


class Parent:
    """Heard on standard input. A parent that is frozen never blocks this process."""

    def __init__(self, outgoing: int) -> None:
        self._outgoing = outgoing
        self._woken, self._waker = os.pipe()
        for descriptor in (self._woken, self._waker, outgoing):
            os.set_blocking(descriptor, False)
        signal.set_wakeup_fd(self._waker, warn_on_full_buffer=False)

    def wait(self, seconds: float) -> bool:
        """Whether there is something to read. That ends the wait, as do `wake` and a signal."""
        readable, _, _ = select.select([0, self._woken], [], [], seconds)
        if self._woken in readable:
            os.read(self._woken, 4096)
        return 0 in readable

    def wake(self) -> None:
        """For other threads."""
        with contextlib.suppress(BlockingIOError):
            os.write(self._waker, b".")

    def read(self) -> bytes:
        """Empty once the parent has hung up or died."""
        return os.read(0, 4096)

    def write(self, data: bytes) -> int:
        """How much was taken. Raises `BlockingIOError` if there is no room, and may raise `BrokenPipeError`."""
        return os.write(self._outgoing, data)

    def finish(self) -> None:
        """Let what was taken outlive this process."""
