"""Leaves the disk that the upgrade starts from."""

from tests.pi.guest.system import FIRST_RELEASE, install


def test_the_first_release_installs_with_its_own_installer():
    assert "Buzzboard is running" in install(FIRST_RELEASE)
