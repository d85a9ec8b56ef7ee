"""What differs between Windows and the rest. Each name is written twice, and `_posix` says what it is for.

The relay process uses this package, so it imports only the standard library, and not asyncio. The event loop's own
differences are in `system/event_loop.py`.
"""

import sys

if sys.platform == "win32":
    from buzzboard.system.native._windows import files, parent, ports, process
else:
    from buzzboard.system.native._posix import files, parent, ports, process

give_file = files.give_file
held_open = files.held_open
lock = files.lock
move = files.move
open_folder = files.open_folder
user_in_place_of_root = files.user_in_place_of_root

Parent = parent.Parent

PORT_TAKEN = ports.PORT_TAKEN
TerminalError = ports.TerminalError
allow_connections = ports.allow_connections
open_listener = ports.open_listener

OUT_OF_TIME = process.OUT_OF_TIME
ask_for_priority = process.ask_for_priority
cap_this_process = process.cap_this_process
on_stop_request = process.on_stop_request
sharpen_clock = process.sharpen_clock
