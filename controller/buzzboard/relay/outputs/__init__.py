"""The ways to switch the board: the relay process, for a Pi's own pins, and a Pico on USB.

To add one, implement `protocol.Output` in a new module here, add a `Mode` for it in `relay_process/_messages.py`, and
choose it in `_output_for` in `relay/supervisor.py`. Users select it through `settings/model.py` and `choices.py`.
"""
