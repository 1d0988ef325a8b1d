"""What an owner sets, and the page's languages."""

import re

from harness import ROOT
from playwright.sync_api import expect

from .looking import button, cards, dialog, edit_page, expect_heading, link, set_up
from .stays import DATES, EVERY_STAY

TILES = "https://tiles.example/"


def serve_tiles(page):
    page.route(re.compile(f"^{TILES}"), lambda route: route.fulfill(path=ROOT / "deploy/web/icon.svg"))


def test_one_file_sets_the_name_colours_locale_tiles_and_labels(open_page):
    page = open_page(also=[TILES])
    serve_tiles(page)
    set_up(
        page,
        name="Alpenhof",
        colors={"light": {"accent": "#112233"}, "dark": {"accent": "#ddeeff"}},
        locale="de-DE",
        tiles={"url": TILES + "{z}/{x}/{y}.png", "credit": "© <Makers>", "creditURL": TILES},
        attributeLabels={"skiIn": {"de": "An der Piste"}},
        hiddenAttributes=["region"],
    )
    with page.expect_request(re.compile(f"^{TILES}")) as tile:
        page.goto(f"./?q=lisbon&sort=priceHighToLow&{DATES}")
    # Tile servers ask for a referrer, and must not learn the search from it.
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", tile.value.headers["referer"])
    expect(link(page, "© <Makers>")).to_be_visible()
    expect(page).to_have_title("lisbon · Alpenhof")
    expect(cards(page).first.locator(".total")).to_have_text("1.555 € für 2 Nächte")
    expect(link(page, "Alpenhof")).to_have_css("color", "rgb(17, 34, 51)")
    page.emulate_media(color_scheme="dark")
    expect(link(page, "Alpenhof")).to_have_css("color", "rgb(221, 238, 255)")
    button(page, "Filter").click()
    expect(button(page, "An der Piste 30")).to_be_visible()
    expect(dialog(page).get_by_text("Coast")).to_have_count(0)


def test_tiles_may_be_named_by_a_meta_tag(open_page):
    page = open_page(also=[TILES])
    serve_tiles(page)
    tag = f'<meta name="map-tiles" content="{TILES}{{z}}/{{x}}/{{y}}.png" data-credit="© its makers">'
    edit_page(page, lambda html: html.replace("<title>", tag + "<title>"))
    page.goto("./")
    expect(page.locator(".leaflet-tile-loaded").first).to_have_attribute("src", re.compile(f"^{TILES}"))
    expect(page.locator(".leaflet-control-attribution")).to_contain_text("© its makers")


def test_the_owners_terms_and_privacy_notice_are_linked_from_the_list_and_beside_book(page):
    set_up(page, termsURL={"en": "/terms", "de": "/agb"}, privacyURL="https://owner.example/privacy")
    for query in ("", f"stay=2&{DATES}"):
        page.goto(f"./?{query}")
        expect(link(page, "Terms")).to_have_attribute("href", re.compile(r"\d/terms$"))
        expect(link(page, "Privacy")).to_have_attribute("href", "https://owner.example/privacy")


def test_an_owners_own_catalog_has_no_sample_checkout(page):
    page.goto(f"sample-checkout.html?stay=2&{DATES}")
    expect_heading(page, EVERY_STAY)


def test_the_browser_chooses_the_language_until_the_guest_does(open_page):
    page = open_page(locale="de-AT")
    with page.expect_request(re.compile(r"api/listings\?q=lisbon.*language=de")):
        page.goto("./?q=lisbon")
    expect_heading(page, "60 Unterkünfte")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    button(page, re.compile("Währung und Sprache")).click()
    dialog(page).get_by_role("combobox", name="Sprache").select_option("English")
    button(page, "Fertig").click()
    expect_heading(page, "60 stays")


def test_every_row_of_words_is_in_every_language_with_the_same_blanks(page):
    page.goto("./")
    table = page.evaluate("async () => ({ ...await joined.import('./js/words.js') })")
    for key, row in table["words"].items():
        assert row.keys() == table["languageNames"].keys(), key
        assert len({frozenset(re.findall(r"\{\w+\}", str(text))) for text in row.values()}) == 1, key

    scripts = "".join(path.read_text() for path in (ROOT / "deploy/web/js").rglob("*.js"))
    used = set(re.findall(r'\b(?:say|counted)\("(\w+)"', scripts))
    assert len(used) > 100
    assert used <= table["words"].keys()


def test_an_amount_keeps_the_decimals_that_its_currency_is_usually_shown_without(page):
    page.goto("./")
    shown = page.evaluate(
        """async () => {
            const { money } = await joined.import("./js/format.js");
            return [money(1234.5, "HUF"), money(1234, "IDR"), money(12.5, "EUR"), money(1.005, "KWD")];
        }"""
    )
    assert [re.sub(r"[^\d.]", "", text) for text in shown] == ["1234.5", "1234", "12.50", "1.005"]


def test_a_listings_path_never_leads_to_another_site(page):
    page.goto("./")
    given = ["/stays/1", "https://owner.example/1", "//other.example", "/\\other.example", "/\t/other.example"]
    hosts = page.evaluate(
        """async (given) => {
            const { bookingURL } = await joined.import("./js/stay/booking-url.js");
            return given.map((listingURL) => bookingURL({ listing: { listingURL } })?.hostname ?? null);
        }""",
        given,
    )
    assert hosts == ["127.0.0.1", "owner.example", None, None, None]
