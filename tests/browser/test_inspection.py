import re

from playwright.sync_api import expect

from tests.rig.browser import PHONE, TABLET, serious_findings
from tests.rig.tools import ROOT


def weigh(page, grams):
    expect(page.locator("#advice")).to_contain_text("Ready")
    page.get_by_label("Simulated figure").fill(grams)
    page.get_by_role("button", name="Put on").click()
    expect(page.locator("#verdict")).to_contain_text(f"{grams} g")
    page.get_by_role("button", name="Lift").click()


def test_with_no_roster_it_weighs_and_counts(table, screens):
    page = screens.open(table, "/inspection", PHONE)
    weigh(page, "3.30")
    expect(page.locator("#verdict")).to_contain_text("PASS")
    weigh(page, "3.31")
    expect(page.locator("#verdict")).to_contain_text(re.compile("FAIL.*0.01 g over.*Close"))
    expect(page.locator("#tally")).to_have_text("1 passed, 1 failed")


def test_a_team_is_inspected_to_its_certificate(table, screens):
    page = screens.open(table, "/inspection", TABLET)
    page.get_by_label("Roster file").set_input_files(ROOT / "tests/data/roster.csv")
    expect(page.locator("#findings")).to_contain_text("7 figures, no problems")
    page.get_by_role("button", name="Clear", exact=True).click()
    page.get_by_label("Team").fill("<b>Bears</b>")
    page.get_by_label("Or type or paste").fill("No.\tPos\n12\tQB\n12\tLB")
    page.get_by_role("button", name="Start weighing").click()
    expect(page.locator("#outstanding")).to_contain_text("also on row 2")

    weigh(page, "3.31")
    page.get_by_role("button", name="Re-weigh #12").click()
    expect(page.locator("#up")).to_have_text("Next: #12 QB")
    weigh(page, "3.29")
    page.locator(".tile", has_text="LB").click()
    page.locator(".editor").get_by_label("number").fill("55")
    page.get_by_role("button", name="Swap for this figure").click()
    expect(page.locator("#up")).to_have_text("Next: #55 LB")
    page.get_by_label("Or type a weight").fill("3,1 g")
    page.get_by_role("button", name="Record").click()
    page.get_by_role("button", name="All pass").click()
    assert serious_findings(page) == []
    page.get_by_role("button", name="Finish: the team passes").click()
    page.get_by_role("link", name="Certificate", exact=True).click()

    expect(page.locator(".outcome")).to_have_text("<b>Bears</b>✓ PASSED")
    expect(page.locator("tbody tr")).to_have_text(["#12 QB✓ 3.29 ≈3.31", "#55 LB✓ 3.10 ✎"])
    assert serious_findings(page) == []
