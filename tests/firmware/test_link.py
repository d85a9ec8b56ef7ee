"""The firmware's lines under MicroPython, with its own `select` and a pipe for the USB port."""

import binascii
import json
import random

from buzzboard.pico.framing import frame
from tests.rig.pico_parts import run_part

LEASE = "BR1,A1B2C3,65535,1073741823,lease"
LINK = """
import gc, json
from link import Link, checksum

link = Link()

def allocated(task):
    gc.disable()
    before = gc.mem_alloc()
    task()
    return gc.mem_alloc() - before
"""


def test_many_bytes_are_read_with_no_more_allocating_than_none():
    """Allocating for each byte is what makes a Pico slow to get back to its switches."""
    script = "for _ in range(3):\n    print(allocated(link.receive))"
    _, many, none = run_part(LINK + script, b"x" * 96).split()
    assert many == none


def test_a_long_line_is_written_with_no_more_allocating_than_a_short_one():
    script = f"for body in ('', '', '{LEASE}'):\n    link.send_whole(body)\n    print(allocated(link.flush))"
    _, _, _, short, line, long = run_part(LINK + script).split()
    assert (line.encode(), long) == (frame(LEASE).strip(), short)


def test_only_good_lines_are_received_wherever_the_reads_divide_them():
    good = frame(LEASE)
    bad = [b"AT+GCAP\r", b"\xff\x00\n", good[:20], good.replace(b"lease", b"leave"), frame("BB1," + "9" * 200)]
    bad += [frame("BR2,1"), frame("BB1"), good[:9] + b"\r\n"]
    stream = b"".join(b"." * gap + noise + good for gap in range(48) for noise in bad) + good[:-2]
    script = "print(json.dumps([line for line in (link.receive() for _ in range(5000)) if line]))"
    assert json.loads(run_part(LINK + script, stream)) == [LEASE.split(",")] * 48 * len(bad)


def test_the_checksum_is_the_hosts():
    chance = random.Random(1)
    texts = ["".join(map(chr, chance.choices(range(1, 256), k=size))) for size in range(200)]
    script = "for text in json.load(sys.stdin):\n    print(checksum(text))"
    sums = run_part(LINK + script, json.dumps(texts).encode()).split()
    assert sums == [f"{binascii.crc_hqx(text.encode(), 0xFFFF):04X}" for text in texts]
