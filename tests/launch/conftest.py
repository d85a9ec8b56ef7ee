from types import SimpleNamespace

import pytest


@pytest.fixture
def desktop(tmp_path):
    """An environment whose browser only notes the links that it is given."""
    (log := tmp_path / "opened").touch()
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" >>"{log}"\n')
    browser.chmod(0o755)
    env = {"BROWSER": str(browser), "DISPLAY": "", "WAYLAND_DISPLAY": ""}
    return SimpleNamespace(env=env, opened=lambda: log.read_text().split())
