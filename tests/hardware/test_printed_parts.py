import re
import subprocess

import pytest

from tests.rig.tools import ROOT, program

pytestmark = pytest.mark.extra
MODEL = ROOT / "hardware/scale.scad"


def render(folder, source, *flags):
    """The corners of the solid's triangles; none if it is empty."""
    stl = folder / "out.stl"
    stl.unlink(missing_ok=True)
    command = [program("openscad"), "--export-format", "asciistl", "-o", stl, *flags, source]
    log = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert "WARNING" not in log
    assert "ERROR" not in log
    if "top level object is empty" in log:
        return [], log
    return [tuple(map(float, corner.split())) for corner in re.findall(r"vertex (.*)", stl.read_text())], log


def overlap(folder, first, second):
    source = folder / "overlap.scad"
    source.write_text(f"use <{MODEL}>\nintersection() {{ {first}; {second}; }}")
    return render(folder, source)[0]


@pytest.mark.parametrize("part", ["base", "pan"])
def test_a_part_is_one_solid_that_stands_on_the_bed(tmp_path, part):
    corners, log = render(tmp_path, MODEL, "-D", f'part="{part}"')
    assert re.search(r"Simple: +yes", log)
    assert re.search(r"Volumes: +2\n", log), "the solid, and the space around it"
    assert min(z for _, _, z in corners) == pytest.approx(0, abs=0.001)


def test_the_pan_moves_freely_until_its_rim_meets_the_posts(tmp_path):
    assert not overlap(tmp_path, "base()", "translate([0, 0, -0.5]) pan()")
    assert overlap(tmp_path, "base()", "translate([0, 0, -0.7]) pan()")


def test_the_cell_rests_on_its_fixed_end_only(tmp_path):
    touching = overlap(tmp_path, "base()", "translate([0, 0, -0.5]) cell()")
    assert max(x for x, _, _ in touching) < -15


def test_the_stop_screw_passes_through_the_base_and_meets_the_free_end(tmp_path):
    screw = "translate([20, 0, -1]) cylinder(d = 2.4, h = 12)"
    assert not overlap(tmp_path, "base()", screw)
    assert overlap(tmp_path, "cell()", screw)
