"""Enough of the RP2040's PIO to run a program cycle by cycle against the simulated chip's two pins."""

import world


class PIO:
    OUT_LOW, SHIFT_LEFT = 2, 0


class Instruction:
    def __init__(self, name, arguments):
        self.name, self.arguments, self.level, self.delay = name, arguments, None, 0

    def side(self, level):
        self.level = level
        return self

    def __getitem__(self, delay):
        assert delay <= 15
        self.delay = delay
        return self


def asm_pio(sideset_init, in_shiftdir):
    def assemble(function):
        code, marks = [], {}

        def emitter(name):
            def emit(*arguments):
                code.append(Instruction(name, arguments))
                return code[-1]

            return emit

        names = function.__globals__
        names.update({name: name for name in ("x", "x_dec", "pin", "pins", "noblock")})
        names.update({name: emitter(name) for name in ("set", "jmp", "wait", "nop", "in_", "push")})
        names["label"] = lambda label: marks.update({label: len(code)})
        names["wrap_target"] = lambda: names["label"]("wrap_target")
        names["wrap"] = lambda: names["label"]("wrap")
        function()
        assert len(code) <= 32
        return code, marks

    return assemble


class StateMachine:
    def __init__(self, number, program, freq, in_base, sideset_base):
        assert (in_base.number, sideset_base.number) == (14, 15)
        (self.code, self.marks), self.cycle_us, self.fifo = program, 1_000_000 // freq, []
        self.restart()

    def active(self, on):
        world.tickers.append(self.run)

    def restart(self):
        self.at = self.x = self.shifted = 0

    def rx_fifo(self):
        return len(self.fifo)

    def get(self):
        return self.fifo.pop(0)

    def run(self, until):
        while world.now_us < until:
            step = self.code[self.at]
            world.chip.drive(step.level)
            if step.name == "wait" and world.chip.data() != step.arguments[0]:
                world.now_us = min(until, world.now_us + 1000)
                continue
            self.at += 1
            self.execute(step.name, step.arguments)
            world.now_us += (1 + step.delay) * self.cycle_us
            if self.at == self.marks["wrap"]:
                self.at = self.marks["wrap_target"]

    def execute(self, name, arguments):
        if name == "set":
            assert arguments[1] <= 31
            self.x = arguments[1]
        elif name == "jmp":
            self.at, self.x = self.marks[arguments[1]] if self.x else self.at, self.x - 1
        elif name == "in_":
            self.shifted = self.shifted << 1 | world.chip.data()
        elif name == "push":
            self.fifo, self.shifted = (self.fifo + [self.shifted])[:4], 0
