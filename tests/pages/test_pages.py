"""The pages' logic, with no browser. To run one file by itself: `node --test tests/pages/sender.test.js`."""

import json
import subprocess

import pytest

from buzzboard.base import name_key, rules_called
from tests.rig.tools import ROOT, program

NAMES = json.loads((ROOT / "tests/data/names.json").read_text(encoding="utf-8"))
"""names.test.js holds the pages to the same cases."""


@pytest.mark.parametrize("file", sorted(ROOT.glob("tests/pages/*.test.js")), ids=lambda file: file.name)
def test_under_node(file):
    if not (ROOT / "node_modules/happy-dom").exists():
        pytest.skip("needs npm")
    done = subprocess.run([program("node"), "--test", file], capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("kind", "one", "other"), [(kind, *pair) for kind in ("same", "different") for pair in NAMES[kind]]
)
def test_the_server_compares_names_as_the_pages_do(kind, one, other):
    assert (name_key(one) == name_key(other)) == (kind == "same")


@pytest.mark.parametrize(("name", "title"), NAMES["rules_called"])
def test_the_server_calls_a_ruleset_what_the_pages_do(name, title):
    assert rules_called(name) == title
