"""Reading users' files, up to a limit."""

import tomllib
from pathlib import Path

from buzzboard.common import Json, Malformed, TooLarge, decode

MAX_FILE_BYTES = 1024 * 1024
MAX_KEY_DEPTH = 200


def read_file(path: Path, limit_bytes: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)
    except OSError as error:
        raise Malformed(f"cannot read {path}: {error.strerror}") from None
    if len(data) > limit_bytes:
        raise TooLarge(str(path), limit_bytes)
    return data


def read_toml(path: Path) -> Json:
    return parse_toml(read_file(path), str(path))


def parse_toml(data: bytes, what: str) -> Json:
    """`what` is how an error calls the file."""
    try:
        text = decode(data)
        # The cost of a dotted key grows with the square of its depth.
        if any(line.count(".") > MAX_KEY_DEPTH and line.lstrip()[0] != "#" for line in text.split("\n")):
            raise RecursionError
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            # A word processor curls quotes and hardens spaces.
            return tomllib.loads(text.translate(str.maketrans("\u201c\u201d\u2018\u2019\xa0", "\"\"'' ")))
    except RecursionError:
        raise Malformed(f"{what}: nested too deeply") from None
    except (ValueError, Malformed) as error:
        raise Malformed(f"{what} is not valid TOML: {error}") from None
