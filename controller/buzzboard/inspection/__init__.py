"""The rules of inspection: what a legal figure and a legal team are. Pure."""

from buzzboard.inspection._commands import (
    COMMANDS,
    MAX_FIGURES,
    InspectionCommand,
    Open,
    Resume,
    RosterRow,
    SetAside,
    TypeWeight,
    WeighBy,
)
from buzzboard.inspection._figure import read_figure
from buzzboard.inspection._inspection import (
    Inspection,
    InspectionStatus,
    Outcome,
    begin,
    decide,
    go_by,
    grew_heavier,
    record_weight,
    resume,
    set_aside,
)
from buzzboard.inspection._roster import TEMPLATE, Problem, check_roster, problems
from buzzboard.inspection._rules import InspectionRules
from buzzboard.inspection._stored import STORED
from buzzboard.inspection._view import (
    InspectionResult,
    InspectionView,
    attempt_rows,
    comparable_limits,
    members,
    result,
    view,
)
from buzzboard.inspection._weighing import Measurement, Source, Weighed, weigh

__all__ = [
    "COMMANDS",
    "MAX_FIGURES",
    "STORED",
    "TEMPLATE",
    "Inspection",
    "InspectionCommand",
    "InspectionResult",
    "InspectionRules",
    "InspectionStatus",
    "InspectionView",
    "Measurement",
    "Open",
    "Outcome",
    "Problem",
    "Resume",
    "RosterRow",
    "SetAside",
    "Source",
    "TypeWeight",
    "WeighBy",
    "Weighed",
    "attempt_rows",
    "begin",
    "check_roster",
    "comparable_limits",
    "decide",
    "go_by",
    "grew_heavier",
    "members",
    "problems",
    "read_figure",
    "record_weight",
    "result",
    "resume",
    "set_aside",
    "view",
    "weigh",
]
