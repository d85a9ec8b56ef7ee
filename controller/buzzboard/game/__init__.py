"""The game on the table, and past games. It names no sport: the rules are in `sports`.

`service.LiveGame` takes a command on the event loop, and `recorder.GameRecorder` commits it on the journal's thread.
"""
