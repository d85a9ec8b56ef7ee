from playwright.sync_api import expect

from tests.rig.browser import PHONE, whole
from tests.rig.intervals import shorter


def test_a_scales_last_line_is_shown_as_text_and_fits_a_phone(serve, line, screens):
    line.repeating = b"<b>" + b"W" * 60 + b"\r\n"
    table = serve("--manual", "--scale", line.path, "--scale-format", "and", intervals=shorter(scale_silent_s=0.5))
    pages = {name: screens.open(table, f"/{name}", PHONE) for name in ("inspection", "")}
    for page in pages.values():
        expect(page.locator("body")).to_contain_text("<b>WWW")
    whole("scale-trouble", inspection=pages["inspection"], home=pages[""])
