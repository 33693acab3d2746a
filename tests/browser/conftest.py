import os

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMIUM, QUIET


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
