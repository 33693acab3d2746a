import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMIUM, QUIET
from urlkit.launching.site import build_site


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "no browser: install Chromium, or set URLKIT_CHROMIUM to one"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1300, "height": 1000}) as context:
        yield context.new_page()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A built site with no homework, which tests must not change."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("building the site needs npm")
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder
