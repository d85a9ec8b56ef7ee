"""The process in which `confined` has a file read. It caps itself, reads, answers and ends."""

import importlib
import os
import pickle
import sys
import time

from buzzboard.base import BuzzboardError, Malformed
from buzzboard.system.confined import ADVICE
from buzzboard.system.native import limit_this_process

MEMORY_BYTES = 96 * 2**20
"""Beyond what the process holds once it has started."""
CPU_S = 1.5
CPU_PER_START_UP = 4
"""On a slow machine the cap is this many times what starting the process took."""


def _main() -> None:
    read, data = pickle.load(sys.stdin.buffer)
    if data.startswith(b"PK"):
        importlib.import_module("openpyxl")  # Loading it is no part of the file's cost.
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
