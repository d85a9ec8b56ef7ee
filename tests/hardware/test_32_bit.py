"""A 32-bit system, for which pip may not be able to get every package."""

import re

import pytest

ADVICE = ("64-bit Raspberry Pi OS", "sudo apt install build-essential python3-dev libffi-dev")


@pytest.fixture
def pi(pi):
    (pi.root / "etc/architecture").write_text("armhf\n")
    (pi.root / "state/python3-venv").touch()
    return pi


def test_when_pip_finds_no_package_it_says_what_to_do_and_changes_nothing(pi):
    pi.use_real_python()
    pi.env["PIP_NO_DEPS"] = "0"
    before = pi.files()
    done = pi.install(status=1)
    assert "aiohttp" in done.stdout + done.stderr, "pip names what it lacks"
    assert [words for words in ADVICE if words not in done.stderr] == []
    assert pi.files() == before


def test_without_pip_only_the_package_that_brings_it_is_installed_first(pi):
    before = pi.files()
    (pi.root / "state/python3-venv").unlink()
    pi.check_out("unbuildable")
    assert ADVICE[0] in pi.install(status=1).stderr
    assert pi.files() == before


def test_when_pip_gets_them_all_the_install_goes_on_and_compiles_nothing_twice(pi):
    calls = pi.install().calls
    wheels = re.search(r"pip wheel --wheel-dir (\S+)", calls)[1]
    assert f"pip install --quiet --find-links {wheels} " in calls
    assert (pi.running, pi.files("tmp")) == ("one", {})


def test_an_upgrade_is_checked_too_and_the_old_release_runs_on(installed):
    before = installed.files()
    installed.check_out("unbuildable")
    assert ADVICE[0] in installed.install(status=1).stderr
    assert (installed.running, installed.files()) == ("one", before)


def test_a_second_run_needs_no_index(installed):
    assert "-m pip" not in installed.install().calls


def test_a_dry_run_names_the_check_and_makes_none(pi):
    done = pi.install("--dry-run")
    assert ("32-bit" in done.stdout, "-m venv" in done.calls) == (True, False)


def test_a_64_bit_system_is_not_checked(pi):
    (pi.root / "etc/architecture").write_text("arm64\n")
    assert "pip wheel" not in pi.install().calls
