"""One server and one browser for all of the page's tests. A script error or a CSP report fails its test."""

import shutil
from contextlib import ExitStack

import pytest
from harness import PATIENCE, Handler, Nginx, scratch_folder, write_catalog
from playwright.sync_api import expect, sync_playwright

from .looking import DESKTOP, PHONE
from .stays import LISTINGS, SETTINGS


@pytest.fixture(scope="package")
def site():
    """Mounted under a prefix, so that any URL which is not relative fails."""
    with scratch_folder() as folder:
        catalog = write_catalog(folder / "catalog.json", LISTINGS, **SETTINGS)
        with Handler(catalog, folder / "stayedge.sock"), Nginx(folder, "--prefix", "/stays") as nginx:
            yield f"{nginx.url}/stays/"


@pytest.fixture(scope="package")
def browser():
    # The shell has no windows to set up, and is quicker.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    assert chromium, "chromium is not installed: run deploy/install-packages test"
    expect.set_options(timeout=PATIENCE * 1000)
    # Real listings name real hosts for their photos.
    only_loopback = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    # Otherwise each new window loads its address bar's own pages and a spare process, which is a third of the time.
    unneeded = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,RenderDocument"
    lean = [f"--disable-features={unneeded}", "--disable-gpu", "--disable-software-rasterizer"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=only_loopback + lean)


@pytest.fixture
def open_page(browser, site):
    """`open_page(**options)` is a new guest's page. It may ask only its own site, and `also` for pictures."""
    faults = []

    def open_one(base_url=site, also=(), **options):
        # A zone behind UTC shows any day that was mistaken for an instant.
        options = {"locale": "en-US", "timezone_id": "America/Los_Angeles", **DESKTOP, **options}
        context = contexts.enter_context(browser.new_context(base_url=base_url, reduced_motion="reduce", **options))
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()

        def check(request):
            if not request.url.startswith((base_url, "blob:", *(also if request.resource_type == "image" else ()))):
                faults.append(request.url)

        def read(line):
            # The page logs what its requests throw, of which only a broken connection is no fault of its own.
            is_thrown = line.type == "error" and "Error: " in line.text and "Failed to fetch" not in line.text
            if is_thrown or "Content Security Policy" in line.text:
                faults.append(line.text)

        page.on("request", check)
        page.on("console", read)
        page.on("pageerror", lambda error: faults.append(error))
        return page

    with ExitStack() as contexts:
        yield open_one
    assert not faults


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture
def phone(open_page):
    return open_page(**PHONE)
