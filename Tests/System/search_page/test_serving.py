"""How the page reaches the browser: joined by nginx or file by file, and in a frame."""

import re

from harness import ROOT, Handler, Nginx, write_catalog
from playwright.sync_api import expect

from .looking import PHONE, button, expect_heading, link

WEB = ROOT / "deploy/web"
LISTINGS = [{"id": 1, "title": "Mill", "pricePerNight": 80}]


def test_every_module_and_style_of_the_page_is_joined_once():
    joined = re.findall(r'include virtual="(.+?)"', "".join(path.read_text() for path in WEB.glob("joined-*.html")))
    files = {str(path.relative_to(WEB)) for kind in ("js", "css") for path in WEB.rglob(f"*.{kind}")}
    assert sorted(joined) == sorted(files - {"js/sample-checkout.js"})


def test_all_of_the_page_is_one_response_that_shows_an_edit_at_once(folder, open_page):
    catalog = write_catalog(folder / "catalog.json", LISTINGS)
    with Handler(catalog, folder / "stayedge.sock"), Nginx(folder) as nginx:
        page = open_page(f"{nginx.url}/", **PHONE)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto("./")
        link(page, "Mill").click()
        expect_heading(page, "Mill")
        assert [url for url in asked if re.search(r"\.(js|css)$", url)] == []
        assert sum("limit=24" in url for url in asked) == 1

        (folder / "web/settings.js").write_text('export default { name: "Alpenhof" };')
        page.reload()
        expect(page).to_have_title("Mill · Alpenhof")


def test_a_server_that_joins_nothing_serves_the_same_page(folder, open_page):
    catalog = write_catalog(folder / "catalog.json", LISTINGS)
    without_joining = Nginx(folder, edit=lambda conf: conf.replace("ssi on;", ""))
    with without_joining as nginx, Handler(catalog, folder / "stayedge.sock"):
        page = open_page(f"{nginx.url}/")
        page.goto("./")
        link(page, "Mill").click()
        expect_heading(page, "Mill")
        page.locator("#guests-button").click()
        expect(button(page, "Add a room")).to_be_visible()
        assert page.evaluate("() => window.joined") is None


def test_a_named_origin_may_frame_the_page_and_book_leaves_the_frame(folder, browser):
    catalog = write_catalog(folder / "catalog.json", [LISTINGS[0] | {"listingURL": "/icon.svg"}])
    owners_folder = folder / "owner"
    with (
        Nginx(owners_folder, edit=lambda conf: conf.replace("default-src 'self'; ", "")) as owners_site,
        Handler(catalog, folder / "stayedge.sock"),
        Nginx(folder, "--frame", owners_site.url) as nginx,
        browser.new_context() as context,
    ):
        stay = f"{nginx.url}/?stay=1&checkIn=2040-08-02&checkOut=2040-08-04"
        (owners_folder / "web/framing.html").write_text(f'<iframe src="{stay}" width="900" height="600"></iframe>')
        page = context.new_page()
        page.goto(f"{owners_site.url}/framing.html")
        link(page.frame_locator("iframe"), "Book").click()
        expect(page).to_have_url(f"{nginx.url}/icon.svg")
