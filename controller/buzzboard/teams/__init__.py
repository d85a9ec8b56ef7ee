"""A saved team: who it is, how it looks, and its roster. Pure."""

from buzzboard.teams._commands import COMMANDS, RemoveTeam, SaveTeam, TeamCommand, TeamDetails
from buzzboard.teams._file import read_team_file, team_file
from buzzboard.teams._team import STORED, Team

__all__ = [
    "COMMANDS",
    "STORED",
    "RemoveTeam",
    "SaveTeam",
    "Team",
    "TeamCommand",
    "TeamDetails",
    "read_team_file",
    "team_file",
]
