import pytest


@pytest.mark.parametrize("command", ["doctor --pulse", "scale calibrate --mass 50"])
def test_what_needs_the_hardware_runs_as_the_service_while_the_table_is_stopped(installed, command):
    (installed.root / "state/not-root").touch()
    done = installed.buzzboard(*command.split())
    assert done.stdout == f"ran {command} in {installed.data} with {installed.config}, table off\n"
    assert "sudo " in done.calls
    assert "setpriv --reuid buzzboard --regid buzzboard --init-groups" in done.calls
    assert done.returncode == (1 if "doctor" in command else 0), "the command's own"
    assert installed.running == "one"


def test_relay_off_needs_no_data_folder(installed):
    installed.data.rename(installed.root / "elsewhere")
    done = installed.buzzboard("relay-off")
    assert done.stdout == f"ran relay-off in / with {installed.config}, table off\n"
    assert "setpriv --reuid buzzboard" in done.calls


def test_a_stopped_table_stays_stopped(installed):
    (installed.root / "state/running").unlink()
    assert "ran scale zero" in installed.buzzboard("scale", "zero").stdout
    assert installed.running is None


@pytest.mark.parametrize("command", ["pair", "scale ports"])
def test_what_only_looks_leaves_the_table_running(installed, command):
    assert installed.buzzboard(*command.split()).stdout.endswith(f"with {installed.config}, table one\n")


@pytest.mark.parametrize("command", ["", "--version", "doctor --help", "scale formats", "replay game.jsonl"])
def test_the_rest_runs_as_the_caller_in_the_callers_folder(installed, command):
    done = installed.buzzboard(*command.split())
    assert done.stdout == f"ran {command} in {installed.clone} with no config, table one\n"
    assert "setpriv" not in done.calls


def test_a_backup_overwrites_nothing_and_a_failed_one_leaves_nothing(installed):
    before = installed.files("clone", "var")
    assert "exists already" in installed.buzzboard("backup", "README.md").stderr
    assert installed.buzzboard("backup", "games.db").returncode == 1, "the stand-in writes no copy"
    assert installed.files("clone", "var") == before
