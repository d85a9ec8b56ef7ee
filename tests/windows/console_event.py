"""Runs on Windows, and gives a process an event as its console would: `console_event.py PID EVENT`.

Wine's console sends only Ctrl-C. Windows' starts a thread at `CtrlRoutine` in the process, and when its window is
closed it ends the process as soon as that thread returns.
"""

import ctypes
import sys
from ctypes import wintypes

CTRL_CLOSE_EVENT, PROCESS_ALL_ACCESS, STATUS_CONTROL_C_EXIT, INFINITE = 2, 0x1FFFFF, 0xC000013A, -1

process_id, event = map(int, sys.argv[1:])
kernel32 = ctypes.WinDLL("kernel32")
kernel32.OpenProcess.restype = kernel32.CreateRemoteThread.restype = wintypes.HANDLE
process = wintypes.HANDLE(kernel32.OpenProcess(PROCESS_ALL_ACCESS, False, process_id))
routine = ctypes.cast(ctypes.WinDLL("kernelbase").CtrlRoutine, ctypes.c_void_p)
thread = wintypes.HANDLE(kernel32.CreateRemoteThread(process, None, 0, routine, ctypes.c_void_p(event), 0, None))
assert thread, ctypes.WinError()
if event == CTRL_CLOSE_EVENT:
    kernel32.WaitForSingleObject(thread, INFINITE)  # Windows waits 5 s, but a test asserts no speed.
    kernel32.TerminateProcess(process, wintypes.UINT(STATUS_CONTROL_C_EXIT))
