import contextlib

import pytest

from tests.rig.tools import until
from tests.windows.wine import WindowsServer, Wine, relay_processes


@pytest.fixture(scope="session")
def wine():
    with contextlib.closing(Wine()) as wine:
        yield wine


@pytest.fixture(autouse=True)
def _no_relay_process_outlives_its_table():
    yield
    until(lambda: not relay_processes())


@pytest.fixture
def serve(wine, tmp_path, closing):
    """The data folder's name is beyond Windows' own encoding, and has signs that mean something in a URI."""
    usual = tmp_path / "Žižkov 東 #1 100%"

    def started(*flags, folder=usual, laptop=wine, **options):
        return closing(WindowsServer(laptop, folder, *flags, **options)).start()

    return started
