"""The HX711's clock, made by a PIO state machine at 1 MHz, where no interrupt can stretch a pulse.

A clock that stays high for 60 us powers the chip down. The program does that once, on purpose, to reset it.
"""

# The assembler supplies the names below while it runs this function.
# mypy: disable-error-code="name-defined, untyped-decorator, call-overload"
# ruff: noqa: F821
import rp2

FREQUENCY = 1_000_000


@rp2.asm_pio(sideset_init=rp2.PIO.OUT_LOW, in_shiftdir=rp2.PIO.SHIFT_LEFT)
def program() -> None:
    set(x, 31).side(1)
    label("reset")
    jmp(x_dec, "reset").side(1)[3]  # 32 times 4 us

    wrap_target()
    wait(1, pin, 0).side(0)  # A line that is stuck low must not pass for a stream of zeros.
    wait(0, pin, 0).side(0)
    set(x, 24).side(0)  # 24 bits, and one more pulse for channel A at gain 128
    label("bit")
    nop().side(1)[1]
    nop().side(0)
    in_(pins, 1).side(0)
    jmp(x_dec, "bit").side(0)
    push(noblock).side(0)
    wrap()
