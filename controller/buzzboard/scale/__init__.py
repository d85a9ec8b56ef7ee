"""Scales: from a serial port's bytes to one weight for each placing. Private. It knows no limit and no sport.

`_port` reads bytes in a thread, `_lines` cuts them into lines, `_decoders` makes readings of those, and `_weigher`
decides when a figure is lying still.
"""
