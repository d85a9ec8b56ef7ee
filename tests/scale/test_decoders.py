"""The lines here are our own, written to each maker's layout."""

import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzboard.pico.framing import frame
from buzzboard.scale.formats import FORMATS
from buzzboard.system.serial_ports import MAX_LINE_BYTES, LineSplitter
from tests.rig.tools import cli

OWN = frame("BB1,7,W,3.287,1A2B,0").decode().strip()
WEIGHTS = [
    ("buzzboard", OWN, "3.287", None),
    ("and", "ST,+0003.287  g", "3.287", True),
    ("and", "\x06US,-0003,287  g", "-3.287", False),
    ("and", "ST,+00016.50 ct", "3.3", True),
    ("mt-sics", "S S      3.287 g", "3.287", True),
    ("mt-sics", "S D      -3287 mg", "-3.287", False),
    ("ohaus", "      3.287     g", "3.287", True),
    ("ohaus", "      3.287 g ? NET", "3.287", False),
    ("ohaus", "      3.287 g   00:02:15", "3.287", True),
    ("kern", "M-     3.287 g  ", "-3.287", True),
    ("kern", "       3.287    ", None, False),
    ("kern", "S D      3.287 g", "3.287", False),
    ("kern", "ST,GS    3.287 g", "3.287", True),
    ("sbi", "N     -    3.287 g  ", "-3.287", True),
    ("sbi", "+  3.28[7]g  ", "3.287", True),
    ("sbi", "+    3.287    ", None, False),
    ("plain", "+    3.287g  ", "3.287", None),
    ("plain", "+0050.00 GN ", "3.2399455", None),
    ("plain", "E  +  3.2100  g", "3.21", None),
    ("plain", "E *-  3.2100  g ", "-3.21", None),
    ("plain", "SD     3.287 g", "3.287", None),
    ("plain", "+  3.287 G U", "3.287", None),
    ("plain", "   3.287 g ?", "3.287", None),
    ("plain", "0.1000 ozt", "3.11034768", None),
]
NOT_WEIGHTS = {
    "overload": [
        ("and", "OL,+9999999E+19"),
        ("mt-sics", "S +"),
        ("ohaus", "Err 8.3"),
        ("kern", "=Overload="),
        ("sbi", "Stat     High"),
        ("plain", "+ ~~~~~~~~g "),
    ],
    "underload": [("and", "OL,-9999999E+19"), ("mt-sics", "S -"), ("ohaus", "Err 8.4"), ("sbi", "      L")],
    "error": [
        ("and", "EC,E11"),
        ("mt-sics", "S S  Error 10b"),
        ("mt-sics", "Z I"),
        ("mt-sics", "S I"),
        ("plain", "+  3.287 G E"),
        ("ohaus", "ES"),
        ("sbi", "Stat   Err 230"),
        ("buzzboard", frame("BB2,1,W,3.000").decode().strip()),
    ],
    "other": [
        *[
            ("and", "PT,+0003.287  g"),
            ("and", "QT,+00000003 PC"),
            ("mt-sics", "T S      3.287 g"),
            ("mt-sics", 'I4 A "3287"'),
        ],
        *[
            ("ohaus", "   3.287 g  T"),
            ("ohaus", "   3.287 g  PT"),
            ("ohaus", "   9.87 g TOTAL"),
            ("sbi", "T     +    3.287 g"),
        ],
        *[
            ("plain", "HX711 reading: 3287"),
            ("plain", "Tare 3.287 g"),
            ("plain", "T  3.287 g"),
            ("plain", "3.287 g T"),
            ("plain", "A3.287 g"),
            ("plain", "3.287"),
            ("plain", "3 pcs"),
            ("plain", "3.2 %"),
        ],
        *[
            ("plain", "3.\x0087 g"),
            ("plain", "3.287 g 3.287 g"),
            ("buzzboard", OWN.replace("3.287", "3.187")),
            ("buzzboard", OWN[4:]),
        ],
    ],
}


def decode(name, *chunks):
    lines = LineSplitter()
    return [FORMATS[name].decode(line) for chunk in chunks for line in lines.feed(chunk)]


@pytest.mark.parametrize(("name", "line", "grams", "stable"), WEIGHTS)
def test_weights_whole_a_byte_at_a_time_and_with_parity_bits(name, line, grams, stable):
    data = f"{line}\r\n".encode()
    with_parity = bytes(byte | (byte.bit_count() % 2) << 7 for byte in data)
    for chunks in ([data], [bytes([byte]) for byte in data], [with_parity]):
        (reading,) = decode(name, *chunks)
        assert (reading.kind, reading.grams, reading.stable) == ("weight", grams and Decimal(grams), stable)


@pytest.mark.parametrize(
    ("kind", "name", "line"), [(kind, *case) for kind, cases in NOT_WEIGHTS.items() for case in cases]
)
def test_what_is_not_a_weight(kind, name, line):
    assert [(reading.kind, reading.grams) for reading in decode(name, f"{line}\n".encode())] == [(kind, None)]


NOISE = st.lists(
    st.one_of(st.binary(max_size=200), st.sampled_from([b"\r", b"\n", b" g", b"3.3", b"ST,+", b"S S ", b"-"])),
    max_size=12,
)


@given(st.sampled_from(sorted(FORMATS)), NOISE)
def test_any_bytes_split_anywhere_read_alike_in_bounded_memory(name, chunks):
    assert decode(name, *chunks) == decode(name, b"".join(chunks))
    lines = LineSplitter()
    for chunk in chunks * 20:
        lines.feed(chunk.replace(b"\r", b"").replace(b"\n", b""))
        assert len(lines._partial) <= MAX_LINE_BYTES + 1


@given(
    st.sampled_from(WEIGHTS),
    st.binary(max_size=400).map(lambda data: bytes(b for b in data if not chr(b & 0x7F).isdigit())),
)
def test_noise_between_lines_makes_no_weight_and_spoils_none(case, noise):
    name, line, grams, _ = case
    readings = decode(name, noise, f"\r\n{line}\r\n".encode(), noise, b"\r\n")
    assert [reading.grams for reading in readings if reading.grams is not None] == ([Decimal(grams)] if grams else [])


def test_our_own_lines_survive_no_damage_at_all():
    for at in range(len(OWN)):
        for line in (OWN[:at] + OWN[at + 1 :], *(OWN[:at] + chr(code) + OWN[at + 1 :] for code in range(32, 127))):
            assert line == OWN or FORMATS["buzzboard"].decode(line).grams is None


def test_the_decode_command():
    done = cli(
        "scale", "decode", "--format", "and", stdin=b"ST,-000.0000  g\r\n" + b"9" * 99999 + b"\r\nUS,+0003.287  g"
    )
    assert [json.loads(line) for line in done.stdout.splitlines()] == [
        {"kind": "weight", "grams": "0.0000", "stable": True},
        {"kind": "other", "grams": None, "stable": None},
        {"kind": "weight", "grams": "3.287", "stable": False},
    ]
    assert "'mt-sics'" in cli("scale", "decode", "--format", "mtsics").stderr
