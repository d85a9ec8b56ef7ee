"""Either process, or both, ends or freezes in mid-run."""

import signal
import time

import psutil
import pytest

from tests.pi.guest.header import strict_gpiod
from tests.pi.guest.system import eventually, log_since, systemctl, unit_says


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def strike(number, *processes):
    """Gives the time. All are frozen first, so that none can react to the fate of another."""
    struck = time.monotonic()
    for process in processes:
        process.suspend()
    for process in processes:
        process.send_signal(number)
    return struck


def off_before_the_next_table(header):
    """Gives the time at which the pin fell, which a restarted table must not have been needed for."""
    off = header.wait(on=False)
    eventually(lambda: unit_says("ActiveState") == "active")
    assert off < int(unit_says("ExecMainStartTimestampMonotonic")) / 1e6
    return off


def test_the_table_is_stopped(running, header, note, plays_on):
    struck = time.monotonic()
    systemctl("stop")
    note("pin off", header.wait(on=False) - struck)
    note("the whole stop, with relay-off", time.monotonic() - struck)
    assert unit_says("Result") == "success"
    systemctl("start")
    assert running.wait_for("board_stopped")["reason"] in ("shutdown", "command")
    plays_on()


def test_the_table_is_killed_and_says_so_on_its_return(running, header, note, plays_on):
    (table, relay), broker = running.processes, running.broker
    struck = strike(signal.SIGKILL, table)
    eventually(lambda: ended(relay))
    assert not header.on, "the relay process must not leave it to relay-off"
    note("pin off", header.wait(on=False) - struck)
    running.wait_until_ready()
    assert ended(broker)
    assert "interrupted" in running.wait_for("run_interrupted")["text"]
    plays_on()


def test_the_table_freezes_and_the_watchdog_restarts_it(running, header, note, plays_on):
    table = running.process
    struck = strike(signal.SIGSTOP, table)
    note("pin off", header.wait(on=False) - struck)
    assert (header.beating(), ended(table)) == (False, False), "the lease must lapse before the watchdog acts"
    eventually(lambda: ended(table))
    note("killed by the watchdog", time.monotonic() - struck)
    plays_on()
    assert "Watchdog timeout" in log_since(struck)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_the_relay_process_is(running, header, note, plays_on, number):
    table, relay = running.processes
    struck = strike(number, relay)
    status, _ = running.request("POST", "/api/board", {"action": "stop"})
    assert status == 503 or (status, header.on) == (200, False), "STOP may not claim what is not so"
    note("pin off", header.wait(on=False) - struck)
    assert running.wait_for("board_stopped")["reason"] == "relay_failed"
    assert "MAY BE RUNNING" in running.wait_for("board_unconfirmed")["text"]
    plays_on()
    assert (ended(relay), running.process) == (True, table)


def test_both_are_killed_and_strict_gpiod_lets_the_pin_fall(running, header, note, plays_on):
    strict_gpiod(on=True)
    both = running.processes
    struck = strike(signal.SIGKILL, *both)
    eventually(lambda: all(map(ended, both)))
    time.sleep(0.2)  # A process closes its files after its first thread has ended.
    assert not header.on
    note("pin off", header.wait(on=False) - struck)
    plays_on()


def test_both_are_killed_without_strict_gpiod_and_the_unit_drives_the_pin_off(running, header, note, plays_on):
    both = running.processes
    struck = strike(signal.SIGKILL, *both)
    eventually(lambda: all(map(ended, both)))
    time.sleep(0.2)
    assert header.on, "as on a Pi, the pin outlives its owner"
    note("pin off", off_before_the_next_table(header) - struck)
    plays_on()


def test_both_freeze_and_the_heartbeat_ends_and_then_the_watchdog_ends_them(running, header, note, plays_on):
    assert header.beating()
    struck = strike(signal.SIGSTOP, *running.processes)
    assert (header.beating(), header.on) == (False, True)
    note("pin off", off_before_the_next_table(header) - struck)
    plays_on()


def test_the_relay_process_freezes_and_the_table_is_told_to_end(running, header, note, plays_on):
    """Only the table is signalled, because systemd would also wake the frozen process."""
    table, relay = running.processes
    struck = strike(signal.SIGSTOP, relay)
    table.terminate()
    eventually(lambda: ended(table))
    assert not header.on, "the table must not leave it to relay-off"
    note("pin off", header.wait(on=False) - struck)
    plays_on()
