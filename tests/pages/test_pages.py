"""The pages' logic, with no browser. To run one file by itself: `node --test tests/pages/sender.test.js`."""

import subprocess

import pytest

from tests.rig.tools import ROOT, program


@pytest.mark.parametrize("file", sorted(ROOT.glob("tests/pages/*.test.js")), ids=lambda file: file.name)
def test_under_node(file):
    if not (ROOT / "node_modules/happy-dom").exists():
        pytest.skip("needs npm")
    done = subprocess.run([program("node"), "--test", file], capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stdout
