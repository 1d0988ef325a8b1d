"""axe-core finds no serious fault in any view."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from .looking import DESKTOP, PHONE, button, dialog, link, set_up
from .stays import DATES


def serious_faults(page, within):
    report = page.evaluate("within => axe.run(within, {resultTypes: ['violations']})", within)
    assert report["passes"]
    return [
        f"{fault['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for fault in report["violations"]
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("device", [DESKTOP, PHONE | {"color_scheme": "dark"}], ids=["desktop", "dark phone"])
def test_no_view_has_a_serious_fault(open_page, device):
    page = open_page(**device)
    set_up(page, bookingURL="/book/{id}")
    page.goto(f"./?maxTotal=1300&occupancy=1-4&occupancy=1&promoCode=A%26B&{DATES}")
    page.evaluate(Axe().axe_script)
    expect(link(page, "Hotel Aurora")).to_be_visible()
    faults = serious_faults(page, "html")

    for opener, last_part in [("When", "Done"), ("Who", "Done"), ("Currency", "Done"), ("Filters", "stays")]:
        button(page, re.compile(f"^{opener}")).click()
        expect(button(dialog(page), re.compile(f"{last_part}$"))).to_be_visible()
        faults += serious_faults(page, "dialog[open]")
        page.keyboard.press("Escape")

    if button(page, "Show map").is_visible():
        button(page, "Show map").click()
    page.get_by_title("Hotel Aurora").press("Enter")
    expect(page.locator(".leaflet-popup")).to_have_css("opacity", "1")
    faults += serious_faults(page, "#map-column")

    page.keyboard.press("Enter")
    expect(button(page, re.compile("August 20, 2040, €"))).to_be_visible()
    faults += serious_faults(page, "html")
    assert not faults, "\n".join(faults)
