"""Prints each level of a line with its monotonic time. It outranks the relay process, so as to see it on time."""

import os
import sys
import time

POLL_S = 0.005
PRIORITY = 60


def watch(path):
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(PRIORITY))
    line, last = os.open(path, os.O_RDONLY), None
    while True:
        if (level := os.pread(line, 1, 0)) != last:
            print(level.decode(), time.monotonic(), flush=True)
            last = level
        time.sleep(POLL_S)


if __name__ == "__main__":
    watch(sys.argv[1])
