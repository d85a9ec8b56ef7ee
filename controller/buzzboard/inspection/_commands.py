"""The commands of an inspection. A figure is named by its `index` in the roster, from 0."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from buzzboard.common import Delivered, Identifier, Model, Name, by_type
from buzzboard.spreadsheets import MAX_CELL, Row

MAX_FIGURES = 200

Column = Literal["number", "position", "name", "pose", "base", "weight", "height", "length", "width"]
Cells = dict[
    Column,
    Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_CELL, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")],
]


class Check(StrEnum):
    NUMBERS = "numbers"
    UNIFORMS = "uniforms"
    SIZE = "size"
    FIGURES = "figures"
    BASES = "bases"
    BALLS = "balls"


class RosterRow(Model):
    number: StrictInt
    """The row's number in its file."""
    cells: Cells
    sheet: Annotated[str, StringConstraints(max_length=80)] = ""
    spilled: StrictBool = False

    def row(self) -> Row:
        return Row(
            self.number,
            {name: " ".join(text.split()) for name, text in self.cells.items() if text.split()},
            self.sheet,
            self.spilled,
        )


class InspectionCommand(Delivered):
    """`if_revision` is that of the latest inspection."""


class Open(InspectionCommand):
    """Begin to inspect a team. `POST /api/rosters/read` turns a file into `rows`."""

    type: Literal["open"]
    team: Name
    rows: tuple[RosterRow, ...] = Field(max_length=MAX_FIGURES)


class Resume(InspectionCommand):
    """Take up an earlier inspection again. Its result is withdrawn until it is finished anew."""

    type: Literal["resume"]
    inspection_id: Identifier


class TypeWeight(InspectionCommand):
    """A weight from a scale that is not connected. It is marked as typed."""

    type: Literal["type_weight"]
    grams: Annotated[Decimal, Field(gt=0, le=1000, decimal_places=6)]


class Pick(InspectionCommand):
    """`select` the figure to weigh next, or `remove` one from the roster."""

    type: Literal["select", "remove"]
    index: StrictInt


class Edit(InspectionCommand):
    """`edit` what is written of a figure, or `swap` it for another, which must be weighed."""

    type: Literal["edit", "swap"]
    index: StrictInt
    cells: Cells


class Add(InspectionCommand):
    """Add a figure to the roster."""

    type: Literal["add"]
    cells: Cells


class Tick(InspectionCommand):
    """Mark what was judged by eye."""

    type: Literal["check"]
    items: tuple[Check, ...] = Field(min_length=1, max_length=len(Check))
    ok: StrictBool


class Finish(InspectionCommand):
    """Give the team its result. It passes only if nothing is outstanding."""

    type: Literal["finish"]


COMMANDS: dict[str, type[InspectionCommand]] = by_type([Open, Resume, TypeWeight, Pick, Edit, Add, Tick, Finish])
