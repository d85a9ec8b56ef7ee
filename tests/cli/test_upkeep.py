import os
import socket
import subprocess
import threading

import pytest

from buzzboard.relay.doctor import pins_stay_driven
from tests.rig.games import SCRIMMAGE, UNDO, run
from tests.rig.pins import AWAY, HOME, STOP, TIMED
from tests.rig.ports import free_port
from tests.rig.tools import BUZZBOARD, cli, until


def config(tmp_path, text=""):
    (path := tmp_path / "config.toml").write_text(f'data = "data"\nmqtt_port = 0\n{text}')
    return path


def test_the_doctor_passes_a_good_table_and_pulses_only_when_asked(tmp_path, pins, line, mosquitto):
    line.show(1.5)
    path = config(tmp_path, f'broker = "{mosquitto.url}"\n[scale]\nport = "{line.path}"\nformat = "and"')
    done = cli("doctor", "--config", path, env=pins.env)
    assert (done.returncode, any(pins.levels())) == (0, False), done.stdout
    assert all(fact in done.stdout for fact in ("1.50 g", "ok    hall broker:", " timing:", " MiB"))
    assert "ok    relay:" in cli("doctor", "--config", path, "--pulse", env=pins.env).stdout
    assert (pins.levels().count(True), pins.on) == (1, False)


def test_the_doctor_says_how_to_mend_each_fault(tmp_path, pins):
    (tmp_path / "data").mkdir()
    (journal := tmp_path / "data/journal.sqlite").write_bytes(b"rubbish" * 999)
    pins.set(STOP, closed=True)
    path = config(
        tmp_path,
        f'broker = "mqtt://127.0.0.1:{free_port()}"\n[board]\nrelay_pin = 4\n[scale]\nport = "{tmp_path}/none"',
    )
    done = cli("doctor", "--config", path, "--pulse", env=pins.env)
    failed = [row.split(":")[0][6:] for row in done.stdout.splitlines() if row.startswith("FAIL")]
    assert (done.returncode, failed) == (1, ["stop switch", "relay", "scale", "journal", "hall broker"])
    assert all(name in done.stdout for name in ("GPIO 4", "GPIO 25", "scale ports", "Mosquitto"))
    assert journal.read_bytes() == b"rubbish" * 999
    assert "python3-lgpio" in cli("doctor", "--config", config(tmp_path), env={"GPIOZERO_PIN_FACTORY": "absent"}).stdout


def test_testing_the_switches_never_runs_the_board(tmp_path, pins):
    command, said = [*BUZZBOARD, "doctor", "--config", config(tmp_path), "--switches"], []
    wires = {"home": HOME, "away": AWAY, "stop": STOP, "timed": TIMED}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | pins.env) as doctor:
        for row in doctor.stdout:
            said.append(row)
            if not row.startswith(("ok ", "warn ", "FAIL ", " ")):  # A prompt.
                (name,) = wires.keys() & row.split()
                pins.set(pin := wires.pop(name), closed=True)
                threading.Timer(0.2, pins.set, [pin], {"closed": False}).start()
    verdicts = [row.split()[0] for row in said if " switch:" in row]
    assert (wires, verdicts, any(pins.levels())) == ({}, ["ok"] * 4, False)


def test_the_doctor_leaves_a_running_table_alone(table, pins):
    done = cli("doctor", "--data", table.folder, "--pulse", env=pins.env)
    assert (done.returncode, "--data" in done.stdout, pins.changes()) == (1, True, [])


def test_strict_gpiod_is_read_from_the_kernel(tmp_path):
    (parameter := tmp_path / "pinctrl_rp1/parameters/persist_gpio_outputs").parent.mkdir(parents=True)
    assert [parameter.write_text(text) and pins_stay_driven(tmp_path) for text in ("Y\n", "N\n")] == [True, False]
    (other_models := tmp_path / "pinctrl_bcm2835/parameters/persist_gpio_outputs").parent.mkdir(parents=True)
    other_models.write_text("Y\n")
    assert (pins_stay_driven(tmp_path), pins_stay_driven(tmp_path / "no-pi")) == (False, False)


def test_a_backup_of_a_table_in_play_is_a_whole_store(table, serve, tmp_path):
    game, backed_up = table.play(*SCRIMMAGE), threading.Event()
    (playing := threading.Thread(target=until, args=[lambda: table.play(run(25), UNDO) and backed_up.is_set()])).start()
    (copy := tmp_path / "copy").mkdir()
    done = cli("backup", copy / "journal.sqlite", "--data", table.folder)
    backed_up.set()
    playing.join()
    assert (done.returncode, [path.name for path in copy.iterdir()]) == (0, ["journal.sqlite"])
    assert "exists" in cli("backup", copy / "journal.sqlite", "--data", table.folder).stderr
    restored = serve("--manual", folder=copy)
    assert restored.state["game"]["game_id"] == game["game_id"]
    assert restored.events() == table.events()[: restored.state["seq"]]


def test_pair_shows_the_kept_token(serve):
    table = serve("--manual", token=None)
    assert cli("pair", "--data", table.folder).stdout.endswith(f":{table.port}/console#token={table.token}\n")
    table.stop()
    assert cli("pair", "--data", table.folder).stdout.endswith(f":8080/console#token={table.token}\n")


@pytest.mark.process
def test_systemd_hears_ready_and_the_watchdog(serve, tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address := f"\0buzzboard-test-{os.getpid()}")
        systemd.settimeout(15)
        serve("--manual", env={"NOTIFY_SOCKET": f"@{address[1:]}"})
        assert [systemd.recv(99) for _ in range(2)] == [b"READY=1", b"WATCHDOG=1"]
