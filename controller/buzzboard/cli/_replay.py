"""`buzzboard replay`."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader, TextIOWrapper
from pathlib import Path

from buzzboard.base import MAX_MESSAGE_BYTES, BuzzboardError, Malformed, decode, detect_encoding, read_json, write_json
from buzzboard.game.replay import Replay
from buzzboard.rulesets.ruleset import Rulesets, load


def _lines(file: BufferedReader) -> Iterator[str]:
    """Lines as they arrive. A line that is too long is cut, but stays long enough to be refused."""
    encoding = detect_encoding(file.peek()) or ""
    # An 8-bit stream may show its encoding only in a later line, so Latin-1 carries each line's bytes to `decode`.
    eight_bit = not encoding.startswith(("utf-16", "utf-32"))
    text = TextIOWrapper(file, "latin-1" if eight_bit else encoding, errors="replace")
    while line := text.readline(MAX_MESSAGE_BYTES + 2):
        rest = line
        while len(rest) > MAX_MESSAGE_BYTES + 1 and not rest.endswith("\n"):
            rest = text.readline(MAX_MESSAGE_BYTES + 2)
        if eight_bit and not line.isascii():
            with suppress(Malformed):  # A line that is not text is refused later, as it is not JSON.
                line, _ = decode(line.encode("latin-1"))
        yield line


def replay(path: Path, rules: Path | None, *, as_json: bool) -> bool:
    """Play the file's commands, and return whether every one was accepted."""
    table, all_accepted, live = Replay(Rulesets(load(rules))), True, str(path) == "-"
    try:
        file = open(0 if live else path, "rb")  # noqa: SIM115, PTH123
    except OSError as error:
        raise Malformed(f"cannot read {path}: {error.strerror}") from None
    with file:
        for number, line in enumerate(_lines(file), 1):
            if len(line) <= MAX_MESSAGE_BYTES and not (line := line.strip(" \t\n\x1a\xa0\ufeff")):
                continue
            failure = None
            try:
                result = table.play(read_json(line))
            except BuzzboardError as error:
                all_accepted, failure, result = False, error, f"REFUSED: {error.message}"
            if as_json:
                answer = {"ok": False, "error": failure.as_json(), "line": number} if failure else {"ok": True}
                output = write_json({**answer, "seq": table.seq, "game": table.game and table.game.view()})
            else:
                output = f"{number:>4}  {result}"
            sys.stdout.buffer.write(f"{output}\n".encode())
            if live:
                sys.stdout.buffer.flush()
    if table.game and not as_json:
        view = table.game.view()
        score = ", ".join(f"{view[side]['name']} {view[side]['score']}" for side in ("home", "away"))
        sys.stdout.buffer.write(f"{score}. {view['period']}: {view['situation']}.\n".encode())
    return all_accepted
