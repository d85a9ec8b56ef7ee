"""The subprocess of `confined.read_in_subprocess`. It limits its own resources, parses the data, replies and exits."""

import importlib
import os
import pickle
import sys
import time

from buzzboard.base import BuzzboardError, Malformed
from buzzboard.system.confined import ADVICE
from buzzboard.system.native import limit_this_process

MEMORY_BYTES = 96 * 2**20
"""The limit on memory, in addition to what the process uses once it has started."""
CPU_S = 1.5
CPU_PER_START_UP = 4
"""On a slow machine the cap is this many times what starting the process took."""


def _main() -> None:
    read, data = pickle.load(sys.stdin.buffer)
    if data.startswith(b"PK"):
        importlib.import_module("openpyxl")  # Import it before the limits apply.
    limit_this_process(MEMORY_BYTES, max(CPU_S, CPU_PER_START_UP * time.process_time()))
    try:
        outcome = read(data)
    except MemoryError:
        os._exit(1)
    except BuzzboardError as error:
        outcome = error
    except Exception as error:
        message = f"the file cannot be read ({type(error).__name__}: {error}). {ADVICE}"
        outcome = Malformed(message, plain=f"The file cannot be read. {ADVICE}")
    pickle.dump(outcome, sys.stdout.buffer)


if __name__ == "__main__":
    _main()
