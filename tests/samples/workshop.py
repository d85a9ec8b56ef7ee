"""Starts the release's servers, and keeps what each leaves as a sample."""

import contextlib
from functools import partial

from tests.rig.mqtt import Mosquitto
from tests.rig.server import Server
from tests.samples.driver import Driver
from tests.samples.recorder import Recorder
from tests.samples.sample import Sample
from tests.samples.transcript import Visitor


class Workshop:
    def __init__(self, launcher, scratch, destination, coverage, stack):
        self._release = partial(Server, launcher=launcher)
        self._scratch = scratch
        self._destination = destination
        self._coverage = coverage
        self._stack = stack

    def broker(self):
        return self._closing(Mosquitto()).start()

    def start(self, name, *flags, verb="serve"):
        server = self._release(self._scratch / name, *flags, verb=verb)
        return Driver(self._closing(server).start(), self._coverage)

    def keep(self, driver, *, kill=False):
        """Stop the server, and record what a fresh start serves from a copy of its store."""
        self._coverage.note_what_stands(driver.server)
        if kill:
            driver.server.kill()
            assert (driver.server.folder / "journal.sqlite-wal").stat().st_size
        else:
            assert driver.server.stop() == 0
        sample = self._pack(driver)
        with sample.served(self._scratch / f"{sample.folder.name}-copy", self._release) as visitor:
            sample.save_transcript(Recorder(visitor).record(driver.with_ids))

    def keep_without_a_restart(self, driver, unsettled):
        """For a store that the release cannot open: copy it while idle, and record what the running server serves."""
        driver.settle()
        sample = self._pack(driver)
        with contextlib.closing(Visitor(driver.server)) as visitor:
            sample.save_transcript(Recorder(visitor, unsettled).record_despite_failures(driver.with_ids))
        self._stack.pop_all()
        with contextlib.suppress(AssertionError):  # Closing objects to the tracebacks of those failures.
            driver.server.close()

    def _pack(self, driver):
        sample = Sample(self._destination / driver.server.folder.name)
        sample.save_store(driver.server.folder)
        return sample

    def _closing(self, thing):
        return self._stack.enter_context(contextlib.closing(thing))
