"""`buzzboard roster`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from buzzboard.base import BuzzboardError
from buzzboard.cli._options import AsJson, Rules, group

app = group("Check rosters.")


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="CSV, TSV or xlsx.")], as_json: AsJson = False, rules: Rules = None
) -> None:
    """List what was read, and every problem. Exits 0 if the roster is legal, 1 if not, and 2 if it cannot be read."""
    from buzzboard.base import count, write_json
    from buzzboard.inspection.rules import Problem, check_roster
    from buzzboard.rulesets.ruleset import load
    from buzzboard.system.confined import read_in_subprocess
    from buzzboard.system.event_loop import run_async
    from buzzboard.system.files import read_file

    try:
        data = read_file(file)
        rows, found, notes = run_async(read_in_subprocess(partial(check_roster, rules=load(rules).inspection), data))
    except BuzzboardError as error:
        if as_json:
            unreadable = Problem("unreadable", None, error.message)
            print(write_json({"ok": False, "figures": 0, "problems": [unreadable], "notes": []}))
        raise
    if as_json:
        print(write_json({"ok": not found, "figures": len(rows), "problems": found, "notes": notes}))
    else:
        summary = f"{count(len(rows), 'figure')}: {count(len(found), 'problem') if found else 'legal'}."
        print(*(note.message for note in notes), *(problem.message for problem in found), summary, sep="\n")
    raise typer.Exit(1 if found else 0)
