"""Keeps what is slow to make, until something that went into it changes."""

import hashlib
import shutil

from tests.rig.tools import ROOT

CACHE = ROOT / ".pi"


def cached(name, inputs, make, cache=CACHE):
    """The folder that `make` has filled for these inputs, which are bytes."""
    folder = cache / f"{name}-{hashlib.sha256(b''.join(inputs)).hexdigest()[:12]}"
    if not folder.exists():
        print(f"Making {folder.relative_to(ROOT)}, which is kept for the next run.", flush=True)
        for stale in cache.glob(f"{name}-*"):
            shutil.rmtree(stale)
        partial = cache / f"{name}-partial"
        partial.mkdir(parents=True)
        make(partial)
        partial.rename(folder)
    return folder
