"""Weighs figures: from a serial port's bytes to one weight each time that something is put on the pan.

`port` reads the bytes in a thread, `formats` turns each maker's lines into readings, and `weigher`
decides when a figure is lying still. `state` says what to tell the user, and `service` runs all of that for a table.
"""
