import contextlib
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from buzzboard.base import Unavailable
from buzzboard.cli import _serve
from buzzboard.settings.layers import load_settings
from buzzboard.store.journal import DataFolder
from buzzboard.web import site
from tests.rig.intervals import SHORT
from tests.rig.tools import BUZZBOARD, ROOT, cli, program, until

pytestmark = pytest.mark.process
HERE_ONLY = ("--host", "127.0.0.1")


@pytest.fixture
def start_aside(tmp_path, desktop):
    """Starts one without waiting for it."""
    started = []

    def start():
        command = [*BUZZBOARD, "start", *HERE_ONLY, "--port", "0", "--mqtt-port", "0", "--data", tmp_path / "data"]
        started.append(subprocess.Popen(command, env=os.environ | desktop.env, stdout=subprocess.PIPE, text=True))
        return started[-1]

    yield start
    for process in started:
        process.terminate()
        process.communicate()


def test_it_opens_a_paired_browser_on_a_table_with_the_cord_switch(serve, desktop):
    table = serve(*HERE_ONLY, verb="start", env=desktop.env, token=None)
    assert until(desktop.opened) == [f"{table.url}/start#token={table.token}"]
    assert table.state["health"]["mode"] == "manual"
    assert all(advice in table.output for advice in ("--host 0.0.0.0", "window open"))
    assert table.stop(signal.SIGINT) == 0


def test_it_opens_a_table_that_is_running_on_any_port_and_leaves_it_be(serve, desktop):
    table = serve("--simulate", token=None)
    assert cli("start", *HERE_ONLY, "--data", table.folder, env=desktop.env).returncode == 0
    assert desktop.opened() == [f"{table.url}/start#token={table.token}"]
    assert table.state["health"]["mode"] == "simulated"
    assert f"{table.url}/console#token=" in cli("pair", "--data", table.folder).stdout


def test_with_no_browser_it_fails_and_gives_the_link(serve, desktop):
    table = serve("--simulate", token=None)
    done = cli("start", *HERE_ONLY, "--data", table.folder, env=desktop.env | {"BROWSER": ""})
    assert done.returncode == 1
    assert f"{table.url}/start#token={table.token}" in done.stderr


def test_two_double_clicks_make_one_table_even_after_one_was_killed(serve, desktop, start_aside):
    serve("--simulate").kill()
    clicks = [start_aside(), start_aside()]
    first, second = until(lambda: desktop.opened()[1:] and desktop.opened(), timeout=60)
    assert first == second
    until(lambda: {click.poll() for click in clicks} == {0, None})


def test_it_waits_for_a_table_that_is_closing(tmp_path, desktop, start_aside):
    with contextlib.closing(DataFolder(tmp_path / "data")):
        click = start_aside()
        assert "Waiting" in click.stdout.readline()
    until(desktop.opened, timeout=60)
    assert click.poll() is None


def test_it_gives_up_on_a_table_that_never_answers(tmp_path, monkeypatch):
    monkeypatch.setattr(_serve, "START_TIMEOUT_S", _serve.RETRY_S)
    with contextlib.closing(DataFolder(tmp_path)), pytest.raises(Unavailable, match="window"):
        _serve.start(load_settings(None, {"data": tmp_path, "mode": "manual"}), SHORT)


@pytest.mark.slow
def test_with_no_flags_it_serves_the_lan_even_one_that_is_joined_later(tmp_path, desktop):
    alone = [program("unshare"), "--user", "--map-user=1000", "--map-group=1000", "--keep-caps", "--net"]
    scene = [sys.executable, "-m", "tests.launch.on_a_lan", program("ip")]
    env = os.environ | desktop.env | {"XDG_DATA_HOME": str(tmp_path)}
    done = subprocess.run([*alone, *scene], cwd=ROOT, env=env, capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    assert desktop.opened()[0].startswith("http://127.0.0.1:8080/start#token=")


@pytest.mark.parametrize(
    "other", ["docker0", "utun3", "Hyper-V Virtual Ethernet Adapter", "VirtualBox Host-Only Ethernet Adapter"]
)
def test_the_wifi_comes_before_a_virtual_adapter(monkeypatch, other):
    named = {"lo": "127.0.0.1", other: "172.17.0.1", "Ethernet": "169.254.3.4", "Intel(R) Wi-Fi 6": "192.168.8.5"}
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in named.items()]
    monkeypatch.setattr(site.ifaddr, "get_adapters", lambda: adapters)
    assert site.public_hosts("0.0.0.0") == ["192.168.8.5", "172.17.0.1"]
