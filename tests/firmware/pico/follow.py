"""Feeds the firmware's board the inputs on stdin, each a JSON list, and prints its state after each one."""

import json
import sys

from board import Board, Grant

board = Board()
for line in sys.stdin:
    us, name, *arguments = json.loads(line)
    board.advance(us)
    if name == "grant":
        arguments = [Grant(*arguments[:3]), arguments[3]]
    refusal = getattr(board, name)(*arguments)
    status = [board.granted.id, board.ticket, board.timed_left_us, board.pressed()]
    print(json.dumps([board.run is not None, refusal or "", board.refused, status, board.reports]))
    board.reports, board.refused = [], ""
