"""Pairs of faults at a table whose relay is a Pico. The promises are those of `fault_pairs.py`, with no exception."""

import contextlib
import itertools
import random

from tests.rig import fault_pairs
from tests.rig.pico_relay import Cable, PicoPins, relay_pico, wait_until_ready
from tests.rig.server import Server

PICO_FAULTS = ("cable pulled", "pico unpowered", "pico hung", "pico interrupted", "line lost", "answer lost")
FAULTS = (*(fault for fault in fault_pairs.FAULTS if not fault.startswith("relay")), *PICO_FAULTS)


class Case(fault_pairs.Case):
    @property
    def ends_the_run(self):
        return super().ends_the_run or bool({self.first, self.second} & set(PICO_FAULTS))


def matrix(seed):
    chance = random.Random(seed)
    return [Case(*pair, *fault_pairs.moments(chance)) for pair in itertools.permutations(FAULTS, 2)]


class Trial(fault_pairs.Trial):
    def _open(self, folder, config):
        def closing(thing):
            return self._stack.enter_context(contextlib.closing(thing))

        self._pico = closing(relay_pico(folder / "pico")).power_on()
        self._cable = closing(Cable(self._pico))
        table = closing(Server(folder / "data", "--relay", self._cable.port, config=config))
        return PicoPins(self._pico), wait_until_ready(table.start())

    def _inflict(self, fault):
        if fault in ("cable pulled", "pico unpowered"):
            self._cable.pull()
            if fault == "pico unpowered":
                self._pico.power_off()
        elif fault in ("pico hung", "pico interrupted"):
            self._pico.set(fault="hang" if fault == "pico hung" else "ctrl-c")
        elif fault in ("line lost", "answer lost"):
            self._cable.garble_the_next("to_pico" if fault == "line lost" else "to_host")
        else:
            super()._inflict(fault)

    def _mend(self):
        """All comes back, with the switch still held. The watch goes on until a table that is alive has its Pico."""
        super()._mend()
        faults = {self.case.first, self.case.second}
        if faults & {"pico unpowered", "pico interrupted"}:
            self._pico.power_off()
            self._pico.set(fault=None)
            self._pico.power_on()
        self._cable.plug()
        if not faults & {"table interrupted", "table terminated", "table killed"}:
            wait_until_ready(self.table)


def strike(case, folder):
    return fault_pairs.strike(case, folder, Trial)
