import errno
import os

import pytest

from buzzboard.system.files import write_private


def test_a_private_file_is_utf8_and_takes_no_rights_from_the_one_that_it_replaces(tmp_path):
    path = tmp_path / "token"
    path.write_text("old")
    path.chmod(0o644)
    (tmp_path / ".token.partial").write_text("left by a kill")
    write_private(path, "Žižkov\n")
    assert path.read_bytes() == "Žižkov\n".encode()
    assert path.stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.iterdir()) == [path]


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_private(path := tmp_path / "token", "old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_private(path, "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]
