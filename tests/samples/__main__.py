"""Makes the sample stores of a journal format, with what the release serves from them.

    python -m tests.samples tests/data/format-N [--launcher "/path/to/python -m buzzboard"]

The release is driven only as its users drive it, so the same scripts serve for any format. Lots, ids and times differ
from run to run: make a format's samples once, and never again.
"""

import argparse
import contextlib
import shlex
import shutil
import tempfile
from pathlib import Path

from tests.rig.tools import BUZZBOARD
from tests.samples import stores
from tests.samples.coverage import Coverage
from tests.samples.workshop import Workshop


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.samples", description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, help="where to put the samples; it must not exist")
    parser.add_argument("--launcher", type=shlex.split, default=BUZZBOARD, help="the command that runs the release")
    arguments = parser.parse_args()
    if arguments.folder.exists():
        parser.error(f"{arguments.folder} exists, and samples are never made again")

    coverage = Coverage()
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, "made")
        for make in stores.ALL:
            print(f"Making {make.__name__}", flush=True)
            with contextlib.ExitStack() as stack:
                make(Workshop(arguments.launcher, Path(scratch), made, coverage, stack))
        if missing := coverage.missing():
            raise SystemExit(f"No sample holds: {', '.join(missing)}.")
        shutil.copytree(made, arguments.folder)


if __name__ == "__main__":
    main()
