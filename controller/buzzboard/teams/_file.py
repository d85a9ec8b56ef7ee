"""A team as one file, to carry to another table."""

from pydantic import ConfigDict, Field

from buzzboard.base import (
    ExportedBy,
    LenientModel,
    Logo,
    Malformed,
    decode,
    exported_by,
    logo_from_base64,
    read_json,
    validate,
    write_json,
)
from buzzboard.teams.rules import Team, TeamDetails

MAX_FILE_BYTES = 512 * 1024
_NOT_A_TEAM = "That is not a team's file. Make one with Export, on the Teams page of the table that has the team."


class _Details(TeamDetails):
    model_config = ConfigDict(extra="ignore")


class _TeamFile(LenientModel):
    exported_by: ExportedBy
    team: _Details
    logo_base64: str | None = Field(default=None, max_length=MAX_FILE_BYTES)


def team_file(team: Team, logo: Logo | None) -> bytes:
    details = {name: getattr(team, name) for name in TeamDetails.model_fields if name != "logo"}
    return write_json({"exported_by": exported_by(), "team": details, "logo_base64": logo and logo.base64}).encode()


def read_team_file(data: bytes) -> tuple[TeamDetails, Logo | None]:
    try:
        document = read_json(decode(data)[0], MAX_FILE_BYTES)
    except Malformed as error:
        raise Malformed(error.message, plain=_NOT_A_TEAM) from None
    if "team" not in document:
        raise Malformed("it has no 'team'", plain=_NOT_A_TEAM)
    file = validate(_TeamFile, document)
    logo = logo_from_base64(file.logo_base64) if file.logo_base64 else None
    return file.team.model_copy(update={"logo": logo and logo.id}), logo
