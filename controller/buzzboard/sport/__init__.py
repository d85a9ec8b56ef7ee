"""The protocol between a sport's rules and the table. Private.

Rules are pure: no clock, no randomness and no I/O. `decide` takes a state and a command and gives a new state with
its events, or raises a `Refusal`. All else that a table needs is derived from a state.
"""
