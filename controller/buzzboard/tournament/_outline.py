"""What is known of a season or a tournament without loading it."""

import zlib

from typing_extensions import TypedDict

from buzzboard.tournament._state import Format, How, Match, Report, Stage, Tournament


class Outline(TypedDict):
    id: str
    name: str
    format: Format
    ruleset: str
    stage: Stage
    teams: int
    games: int
    games_left: int
    over: bool
    champion: str | None


def outline(state: Tournament) -> Outline:
    games = [match for match in state.matches if not (match.result and match.result.how is How.BYE)]
    return Outline(
        id=state.id, name=state.name, format=state.format, ruleset=state.rules["name"], stage=state.stage,
        teams=len(state.teams), games=len(games), games_left=sum(match.result is None for match in games),
        over=state.over, champion=state.champion,
    )  # fmt: skip


def game_stamp(journal_id: str | None, revision: int) -> str:
    """Tells one word on a game from another."""
    return f"{zlib.crc32(f'{journal_id} {revision}'.encode()):x}"


def games_known(state: Tournament) -> dict[str, str]:
    """By game id, the stamp of the last word that counted."""
    heard: list[Report | Match] = [*(report for match in state.matches for report in match.reports), *state.matches]
    return {it.game_id: game_stamp(it.journal_id, it.revision) for it in heard if it.game_id}
