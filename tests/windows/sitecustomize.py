"""Runs as Windows' Python starts, and mends two things in which Wine 8 differs from Windows for pyserial."""

import ctypes
from ctypes import wintypes

from serial import win32

ERROR_TIMEOUT = 1460

# The list of ports looks this function up, and Wine lacks it.
_Mapping = ctypes.WINFUNCTYPE(wintypes.DWORD, wintypes.DWORD, wintypes.DWORD)
ctypes.WinDLL.CM_MapCrToWin32Err = _Mapping(lambda _code, default_error: default_error)

# A read that times out has succeeded on Windows, with fewer bytes. Wine calls it a failure.
_result = win32.GetOverlappedResult
win32.GetOverlappedResult = lambda *arguments: _result(*arguments) or win32.GetLastError() == ERROR_TIMEOUT
