import re
import subprocess
import sys

from buzzboard import __version__
from docs.source import schemas
from tests.rig.tools import ROOT


def test_what_is_drawn_from_the_code_is_up_to_date():
    """In a process of its own, since the models here were defined without their fields' descriptions."""
    subprocess.run([sys.executable, "-m", "docs.source.generate", "--check"], cwd=ROOT, check=True)


def test_the_changelog_begins_with_this_version():
    assert re.search(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text(), re.MULTILINE)[1] == __version__


def test_every_link_leads_somewhere():
    pages = [
        ROOT / "README.md",
        *(page for folder in ("docs", "hardware", "firmware") for page in ROOT.glob(f"{folder}/**/*.md")),
    ]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_no_component_is_named_after_a_module():
    """pydantic does that for two classes of one name, and a generated client would then break when a file is moved."""
    assert [name for name in schemas.component_schemas() if "__" in name] == []
