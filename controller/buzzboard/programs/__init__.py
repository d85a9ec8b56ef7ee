"""The two programs, a table and an arena: each is built here from its settings, its clock and its intervals.

Building one takes over nothing of the process. Signals, the log and the terminal are `cli`'s, so a test can run several
programs side by side in its own process.
"""

from buzzboard.programs._arena import build_arena
from buzzboard.programs._kinds import KINDS
from buzzboard.programs._own_broker import own_broker
from buzzboard.programs._program import DEFAULT_HTTP_PORT, Program
from buzzboard.programs._running import running_at
from buzzboard.programs._table import build_table

__all__ = ["DEFAULT_HTTP_PORT", "KINDS", "Program", "build_arena", "build_table", "own_broker", "running_at"]
