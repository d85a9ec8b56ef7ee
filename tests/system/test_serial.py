import errno

import pytest
from serial import SerialException

from buzzboard.system.serial_ports import serial_errno


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("could not open port 'COM9': FileNotFoundError(2, 'Datei nicht gefunden.', None, 2)", errno.ENOENT),
        ("could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)", errno.EBUSY),
        ("could not open port 'COM3': OSError(22, 'The semaphore timeout period has expired.', None, 121)", 0),
        ("ClearCommError failed (PermissionError(13, 'Access is denied.', None, 5))", 0),  # A cable was pulled.
    ],
)
def test_a_com_ports_fault_is_known_by_its_code_in_any_language(words, number):
    assert serial_errno(SerialException(words)) == number


def test_elsewhere_the_number_is_pyserials_own():
    assert serial_errno(SerialException(errno.EACCES, "could not open port /dev/ttyACM0: denied")) == errno.EACCES
