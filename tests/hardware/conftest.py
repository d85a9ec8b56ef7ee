import pytest

from tests.hardware.scratch_pi import ScratchPi
from tests.rig.tools import program


@pytest.fixture
def pi(tmp_path):
    program("flock")  # From util-linux: the installer is for Linux only.
    return ScratchPi(tmp_path / "a-pi")


@pytest.fixture
def installed(pi):
    """A Pi that has been in use: it has a journal, and settings of its owner's."""
    pi.install()
    (pi.data / "journal").write_text("games")
    pi.config.write_text('table = "mine"')
    return pi
