"""Writes the parts of the docs that are drawn from the code. Run `make docs`; a test fails when they are stale."""

import re
from pathlib import Path

from buzzboard.football._decide import NEXT_PHASES

DOCS = Path(__file__).parent


def phase_diagram() -> str:
    arrows = [f"    {old} --> {new}: {why}" for old, targets in NEXT_PHASES.items() for new, why in targets.items()]
    return "\n".join(["```mermaid", "stateDiagram-v2", "    [*] --> toss", *arrows, "```"])


def with_block(page: str, name: str, text: str) -> str:
    """A page with the text between its two markers for `name` replaced."""
    markers = rf"(<!-- generated: {name} -->\n).*?(<!-- end: {name} -->)"
    page, found = re.subn(markers, lambda match: f"{match[1]}{text}\n{match[2]}", page, flags=re.DOTALL)
    assert found == 1, f"no markers for {name}"
    return page


def files() -> dict[Path, str]:
    football = DOCS / "football.md"
    return {football: with_block(football.read_text(), "phases", phase_diagram())}


if __name__ == "__main__":
    for path, text in files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
