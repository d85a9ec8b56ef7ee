import os
import time

import pytest

from tests.rig.server import Server


@pytest.fixture(scope="session")
def python():
    return os.environ.get("BUZZBOARD_ARM_PYTHON") or pytest.fail("Run these by `make test-arm`.")


@pytest.fixture
def note():
    """Prints a time that a test saw, given in seconds."""
    print()
    return lambda what, seconds: print(f"    {what}: {seconds * 1000:,.1f} ms")


@pytest.fixture
def serve(python, tmp_path, closing, note):
    def started(*flags, folder=tmp_path / "data", **options):
        table = closing(Server(folder, *flags, launcher=(python, "-m", "buzzboard"), **options))
        began = time.monotonic()
        table.start()
        note("serving after", time.monotonic() - began)
        return table

    return started
