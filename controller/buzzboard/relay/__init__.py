"""Switches the vibrating board.

`service.Board` decides which runs are allowed. `supervisor.Relay` renews the output's lease, restarts it, and knows
whether the board may be on. Each way to switch the board is a module in `outputs`.
"""
