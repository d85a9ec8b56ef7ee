"""What differs between Windows and the rest. Each name here is written twice, in `_posix` and in `_windows`.

The relay process uses it, so it imports only the standard library, and not asyncio.
"""

import sys

if sys.platform == "win32":
    from buzzboard.native import _windows as _here
else:
    from buzzboard.native import _posix as _here

TerminalError = _here.TerminalError
give_file = _here.give_file
move = _here.move
open_folder = _here.open_folder
sharpen_clock = _here.sharpen_clock
