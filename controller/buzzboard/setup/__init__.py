"""What the Settings page does to a running table: chooses its devices, calibrates its scale, and has it checked."""

from buzzboard.setup._calibration import CALIBRATION_ACTIONS
from buzzboard.setup._change import Change
from buzzboard.setup._setup import Setup
from buzzboard.setup._view import SettingsView

__all__ = ["CALIBRATION_ACTIONS", "Change", "SettingsView", "Setup"]
