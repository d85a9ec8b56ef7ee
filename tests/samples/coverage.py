"""Holds the samples to docs/openapi.json: every command is entered, and a record is left in every phase."""

import json
from collections import Counter, defaultdict

from tests.rig.tools import ROOT
from tests.samples.driver import DESK, INSPECTION, PLAY

COMMAND_SCHEMAS = {PLAY: "Command", INSPECTION: "InspectionCommand", DESK: "DeskCommand"}


class Coverage:
    def __init__(self):
        self._schemas = json.loads((ROOT / "docs/openapi.json").read_text())["components"]["schemas"]
        self._sports = defaultdict(set)
        """By path and type of command: the sports in which it was entered."""
        self._standing = set()

    def note_command(self, path, kind, sport):
        self._sports[path, kind].add(sport)

    def note_what_stands(self, server):
        if server.verb == "serve":
            for entry in server.get("/api/games")["games"]:
                game = entry["game"]
                self._standing.add((f"{game['sport']} phase", game["phase"]))
                if game["sport"] == "football" and game["quarter"] == 5:
                    self._standing.add(("overtime decided by", game["decided_by"]))
            for entry in server.get("/api/inspections")["inspections"]:
                self._standing.add(("inspection status", entry["status"]))
        status, desk = server.request("GET", DESK)
        if status == 200 and desk["tournament"]:
            self._standing.add(("tournament stage", desk["tournament"]["stage"]))

    def missing(self):
        return [*self._missing_commands(), *self._missing_states()]

    def _missing_commands(self):
        for path, name in COMMAND_SCHEMAS.items():
            # Where two sports have a command of one name, it has two schemas, and must be entered in both.
            kinds = Counter(kind for schema in self._schemas[name]["anyOf"] for kind in self._values(schema, "type"))
            yield from (f"{kind} to {path}" for kind, count in kinds.items() if len(self._sports[path, kind]) < count)

    def _missing_states(self):
        wanted = {
            "football phase": self._values(self._schemas["FootballGame"], "phase"),
            "basketball phase": self._values(self._schemas["BasketballGame"], "phase"),
            "overtime decided by": self._schemas["DecidedBy"]["enum"],
            "inspection status": self._values(self._schemas["Inspection"], "status"),
            "tournament stage": self._values(self._schemas["TournamentView"], "stage"),
        }
        for what, values in wanted.items():
            yield from (f"{what} {value}" for value in values if (what, value) not in self._standing)

    def _values(self, schema, field):
        choice = self._resolve(self._resolve(schema)["properties"][field])
        return choice["enum"] if "enum" in choice else [choice["const"]]

    def _resolve(self, schema):
        return self._schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
