"""Runs as Windows' Python starts. Wine 8 lacks one function that pyserial looks up for its list of ports."""

import ctypes
from ctypes import wintypes

_Mapping = ctypes.WINFUNCTYPE(wintypes.DWORD, wintypes.DWORD, wintypes.DWORD)
ctypes.WinDLL.CM_MapCrToWin32Err = _Mapping(lambda _code, default_error: default_error)
