"""A match's result in words."""

from buzzboard.tournament import How, Match, Stage, Tournament


def result_words(state: Tournament, match: Match, team: str | None = None) -> str:
    """As that team would tell it, or else with the home team's score first. A game to come has no words."""
    result, winner = match.result, match.outcome()
    if result is None:
        is_left_behind = match.stage is Stage.SEEDING and state.stage is Stage.BRACKET
        return "Unfinished" if match.begun else "Not played" if is_left_behind else ""
    if match.in_question:
        return "In question"
    if result.how is How.BYE:
        return "Bye"
    if winner is None and not result.has_score:
        return f"Double {result.how}"
    scores = result.home_score, result.away_score
    first, second = scores[::-1] if team and team == match.away else scores
    how = f"{first}-{second}" if result.has_score else f"by {result.how}"
    if team:
        return f"{'Tied' if winner is None else 'Won' if winner == team else 'Lost'} {how}"
    return f"{winner} won {how}" if winner and first == second else how
