"""A Schemdraw drawing on which everything is placed by its coordinates."""

# Schemdraw's elements have no annotations.
# mypy: allow-untyped-calls

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import Literal

import schemdraw
from schemdraw import elements

XY = tuple[float, float]
Terminals = Mapping[float, object]
Align = Literal["left", "center", "right"]


class Sheet:
    def __init__(self) -> None:
        self._drawing = schemdraw.Drawing(canvas="svg", show=False, fontsize=12, lw=1.5, margin=0.6)

    def text(self, at: XY, words: str, align: Align = "center", size: float = 12) -> None:
        label = elements.Label().at(at).theta(0)
        self._drawing.add(label.label(words, ofst=(0, -0.05), halign=align, valign="center", fontsize=size))

    def wire(self, *points: XY, width: float = 1.5) -> None:
        for start, end in pairwise(points):
            self._drawing.add(elements.Line(lw=width).endpoints(start, end))

    def dots(self, *points: XY) -> None:
        for point in points:
            self._drawing.add(elements.Dot().at(point))

    def part(self, element: elements.Element2Term, start: XY, end: XY) -> None:
        self._drawing.add(element.endpoints(start, end))

    def ground(self, at: XY) -> None:
        self._drawing.add(elements.Ground().at(at).theta(0))

    def supply(self, at: XY) -> None:
        self._drawing.add(elements.Vdd().at(at).theta(0).label("3V3"))

    def box(
        self,
        title: str,
        corner: XY,
        opposite: XY,
        left: Terminals | None = None,
        right: Terminals | None = None,
    ) -> None:
        """A device, from its lower left corner to its upper right, with the terminals of each side by height."""
        (x0, y0), (x1, y1) = corner, opposite
        self.wire(corner, (x1, y0), opposite, (x0, y1), corner, width=2.5)
        self.text(((x0 + x1) / 2, y1 + 0.45), title, size=14)
        for y, name in (left or {}).items():
            self.text((x0 + 0.2, y), str(name), "left")
        for y, name in (right or {}).items():
            self.text((x1 - 0.2, y), str(name), "right")

    def svg(self) -> str:
        """On a white rectangle, so that it can be read on a dark page, and rounded, to be the same on any machine."""
        text = self._drawing.get_imagedata("svg").decode()
        text = re.sub(r"-?\d+\.\d{3,}(e-\d+)?", lambda number: f"{round(float(number[0]), 2) + 0.0:g}", text)
        opening = re.search(r'<svg[^>]*viewBox="(\S+) (\S+) (\S+) ([^"]+)"[^>]*>', text)
        assert opening
        paper = '<rect x="{}" y="{}" width="{}" height="{}" fill="white" />'.format(*opening.groups())
        return re.sub(r"(/>|</text>)", "\\1\n", text.replace(opening[0], opening[0] + paper, 1)) + "\n"
