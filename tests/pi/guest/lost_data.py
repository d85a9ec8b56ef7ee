"""Ways to lose the data folder, each for the length of a `with`."""

import contextlib
import shutil

from tests.pi.guest.system import DATA

ASIDE = DATA.with_name("buzzboard-aside")


@contextlib.contextmanager
def data_gone():
    DATA.rename(ASIDE)
    try:
        yield
    finally:
        if DATA.exists():  # A start of the unit makes a new one.
            shutil.rmtree(DATA)
        ASIDE.rename(DATA)


@contextlib.contextmanager
def data_on_a_pulled_stick():
    with data_gone():
        DATA.symlink_to("/media/stick/buzzboard")
        try:
            yield
        finally:
            DATA.unlink()
