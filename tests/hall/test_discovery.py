import subprocess
import sys

import pytest

from tests.rig.tools import ROOT, program

pytestmark = pytest.mark.slow


def test_a_table_finds_its_hall_and_finds_it_again_at_another_address(tmp_path):
    """As a plain user, since a user namespace has no second user for Mosquitto to become."""
    program("mosquitto")
    alone = [program("unshare"), "--user", "--map-user=1000", "--map-group=1000", "--keep-caps", "--net"]
    scene = [sys.executable, "-m", "tests.hall.two_machines", tmp_path, program("ip")]
    done = subprocess.run([*alone, *scene], cwd=ROOT, capture_output=True, text=True, timeout=240, check=False)
    assert done.returncode == 0, done.stderr
