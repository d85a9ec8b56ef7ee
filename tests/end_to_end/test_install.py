"""The package as users get it: outside the checkout, with only the files that it ships."""

import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.rig.games import NEW_GAME
from tests.rig.tools import ROOT, program


def quietly(*command, **options):
    subprocess.run(list(map(str, command)), check=True, capture_output=True, **options)


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.extra
@pytest.mark.process
def test_an_installed_copy_serves(tmp_path, serve, source):
    project, home = tmp_path / "project", tmp_path / "venv"
    for folder in ("controller", "firmware"):
        shutil.copytree(ROOT / folder, project / folder)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, project)
    if source == "wheel":
        quietly(sys.executable, "-m", "build", "--wheel", "--no-isolation", project)
        (requirement,) = (project / "dist").iterdir()
    else:
        for command in ("init", "add .", "-c user.name=t -c user.email=t@example.org commit -m all"):
            quietly(program("git"), *command.split(), cwd=project)
        requirement = f"git+{project.as_uri()}"
    # The dependencies are borrowed, so that this needs no network. Their folder's own .pth files are not read.
    venv.create(home)
    (next(home.glob("lib/*/site-packages")) / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    install = ("install", "--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", requirement)
    quietly(home / "bin/python", "-m", "pip", *install)
    shutil.rmtree(project)

    ask = "from buzzboard.pico.flash import FIRMWARE; print(FIRMWARE)"
    firmware = Path(subprocess.check_output([home / "bin/python", "-c", ask], text=True).strip())
    assert firmware.is_relative_to(home)
    assert {file.name for file in firmware.glob("*.py")} == {file.name for file in ROOT.glob("firmware/*.py")}
    table = serve("--simulate", launcher=[home / "bin/buzzboard"])
    assert table.play(NEW_GAME | {"ruleset": "Long quarters"})["plays_left"] == 15
    pages = ROOT / "controller/buzzboard/web"
    for path in pages.glob("pages/**/*.*"):
        assert table.get(f"/{path.relative_to(pages)}") == path.read_bytes()
