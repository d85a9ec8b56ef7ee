"""`buzzboard basketball`."""

from typing import Annotated

import typer

from buzzboard.base import Malformed
from buzzboard.cli._options import AsJson, group

app = group("Look things up for Statis Pro Basketball.")


@app.command()
def fast_break(
    offense: Annotated[str, typer.Option(help="The offense's grade, A to D.")],
    defense: Annotated[str, typer.Option(help="The defense's grade, A to D.")],
    roll: Annotated[str, typer.Option(help="The Foul #, 1 to 100 or 00. Several may be joined by commas.")],
    as_json: AsJson = False,
) -> None:
    """Read the fast-break chart."""
    from buzzboard.base import validate, write_json
    from buzzboard.sports.basketball import OUTCOME_TEXT, Grade, Outcome, RandomPlayer, column, look_up

    for grade in (offense, defense):
        if grade.upper() not in Grade.__members__:
            raise Malformed(f"'{grade}' is not a grade: choose from A, B, C, D")
    chosen = column(Grade(offense.upper()), Grade(defense.upper()))
    for number in [validate(RandomPlayer, {"type": "rpg", "roll": text.strip()}).roll for text in roll.split(",")]:
        line = look_up(chosen, number)
        others = {"assist": None, "fouler": None} | {
            "assist" if line.outcome is Outcome.SCORE else "fouler": line.other
        }
        if as_json:
            print(
                write_json({"column": chosen, "outcome": line.outcome, "player": line.player, "roll": number} | others)
            )
        else:
            more = "".join(f" ({role}: {who})" for role, who in others.items() if who)
            print(f"{number} in column {chosen}: {OUTCOME_TEXT[line.outcome].format(line.player)}{more}")
