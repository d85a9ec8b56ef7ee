"""Makes the sample stores of a journal format, with what the release serves from them.

    python -m tests.samples tests/data/format-N [--add STORE] [--launcher "/path/to/python -m buzzboard"]

The release is driven only as its users drive it, so the same scripts serve for any format. Lots, ids and times differ
from run to run: make each sample once, and never again. For a new shape within a format, write a store and `--add` it.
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
    parser.add_argument("--add", choices=stores.ALL, help="make only this store, beside the samples in the folder")
    arguments = parser.parse_args()
    if arguments.folder.exists() and not arguments.add:
        parser.error(f"{arguments.folder} exists, and samples are never made again")

    coverage = Coverage()
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, "made")
        for name in [arguments.add] if arguments.add else stores.ALL:
            print(f"Making {name}", flush=True)
            with contextlib.ExitStack() as stack:
                stores.ALL[name](Workshop(arguments.launcher, Path(scratch), made, coverage, stack))
        if not arguments.add and (missing := coverage.missing()):
            raise SystemExit(f"No sample holds: {', '.join(missing)}.")
        for sample in made.iterdir():
            shutil.copytree(sample, arguments.folder / sample.name)  # Which refuses to replace one.


if __name__ == "__main__":
    main()
