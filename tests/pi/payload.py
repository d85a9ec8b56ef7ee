"""What a boot is handed on its second disk: this clone, the first release, wheels, and the tests to run."""

import io
import subprocess
import tarfile

from tests.pi.cache import cached
from tests.pi.wheels import tools, wheels_for
from tests.rig.tools import ROOT

FIRST_RELEASE = "2f4a8b0"


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout


def first_release():
    def unpack(folder):
        subprocess.run(["tar", "--extract"], input=git("archive", FIRST_RELEASE), cwd=folder, check=True)

    return cached("first-release", [FIRST_RELEASE.encode()], unpack)


def pack(path, pytest_arguments):
    """The clone is the working tree, with what is not yet committed."""
    with tarfile.open(path, "w") as tar:
        for name in git("ls-files", "-z", "--cached", "--others", "--exclude-standard").decode().split("\0"):
            if (ROOT / name).is_file():
                tar.add(ROOT / name, f"clone/{name}")
        tar.add(first_release(), "first-release")
        tar.add(wheels_for("first", first_release()), "wheels")
        tar.add(wheels_for("now", ROOT), "wheels")
        tar.add(tools(), "tools")
        lines = "\n".join(pytest_arguments).encode()
        entry = tarfile.TarInfo("arguments")
        entry.size = len(lines)
        tar.addfile(entry, io.BytesIO(lines))
