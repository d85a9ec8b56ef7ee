"""Scales: from a serial port's bytes to one weight for each placing. It knows no limit and no sport.

`_port` reads bytes in a thread, `_lines` cuts them into lines, `_decoders` makes readings of those, and `_weigher`
decides when a figure is lying still. `_turns` says when a command may be sent, and `_scale` what to tell the user.
`_pico_port` holds the port of a Pico that is the relay, and may be the scale too.
"""

from buzzboard.scale._branch import Branch
from buzzboard.scale._formats import FORMATS, Format, find_format
from buzzboard.scale._lines import Lines
from buzzboard.scale._pico_port import PicoPort
from buzzboard.scale._port import Connection, News, Port, failed
from buzzboard.scale._protocol import RELAY_VERSION, command, frame
from buzzboard.scale._reading import Kind, Reading
from buzzboard.scale._scale import Scale
from buzzboard.scale._simulated import SimulatedScale
from buzzboard.scale._weigher import BAND_G, Pan, Placing

__all__ = [
    "BAND_G",
    "FORMATS",
    "RELAY_VERSION",
    "Branch",
    "Connection",
    "Format",
    "Kind",
    "Lines",
    "News",
    "Pan",
    "PicoPort",
    "Placing",
    "Port",
    "Reading",
    "Scale",
    "SimulatedScale",
    "command",
    "failed",
    "find_format",
    "frame",
]
