import pytest
from playwright.sync_api import expect

from tests.rig.browser import PHONE, TABLET, look
from tests.rig.fingers import Held

PAIRED = "This device is paired."
CHECK = "**/api/pair/check"


def token_of(page):
    return page.evaluate("localStorage.getItem('buzzboard.token')")


def follow_link(page, server, token, path="/inspection"):
    page.goto(f"{server.url}{path}#token={token}")


def record_a_weight(page):
    page.get_by_label("Or type a weight").fill("3")
    page.get_by_role("button", name="Record").tap()


@pytest.fixture
def phone(table, screens):
    page = screens.open(table, "/", PHONE)
    expect(page.locator(".toast")).to_have_text(PAIRED)
    return page


def test_the_form_comes_first_and_a_code_says_that_it_worked(table, screens):
    page, other = screens.open(table, "/", PHONE, paired=False), screens.open(table, "/", TABLET)
    pair = page.get_by_role("button", name="Pair", exact=True)
    expect(pair).to_be_in_viewport(ratio=1)
    other.get_by_role("button", name="Pair a phone").tap()
    code = other.locator("#code").inner_text()
    look("pairing", before=page, offer=other)
    for typed, words in (("x", "That code is wrong."), (code, PAIRED)):
        page.get_by_label("Short code").fill(typed)
        pair.tap()
        expect(page.locator(".toast")).to_have_text(words)
    expect(pair).to_be_hidden()
    expect(page.get_by_role("button", name="Pair a phone")).to_be_in_viewport()
    look("pairing", after=page)


@pytest.mark.parametrize(("token", "path"), [("old", "/"), ("old", "/inspection"), ("%E2%9C%93", "/desk")])
def test_a_wrong_link_leaves_a_paired_phone_paired(table, phone, token, path):
    follow_link(phone, table, token, path)
    expect(phone.locator(".toast")).to_have_text("That pairing link is wrong or old. This device is still paired.")
    assert (token_of(phone), phone.url) == (table.token, table.url + path)


def test_a_wrong_link_pairs_nobody(table, screens):
    page = screens.open(table, "/", PHONE, paired=False)
    follow_link(page, table, "old")
    expect(page.locator(".toast")).to_contain_text("wrong or old. Ask for a new one")
    expect(page.get_by_label("Short code")).to_be_visible()


def test_a_link_on_trial_holds_up_nothing(table, phone):
    slow = Held(phone, CHECK)
    follow_link(phone, table, "old")
    slow.wait_for(1)
    record_a_weight(phone)
    expect(phone.locator("#tally")).to_have_text("1 passed, 0 failed")


def test_a_request_that_overtakes_a_good_link_is_sent_again(table, phone):
    phone.evaluate("localStorage.setItem('buzzboard.token', 'last year')")
    slow = Held(phone, CHECK)
    follow_link(phone, table, table.token)
    with phone.expect_response(lambda response: response.status == 401):
        record_a_weight(phone)
    slow.release()
    expect(phone.locator("#tally")).to_have_text("1 passed, 0 failed")
    assert token_of(phone) == table.token


@pytest.mark.parametrize("link_is_good", [True, False])
def test_a_link_waits_for_a_table_that_is_out_of_reach_even_across_a_reload(table, phone, link_is_good):
    own, link = ("last year", table.token) if link_is_good else (table.token, "old")
    phone.evaluate("token => localStorage.setItem('buzzboard.token', token)", own)
    phone.route(CHECK, lambda route: route.abort())
    follow_link(phone, table, link)
    phone.reload()
    expect(phone.locator(".toast")).to_contain_text("not answering")
    assert token_of(phone) == own
    phone.unroute(CHECK)
    expect(phone.locator(".toast")).to_contain_text(PAIRED if link_is_good else "wrong or old")
    assert token_of(phone) == table.token
