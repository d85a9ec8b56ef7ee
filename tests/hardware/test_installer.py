import fcntl
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.rig.games import NEW_GAME

KEPT = ("etc/buzzboard", "var/lib")


@pytest.mark.parametrize("system", ["bookworm", "trixie"])
def test_a_first_install(pi, system):
    (pi.root / "etc/os-release").write_text(f"VERSION_CODENAME={system}\n")
    done = pi.install()
    assert pi.running == "one"
    for call in (
        "--no-install-recommends python3-lgpio python3-venv",
        "useradd --system",
        "usermod --append --groups gpio,dialout buzzboard",
        "python3 -m venv --system-site-packages",
        f"--constraint {pi.clone}/requirements.lock",
        "systemctl enable",
    ):
        assert call in done.calls
    assert (pi.config.stat().st_mode & 0o777, pi.data.stat().st_mode & 0o777) == (0o640, 0o700)
    assert "ran pair" in done.stdout
    assert "sudo reboot" in done.stdout


@pytest.mark.parametrize(
    ("before", "added"),
    [
        ("[cm5]\ndtoverlay=dwc2", True),
        ("#dtparam=strict_gpiod\n", True),
        ("[pi4]\ndtparam=strict_gpiod\n", True),
        ("dtparam=strict_gpiod\r\n[pi4]\r\n", False),
        ("[pi4]\n[all]\ndtparam=strict_gpiod=on\n", False),
    ],
)
def test_strict_gpiod_is_set_for_every_model(pi, before, added):
    pi.boot_config.write_text(before)
    pi.install()
    extra = pi.boot_config.read_bytes().decode().removeprefix(before)
    lines = [line for line in extra.splitlines() if not line.startswith("#")]
    assert lines == (["", "[all]", "dtparam=strict_gpiod"] if added else [])


def test_a_second_run_changes_nothing_and_leaves_the_game_alone(installed):
    parameters = installed.root / "sys/module/pinctrl_rp1/parameters"
    parameters.mkdir(parents=True)
    (parameters / "persist_gpio_outputs").write_text("N\n")
    before = installed.files()
    done = installed.install()
    assert installed.files() == before
    assert [call for call in ("apt-get", "useradd", "pip install", "systemctl stop") if call in done.calls] == []
    assert "reboot" not in done.stdout


def test_mosquitto_is_installed_with_debians_service_neither_started_nor_enabled_and_outlasts_an_uninstall(pi):
    pi.install()
    assert pi.mosquitto == {"mosquitto"}
    assert "mosquitto" not in pi.install("--uninstall").calls
    assert pi.mosquitto == {"mosquitto"}


def test_a_mosquitto_service_that_the_user_runs_is_left_alone(pi):
    theirs = {"mosquitto", "mosquitto-enabled", "mosquitto-running"}
    for name in theirs:
        (pi.root / "state" / name).touch()
    (wants := pi.root / "etc/systemd/system/multi-user.target.wants").mkdir(parents=True)
    (wants / "mosquitto.service").symlink_to("/lib/systemd/system/mosquitto.service")
    done = pi.install()
    assert "left as it is" in done.stdout
    assert "mosquitto.service" not in done.calls + pi.install("--uninstall").calls
    assert pi.mosquitto == theirs


def test_a_unit_of_the_users_own_is_neither_masked_nor_disabled(pi):
    (unit := pi.root / "etc/systemd/system/mosquitto.service").parent.mkdir(parents=True)
    unit.write_text("the hall's")
    assert "mosquitto.service" not in pi.install().calls
    assert "mosquitto" in pi.mosquitto


def test_without_the_mosquitto_package_the_table_is_installed_all_the_same(pi):
    (pi.root / "state/no-mosquitto-package").touch()
    assert "MQTT 3.1.1" in pi.install().stdout
    assert (pi.running, pi.mosquitto) == ("one", set())


def test_a_dry_run_changes_nothing_and_needs_no_root(pi):
    def dry(*flags):
        (pi.root / "state/not-root").touch()
        before = pi.files()
        done = pi.install("--dry-run", *flags)
        assert pi.files() == before
        assert {call.split()[0] for call in done.calls.splitlines()} <= {"dpkg", "dpkg-query", "getent", "python3"}
        (pi.root / "state/not-root").unlink()
        return done.stdout

    assert "useradd" in dry()
    pi.install()
    pi.check_out("two")
    assert "systemctl stop" in dry()
    assert "systemctl disable" in dry("--uninstall")


def test_an_upgrade_keeps_data_and_settings(installed):
    before = installed.files(*KEPT)
    installed.check_out("two")
    installed.install()
    assert installed.running == "two"
    assert installed.files(*KEPT) == before
    assert (installed.root / "var/backups/buzzboard/before-upgrade/journal").read_text() == "games"
    assert len(list((installed.root / "opt/buzzboard/releases").iterdir())) == 1


@pytest.mark.parametrize("version", ["unbuildable", "unloadable"])
def test_a_release_that_fails_its_checks_never_stops_the_old_one(installed, version):
    before = installed.files()
    installed.check_out(version)
    done = installed.install(status=1)
    assert installed.files() == before
    assert "systemctl" not in done.calls
    assert "untouched" in done.stderr


@pytest.mark.parametrize("version", ["crashes", "interrupted"])
def test_a_failed_start_brings_back_the_old_release_with_its_unit_and_journal(installed, version):
    folders = ("etc", "opt", "usr/local", "var/lib")
    before = installed.files(*folders)
    installed.check_out(version)
    (installed.clone / "hardware/pi/buzzboard.service").write_text("another unit")
    done = installed.install(status=1)
    assert installed.running == "one"
    assert installed.files(*folders) == before
    assert "running again" in done.stderr
    (set_aside,) = installed.root.glob("var/backups/buzzboard/failed-*/journal")
    assert set_aside.read_text() == "migrated\n"


def test_an_upgrade_that_cannot_copy_the_data_starts_the_old_release_again(installed):
    (installed.root / "var/backups").write_text("in the way")
    installed.check_out("two")
    installed.install(status=1)
    assert installed.running == "one"
    assert (installed.data / "journal").read_text() == "games"


def test_a_first_start_that_fails_shows_the_log_and_leaves_the_doctor(pi):
    pi.check_out("crashes")
    assert "the log" in pi.install(status=1).stderr
    assert "ran doctor" in pi.buzzboard("doctor").stdout


def test_uninstall_keeps_data_and_settings_for_the_next_install(installed):
    before = installed.files(*KEPT)
    for _ in range(2):
        installed.install("--uninstall")
        assert installed.running is None
        assert installed.files("opt", "etc/systemd/system", "usr/local/bin") == {}
    installed.install()
    assert installed.running == "one"
    assert installed.files(*KEPT) == before


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("state/not-root", "", "with sudo"),
        ("etc/os-release", "VERSION_CODENAME=bullseye", "Bookworm or Trixie"),
        ("boot/firmware/config.txt", None, "not a Raspberry Pi"),
    ],
)
def test_the_wrong_place_is_refused_before_any_change(pi, path, text, message):
    (pi.root / path).unlink() if text is None else (pi.root / path).write_text(text)
    before = pi.files()
    assert message in pi.install(status=1).stderr
    assert pi.files() == before


def test_a_mistyped_flag_and_a_second_installer_are_refused(pi):
    assert "Usage" in pi.install("--dryrun", status=2).stderr
    with (pi.root / "run/buzzboard-install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "another install" in pi.install(status=1).stderr
    assert not pi.config.exists()


@pytest.mark.process
def test_a_real_install_serves_pairs_backs_up_and_refuses_bad_settings(pi, serve):
    pi.use_real_python()
    pi.config.parent.mkdir()
    pi.config.write_text(f'data = "{pi.data}"\nport = 8080')
    pi.install()
    program = pi.root / "opt/buzzboard/current/bin/buzzboard"
    table = serve("--simulate", folder=pi.data, launcher=[program])
    table.play(NEW_GAME)

    (pi.data / "token").write_text("kept-token")
    assert "kept-token" in pi.buzzboard("pair").stdout
    assert pi.buzzboard("backup", "my games.db").stdout == "Saved my games.db.\n"
    with closing(sqlite3.connect(pi.clone / "my games.db")) as copy:
        assert any("new_game" in line for line in copy.iterdump())
    assert [pi.buzzboard("backup", ".").stdout for _ in range(2)] == [
        f"Saved ./buzzboard-{n}.sqlite.\n" for n in (1, 2)
    ]
    table.stop()
    assert "What was there is kept" in pi.buzzboard("restore", "my games.db").stdout
    assert ((pi.root / "state/running").exists(), (pi.data / "replaced-1/journal.sqlite").exists()) == (True, True)
    assert "no file" in pi.buzzboard("restore", "absent.db").stderr
    staged = re.findall(r"/dev/shm/buzzboard-\w+", pi.buzzboard("backup", "last.db").calls)
    assert (bool(staged), [path for path in staged if Path(path).exists()]) == (True, [])

    release = program.resolve()
    pi.config.write_text("[board]\nrelay_pin = 99")
    pi.check_out("two")
    assert "relay_pin" in pi.install(status=1).stderr
    assert program.resolve() == release
