"""A coach may put away a health message, but never the relay's."""

import json

from playwright.sync_api import expect

from tests.rig.browser import PHONE, Coach

RESTORED = "The journal was restored from a backup. Whatever was entered after that backup was made has been lost."


def test_a_message_stays_away_until_its_words_change(table, screens):
    sockets = []

    def tell(journal):
        parts = [
            {"name": "relay", "ok": False, "message": "The relay is out of reach."},
            {"name": "journal", "ok": False, "message": journal},
        ]
        sockets[-1].send(json.dumps([{"topic": "health", "age_ms": 0, "data": {"parts": parts}}]))

    def listen(page):
        page.route_web_socket("**/live/table", lambda socket: sockets.append(socket))

    phone = screens.open(table, "/console", PHONE, before=listen)
    alerts = phone.locator(".alerts")
    phone.wait_for_timeout(300)
    tell(RESTORED)
    expect(alerts).to_contain_text(RESTORED)
    expect(alerts.get_by_role("button")).to_have_count(1)
    Coach(phone).button("OK")
    expect(alerts).to_have_text("The relay is out of reach.")

    phone.reload()
    phone.wait_for_timeout(300)
    tell(RESTORED)
    expect(alerts).to_have_text("The relay is out of reach.")
    tell("The disk is full.")
    expect(alerts).to_contain_text("The disk is full.")
    tell(RESTORED)
    expect(alerts).to_contain_text(RESTORED)
